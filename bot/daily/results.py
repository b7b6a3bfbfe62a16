"""Scores an attempt once its table has ended, and gathers what a person is shown of a day."""

from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from math import ceil

from bot.daily import days
from bot.daily.choosing import COMPUTER, PERSON, score
from bot.engine.position import Position
from bot.engine.records import read_record
from bot.engine.replay import replay
from bot.scoring.achievements import earned_on
from bot.scoring.daily import Attempt, Status, Streaks, day_at, streaks
from bot.scoring.history import Match
from storage import daily
from storage.database import Transaction
from storage.endings import Ended
from storage.scores import history

LONGEST_STORY = 9  # Squares. With the symbol for the result, they fit one line on a phone.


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


def overview(connection: Transaction, user_id: int, day: date, now: float) -> Overview:
    deal = daily.deal(connection, day)
    finished = daily.finished_days(connection, user_id, day)
    return Overview(
        day,
        day_at(now),
        daily.attempt(connection, user_id, day),
        daily.was_deleted(connection, user_id, day),
        deal.par if deal else 0,
        streaks(finished, min(now, days.ends_at(day) - 1)),
        daily.last_revealed(connection),
        tuple(earned_on(finished, day)),
    )


def record(connection: Transaction, ended: Ended) -> None:
    """Store an attempt's score. One that computers had to finish is unfinished, and has none."""
    day = date.fromisoformat(ended.purpose_key)
    attempt = Attempt(day, ended.table_id, None, Status.UNFINISHED)
    match = history.match(connection, ended.community, ended.table_id)
    written = daily.sealed_record(connection, ended.community, ended.table_id)
    if match and written and not match.played_out_from and not _too_late(connection, day, match):
        positions = replay(read_record(written)).positions
        if outcome := positions[-1].outcome:
            status = Status.WON if PERSON in outcome.winners else Status.LOST
            attempt = replace(attempt, status=status, score=score(outcome), story=story(positions))
    daily.finish(connection, attempt)


def _too_late(connection: Transaction, day: date, match: Match) -> bool:
    """A table that is waiting its turn to be closed can outlast the secret of its cards."""
    return match.ended_at >= days.closes_at(day) and day not in daily.sealed_days(connection)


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
