"""Finished deals and matches, as a table reports them."""

from dataclasses import dataclass
from enum import StrEnum

LEVELS = ("easy", "normal", "hard")  # Weakest first.


class Mover(StrEnum):
    """Who made a move."""

    PERSON = "person"
    COMPUTER = "computer"
    CLOCK = "clock"
    STAND_IN = "stand_in"


class Attendance(StrEnum):
    """How much of a match a person played, which decides how they are rated."""

    STAYED = "stayed"
    LEFT = "left"  # Or missed more than half their turns.
    LATE = "late"
    KICKED = "kicked"


@dataclass(frozen=True, slots=True)
class MoveMade:
    deal: int  # From 1.
    number: int  # From 0, within the deal.
    seat: int
    notation: str
    by: Mover


@dataclass(frozen=True, slots=True)
class Occupant:
    """Whose seat it is. A computer has a level, a person an id, a deleted person neither."""

    name: str
    user_id: int | None
    level: str | None


@dataclass(frozen=True, slots=True)
class DealScore:
    occupant: Occupant
    penalty: int
    won: bool
    points: int  # What the losers held, for a winner.
    credited: bool  # False when a stand-in finished the deal: it then adds to no standing.


@dataclass(frozen=True, slots=True)
class DealEnded:
    number: int
    code: str
    record: str  # A hand record, as JSON. It names nobody.
    leader: int  # The seat after the dealer.
    scores: tuple[DealScore, ...]  # By seat.


@dataclass(frozen=True, slots=True)
class MatchScore:
    occupant: Occupant
    total: int
    place: int  # From 1, shared when tied. People who left or were kicked come last.
    won: bool
    attendance: Attendance


@dataclass(frozen=True, slots=True)
class MatchEnded:
    setup: str  # The lobby's choices, as JSON, for a rematch. It names nobody.
    evening: int  # The id of the first table in a run of rematches.
    deals: int
    ended_early: bool
    scores: tuple[MatchScore, ...]  # By seat.
