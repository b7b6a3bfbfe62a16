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
    """The mark beside a name in a result."""

    STAYED = "stayed"
    LATE = "late"
    LEFT = "left"
    TIMED_OUT = "timed_out"  # Away when the match stopped, or missed over half their turns.
    KICKED = "kicked"
    FORFEITED = "forfeited"  # Absent, and so placed last. No new result has it.


class Withheld(StrEnum):
    """Why a first place would be no win."""

    ABSENT = "absent"
    NO_MOVE = "no_move"
    STOPPED = "stopped"  # They stopped the match, or kicked a rival, without being ahead.
    BEHIND = "behind"  # On finished hands, when it was stopped for them.
    HINT = "hint"
    REPEATED = "repeated"  # They have beaten the same people many times in a day.
    FEW_TURNS = "few_turns"  # No new result has it.


WITHOUT_GAIN = (Withheld.ABSENT, Withheld.NO_MOVE, Withheld.STOPPED, Withheld.BEHIND)  # In rating.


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
    credited: bool  # Whether it goes on the person's record.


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
    place: int  # From 1, shared when tied.
    won: bool
    attendance: Attendance
    withheld: Withheld | None = None
    late: bool = False
    rating: int | None = None  # Only of a person who deleted their data during the match.
    conceded: tuple[int, ...] = ()  # The seats that were ahead when they stopped the match.
    protected: bool = False  # Ahead when another stopped it or a partner went: loses no rating.
    team: int | None = None  # 0 or 1, in a match with teams.

    def is_partner_of(self, other: "MatchScore") -> bool:
        return self.team is not None and self.team == other.team


@dataclass(frozen=True, slots=True)
class MatchEnded:
    setup: str  # The lobby's choices, as JSON, for a rematch. It names nobody.
    evening: int  # The id of the first table in a run of rematches.
    deals: int
    scores: tuple[MatchScore, ...]  # By seat.
    played_out_from: tuple[int, int] | None = None  # The deal, and the moves made in it by then.
