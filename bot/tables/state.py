"""A table as it is stored: who sits there, what they chose, and the match.

Snapshots leave out values that equal their default. So a new field needs a default, and a
default or a name can change only together with a migration.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.community import Community
from bot.computer.levels import Level
from bot.engine.cards import Cards
from bot.engine.match import Match
from bot.engine.position import Outcome
from bot.engine.rules import Rules

TURN_SECONDS = range(20, 24 * 3600 + 1)


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    BETWEEN = "between"  # One deal has ended and the next is due.
    OVER = "over"  # Kept only until the end has been shown.


class Presence(StrEnum):
    INVITED = "invited"  # A seat is kept in the lobby, and its person has not tapped yet.
    HERE = "here"
    AWAY = "away"  # Timed out twice in a row.
    LEFT = "left"
    KICKED = "kicked"


class PausedBy(StrEnum):
    PLAYER = "player"
    NOBODY_HERE = "nobody_here"
    SET_ASIDE = "set_aside"
    NO_PERMISSION = "no_permission"
    LOCKED_THREAD = "locked_thread"
    OUTAGE = "outage"  # Discord failed for so long that the player to move may have given up.


class Ending(StrEnum):
    FINISHED = "finished"
    STOPPED = "stopped"
    IDLE = "idle"
    GONE = "gone"  # With its channel, so nothing can be shown.


class Purpose(StrEnum):
    """Why a table was opened."""

    LOBBY = "lobby"
    SHARED_DEAL = "shared_deal"


@dataclass(frozen=True, slots=True)
class Setup:
    """What the host chooses in the lobby, and what a rematch keeps."""

    rules: Rules
    turn_seconds: int = 60
    commentary: bool = False  # Post every turn as a message, not only named suits.
    level: Level = Level.NORMAL  # Of computers that are added.
    remarks: bool = True  # Whether computers say something now and then.


@dataclass(frozen=True, slots=True)
class Seat:
    """A person has a `user_id`, a computer a `level`, a person who deleted their data neither."""

    name: str
    user_id: int | None = None
    level: Level | None = None
    pings: bool = True
    words_only: bool = False
    presence: Presence = Presence.HERE
    late: bool = False
    has_left: bool = False  # At any time in this match.
    moves: int = 0  # In this deal. A hand's buttons carry it, so that each works once.
    armed: bool = False  # The last-card call.
    has_paused: bool = False  # In this deal.
    turns: int = 0
    missed: int = 0
    missed_in_a_row: int = 0

    @property
    def present(self) -> bool:
        """Whether a person is playing this seat themselves."""
        return self.user_id is not None and self.presence is Presence.HERE


@dataclass(frozen=True, slots=True)
class Pause:
    by: PausedBy
    at: float


@dataclass(frozen=True, slots=True)
class ChosenDeal:
    code: str
    dealer: int
    seats: int


@dataclass(frozen=True, slots=True)
class DealResult:
    """A finished deal, face up."""

    number: int
    code: str
    hands: tuple[Cards, ...]
    last_card: Cards  # The play that went out; empty if the deal was blocked.
    outcome: Outcome
    sheet: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Posting:
    """The message that shows the table. Its number is stored before it is sent."""

    number: int = 0
    deal: int = 0  # The deal that it was posted for; 0 for the lobby.
    message_id: int | None = None
    posted_at: float = 0
    replaces: int | None = None  # The message to delete once this one is up.


@dataclass(frozen=True, slots=True)
class Ping:
    message_id: int
    turn: int


@dataclass(frozen=True, slots=True, kw_only=True)
class TableFacts:
    """Everything about a table that anyone may know."""

    id: int
    community: Community
    channel_id: int
    language: str
    setup: Setup
    host: int
    seats: tuple[Seat, ...]
    touched_at: float  # When a person last did something.
    evening: int  # The id of the first table in a run of rematches.
    opened_at: float | None = None  # The first release did not store it.
    tally: tuple[tuple[Seat, int], ...] = ()  # The evening's match wins, while in the lobby.
    purpose: Purpose = Purpose.LOBBY
    purpose_key: str | None = None  # Given by an `Opener`, which then hears of the table's end.
    chosen: ChosenDeal | None = None
    phase: Phase = Phase.LOBBY
    waiting: tuple[Seat, ...] = ()  # Latecomers, dealt in from the next deal.
    barred: tuple[int, ...] = ()
    turn: int = 0  # Counts the turns of the match.
    since: float = 0  # When this turn, break or host's silence began, moved on by any pause.
    computers_took: float = 0  # Seconds of pauses since a person last had the turn.
    nudged: bool = False
    timed_out: int | None = None  # The seat that the clock last moved for, until a person moves.
    pause: Pause | None = None
    end_proposed: bool = False
    hinted: bool = False
    ending: Ending | None = None
    unposted: tuple[DealResult, ...] = ()

    def seat_of(self, user_id: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.user_id == user_id and seat.presence is not Presence.KICKED:
                return number
        return None

    @property
    def playing(self) -> list[int]:
        """The ids of the people who are in their seats. Only they have a say at the table."""
        return [seat.user_id for seat in self.seats if seat.user_id and seat.present]

    @property
    def present(self) -> list[int]:
        """The ids of the people who are playing or waiting to."""
        return [seat.user_id for seat in self.seats + self.waiting if seat.user_id and seat.present]

    @property
    def invited(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.presence is Presence.INVITED]

    def is_invited(self, user_id: int) -> bool:
        return any(seat.user_id == user_id for seat in self.invited)

    @property
    def people(self) -> frozenset[int]:
        """The ids of everyone whom the table names."""
        named = (*self.seats, *self.waiting, *(seat for seat, _ in self.tally))
        return frozenset((*(seat.user_id for seat in named if seat.user_id), *self.barred))

    @property
    def has_clock(self) -> bool:
        """Whether anybody could be kept waiting."""
        playing = (Presence.HERE, Presence.AWAY)
        return (
            len(self.waiting)
            + sum(seat.user_id is not None and seat.presence in playing for seat in self.seats)
            > 1
        )

    @property
    def solo(self) -> bool:
        """Whether one person has played only computers, all match long."""
        return not self.waiting and sum(seat.level is None for seat in self.seats) == 1

    @property
    def counts(self) -> bool:
        return not self.hinted and self.chosen is None

    @property
    def most_seats(self) -> int:
        return self.chosen.seats if self.chosen else self.setup.rules.most_seats

    def paused_by(self, *causes: PausedBy) -> bool:
        return self.pause is not None and self.pause.by in causes

    @property
    def holds_channel(self) -> bool:
        return self.phase is not Phase.OVER and not self.paused_by(PausedBy.SET_ASIDE)

    @property
    def lost_access(self) -> bool:
        """Whether Discord has stopped the bot from posting in the channel."""
        return self.paused_by(PausedBy.NO_PERMISSION, PausedBy.LOCKED_THREAD)


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Table(TableFacts):
    match: Match | None = None
    posting: Posting = Posting()  # This and the ping are stored for the table's surface.
    ping: Ping | None = None

    @property
    def deal_number(self) -> int:
        return self.match.number if self.match else 0

    @property
    def to_move(self) -> int | None:
        """The seat whose turn it is, while a deal is in play."""
        return self.match.deal.position.turn if self.match and self.phase is Phase.PLAYING else None

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))
