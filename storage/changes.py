"""What a table hands to the database: everything in one `Change` is stored together, or not."""

from dataclasses import dataclass
from enum import StrEnum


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
class Coming:
    """A person came or went: `joined`, `left`, `away`, `returned` or `kicked`."""

    user_id: int
    what: str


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


@dataclass(frozen=True, slots=True)
class Change:
    """A table's next version. A table plays one match, which takes the table's id."""

    table_id: int
    guild_id: int
    channel_id: int | None  # None while the table holds no channel: set aside, or over.
    version: int  # 1 for a new table, else one more than the stored version.
    at: float  # Seconds since the epoch.
    snapshot: str | None  # None removes the table; its finished deals and match stay.
    people: frozenset[int] | None = None  # Everyone the snapshot names; None if unchanged.
    counts: bool = True  # Whether the deal and match below go on the boards.
    withdraws: bool = False  # Take the table's earlier deals off the boards.
    moves: tuple[MoveMade, ...] = ()
    comings: tuple[Coming, ...] = ()
    deal: DealEnded | None = None
    match: MatchEnded | None = None
