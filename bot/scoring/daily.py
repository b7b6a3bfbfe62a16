"""Results of the daily deal, its streaks and its boards. Days are those of UTC."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import assert_never

from bot.community import Community
from bot.scoring.boards import Period
from bot.scoring.results import Occupant

DAY = timedelta(days=1)


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    UNFINISHED = "unfinished"  # Computers played it out.


FINISHED = (Status.WON, Status.LOST)


@dataclass(frozen=True, slots=True)
class Attempt:
    day: date
    table_id: int
    playing_in: Community | None  # None once it is over.
    status: Status = Status.PLAYING
    score: int = 0  # What the loser held: above 0 for a win, and below for a loss.
    story: str = ""  # Who had fewer cards as it went on: "+" the person, "-" the computer, or "=".


@dataclass(frozen=True, slots=True)
class Streaks:
    current: int
    best: int


def run_lengths(finished: Iterable[date]) -> dict[date, int]:
    """How many days in a row end with each of these days, from the earliest."""
    runs: dict[date, int] = {}
    for day in sorted(finished):
        runs[day] = runs.get(day - DAY, 0) + 1
    return runs


def streaks(finished: Iterable[date], today: date) -> Streaks:
    """Count runs of days on which the deal was finished. Today is not missed until it is over."""
    runs = run_lengths(finished)
    return Streaks(runs.get(today) or runs.get(today - DAY, 0), max(runs.values(), default=0))


class Span(StrEnum):
    """The days that a board covers."""

    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    @property
    def period(self) -> Period:
        """The same days on the other boards, which have none for today and so show all time."""
        return Period.ALL if self is Span.TODAY else Period(self)

    def first_day(self, today: date) -> date:
        match self:
            case Span.TODAY:
                return today
            case Span.WEEK:
                return today - today.weekday() * DAY
            case Span.MONTH:
                return today.replace(day=1)
            case Span.ALL:
                return date.min
            case _:
                assert_never(self)


@dataclass(frozen=True, slots=True)
class Line:
    """One person on a board."""

    rank: int
    occupant: Occupant
    played: int
    finished: int
    wins: int
    points: int  # Today's score or, over several days, the sum of the winning scores.


@dataclass(frozen=True, slots=True)
class Page:
    number: int  # From 0.
    lines: tuple[Line, ...]
    more: bool
    own: Line | None  # The reader's, on whatever page.
