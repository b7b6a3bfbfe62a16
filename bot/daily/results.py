"""Scores an attempt once its table has ended, and gathers what a person is shown of a day."""

from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from math import ceil

from bot.daily.choosing import COMPUTER, PERSON, score
from bot.engine.position import Position
from bot.engine.records import read_record
from bot.engine.replay import replay
from bot.scoring.achievements import earned_on
from bot.scoring.daily import Attempt, Status, Streaks
from storage import daily
from storage.endings import Ended
from storage.scores import history

LONGEST_STORY = 9  # With the result's symbol, it fits a line on a phone.


@dataclass(frozen=True, slots=True)
class Overview:
    """One person's day. It holds no card and no code."""

    day: date
    today: date
    attempt: Attempt | None
    deleted: bool  # They have had their attempt, and deleted it with their data.
    par: int  # 0 until the deal is chosen.
    streaks: Streaks
    last_revealed: date | None
    earned: tuple[str, ...] = ()  # The achievements that this day's deal gave.


def overview(connection: daily.Transaction, user_id: int, day: date, today: date) -> Overview:
    deal = daily.deal(connection, day)
    return Overview(
        day,
        today,
        daily.attempt(connection, user_id, day),
        daily.was_deleted(connection, user_id, day),
        deal.par if deal else 0,
        daily.streaks(connection, user_id, day),
        daily.last_revealed(connection),
        tuple(earned_on(daily.finished_days(connection, user_id, day), day)),
    )


def record(connection: daily.Transaction, ended: Ended) -> None:
    attempt = Attempt(
        date.fromisoformat(ended.purpose_key), ended.table_id, None, Status.UNFINISHED
    )
    match = history.match(connection, ended.community, ended.table_id)
    written = daily.sealed_record(connection, ended.community, ended.table_id)
    if match and written and not match.played_out_from:
        positions = replay(read_record(written)).positions
        if outcome := positions[-1].outcome:
            status = Status.WON if PERSON in outcome.winners else Status.LOST
            attempt = replace(attempt, status=status, score=score(outcome), story=story(positions))
    daily.finish(connection, attempt)


def story(positions: tuple[Position, ...]) -> str:
    """Tell who had fewer cards after each round, or after evenly spaced ones in a long hand."""
    rounds = [
        after
        for before, after in pairwise(positions)
        if after.outcome or (before.turn, after.turn) == (COMPUTER, PERSON)
    ]
    count = min(len(rounds), LONGEST_STORY)
    told = (rounds[ceil(len(rounds) * (n + 1) / count) - 1] for n in range(count))
    leads = (len(it.hands[COMPUTER]) - len(it.hands[PERSON]) for it in told)
    return "".join("+" if lead > 0 else "-" if lead else "=" for lead in leads)
