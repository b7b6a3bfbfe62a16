"""Finished matches and deals, as players look back on them."""

from dataclasses import dataclass

from bot.scoring import ratings
from bot.scoring.results import Attendance, DealScore, MatchScore, MoveMade, Occupant, Withheld


@dataclass(frozen=True, slots=True)
class Result:
    """One seat at the end of a match. Ratings are in whole points, and None if unrated."""

    occupant: Occupant
    total: int
    place: int
    won: bool
    attendance: Attendance
    rating_before: int | None
    rating_change: int | None  # Added to `rating_before`, it gives the rating on the board.
    withheld: Withheld | None = None
    protected: bool = False
    team: int | None = None

    @classmethod
    def of(cls, score: MatchScore, before: int | None, change: int | None) -> "Result":
        """Given the rating and its change in thousandths."""
        outcome = score.occupant, score.total, score.place, score.won, score.attendance
        shown = ratings.shown(before, change)
        return cls(*outcome, *shown, score.withheld, score.protected, score.team)

    @property
    def first(self) -> bool:
        """Whether the cards made this seat a winner, though the win may not have counted."""
        return self.place == 1 and (self.won or self.withheld is not None)


@dataclass(frozen=True, slots=True)
class Team:
    number: int
    results: tuple[Result, ...]

    @property
    def place(self) -> int:
        return self.results[0].place

    @property
    def total(self) -> int:
        return sum(result.total for result in self.results)


@dataclass(frozen=True, slots=True)
class Match:
    id: int
    setup: str
    evening: int
    ended_at: float
    ended_early: bool  # Only in results from the first release, which gave it no winner.
    counts: bool
    deals: int
    scores: tuple[Result, ...]  # By seat.
    played_out_from: int | None = None  # The deal in which computers took over every seat.
    solo_level: str | None = None
    purpose: str = "lobby"
    voided: bool = False  # By a moderator.

    @property
    def ranked(self) -> list[Result]:
        return sorted(self.scores, key=lambda result: result.place)

    @property
    def teams(self) -> list[Team]:
        """The best placed first. Empty if each played for themselves."""
        numbers = dict.fromkeys(it.team for it in self.ranked if it.team is not None)
        return [Team(n, tuple(it for it in self.scores if it.team == n)) for n in numbers]


@dataclass(frozen=True, slots=True)
class Page:
    number: int  # From 0.
    matches: tuple[Match, ...]  # The latest first; empty past the end.
    more: bool


@dataclass(frozen=True, slots=True)
class Deal:
    table_id: int
    number: int
    code: str
    record: str
    counts: bool
    scores: tuple[DealScore, ...]  # By seat.
    moves: tuple[MoveMade, ...]  # In order, each with who made it.
