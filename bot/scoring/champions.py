"""Seasons: each month of the UTC calendar, and its champions."""

from dataclasses import dataclass
from datetime import UTC, datetime

from bot.scoring.boards import Board, Period
from bot.scoring.results import Occupant

MOST_HONOURED = 25  # In a small server, many can tie with one win each.


@dataclass(frozen=True, slots=True)
class Champion:
    """Somebody who was first on a board when the month ended. A board can have several."""

    board: Board
    occupant: Occupant
    score: int
    unlisted: bool  # Whether they have since hidden, or been taken off the boards.


@dataclass(frozen=True, slots=True)
class Season:
    month: str  # As `Period.MONTH.key` writes it.
    champions: tuple[Champion, ...]

    @property
    def honoured(self) -> tuple[int, ...]:
        """The ids of the champions who are mentioned, and get the role."""
        listed = (it.occupant.user_id for it in self.champions if not it.unlisted)
        return tuple(dict.fromkeys(filter(None, listed)))[:MOST_HONOURED]


@dataclass(frozen=True, slots=True)
class Page:
    number: int  # From 0.
    seasons: tuple[Season, ...]  # The latest first.
    more: bool


def start_of(month: str) -> float:
    return datetime.strptime(month, "%Y-%m").replace(tzinfo=UTC).timestamp()


def end_of_season(now: float) -> float:
    """When the month around `now` ends."""
    in_next = start_of(Period.MONTH.key(now)) + 31 * 24 * 60 * 60
    return start_of(Period.MONTH.key(in_next))


def last_month(now: float) -> str:
    return Period.MONTH.key(start_of(Period.MONTH.key(now)) - 1)
