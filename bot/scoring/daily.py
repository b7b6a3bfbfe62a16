"""Results of the daily deal, its streaks and its boards. Days are those of UTC."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum

from bot.community import Community
from bot.scoring.results import Occupant

DAY = timedelta(days=1)
_TWO_DAYS = 49 * 3600  # One of them may have 25 hours, when the clocks go back.


def day_at(now: float) -> date:
    return datetime.fromtimestamp(now, UTC).date()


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


@dataclass(frozen=True, slots=True)
class Finished:
    """A day whose deal a person finished. Attempts from before times were stored have none."""

    day: date
    begun_at: float | None = None
    seen_at: float | None = None  # When they last came for this deal.

    def leads_to(self, day: date, at: float | None) -> bool:
        """Whether coming at that time goes on with the streak.

        A person's own days need not be those of UTC. Two moments less than two days apart are on
        one day and the next somewhere, even if a whole deal lies between them.
        """
        if at is not None and self.seen_at is not None and at - self.seen_at < _TWO_DAYS:
            return True
        return day - self.day <= DAY


def run_lengths(finished: Iterable[Finished]) -> dict[date, int]:
    """How long a streak ends with each of these days, from the earliest."""
    runs: dict[date, int] = {}
    last = None
    for it in sorted(finished, key=lambda it: it.day):
        runs[it.day] = runs[last.day] + 1 if last and last.leads_to(it.day, it.begun_at) else 1
        last = it
    return runs


def streaks(finished: Collection[Finished], now: float) -> Streaks:
    """The current streak is the one that playing now would go on with."""
    runs, last = run_lengths(finished), max(finished, key=lambda it: it.day, default=None)
    current = runs[last.day] if last and last.leads_to(day_at(now), now) else 0
    return Streaks(current, max(runs.values(), default=0))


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
class ServerDay:
    """How one day's deal went in a community."""

    finished: int
    won: int
    best: tuple[Occupant, int] | None  # The winner with the highest score, and that score.
    streak: int  # Days in a row, up to this one, on which somebody here finished.


@dataclass(frozen=True, slots=True)
class Page:
    number: int  # From 0.
    lines: tuple[Line, ...]
    more: bool
    own: Line | None  # The reader's, on whatever page.
