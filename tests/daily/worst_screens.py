"""The daily deal's screens at their largest, for `tests/kit/test_limits.py`."""

import itertools
from dataclasses import replace
from datetime import date

from bot.daily.results import LONGEST_STORY, Overview
from bot.daily.screens import day
from bot.daily.screens.board import KEY, TITLE, daily_board
from bot.scoring import daily
from bot.scoring.boards import Span
from bot.scoring.results import Occupant
from bot.screens.scores import leaderboard
from storage.scores import boards
from tests.kit.extremes import ID, NOW
from tests.kit.worst import BOTH, MANY, worst


def daily_overviews():
    today = date(2026, 9, 27)
    endings = (daily.Status.WON, daily.Status.LOST, daily.Status.UNFINISHED)
    attempts = [daily.Attempt(today, ID, None, it, -9999, "+" * LONGEST_STORY) for it in endings]
    for attempt, late in itertools.product([*attempts, None], BOTH):
        streaks = daily.Streaks(0, 0) if late else daily.Streaks(MANY, MANY)
        yield Overview(
            today, today + late * daily.DAY, attempt, late, 9999, streaks, today, ("daily_30",)
        )


@worst(day.day_screen, names=False)
def daily_deals(draw, w, crowd):
    return (draw(it, has_bot=False) for it in daily_overviews())


@worst(day.past_screen, names=False)
def past_daily_deals(draw, w, crowd):
    return (draw(it, ID) for it in daily_overviews())


@worst(day.shared)
def shared_daily_results(draw, w, crowd):
    overview = next(daily_overviews())
    yield draw(crowd.seats[0], overview, overview.attempt)


@worst(day.shuffling, names=False)
def waits_for_the_daily_deal(draw, w, crowd):
    yield draw()


@worst(day.elsewhere, names=False)
def daily_deals_begun_elsewhere(draw, w, crowd):
    return map(draw, (ID, -ID))


@worst(daily_board)
def daily_boards(draw, w, crowd):
    line = daily.Line(MANY, Occupant(crowd.name, ID, None), *[MANY] * 4)
    full = daily.Page(1_000_000, (line,) * boards.PAGE_SIZE, True, replace(line, rank=1))
    for span, posted_at in itertools.product(Span, (None, NOW)):
        yield draw(span, full, None, posted_at, moderator=True, added={KEY: TITLE})
        yield draw(span, daily.Page(0, (), False, None), leaderboard.Unlisted.HIDDEN, posted_at)
