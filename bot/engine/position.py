"""Everything about a deal at one moment, hidden cards included."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from bot.engine.cards import Card, Cards, Suit
from bot.engine.facing import Facing, Threat
from bot.engine.order import seat_after
from bot.engine.rules import Rules

_facing = cache(Facing)  # There are few, and each card of a hand is checked against one.


class Limit(StrEnum):
    """What stops a deal that is going nowhere."""

    MOVES = "moves"
    RESHUFFLES = "reshuffles"


@dataclass(frozen=True, slots=True)
class Outcome:
    winners: tuple[int, ...]
    penalties: tuple[int, ...]
    blocked: bool  # Nobody went out.
    stopped_by: Limit | None = None
    doubled: bool = False  # The winner went out on a wild, and the penalties are twice the cards.

    @property
    def points(self) -> int:
        """What the losers held. A negative penalty counts as none."""
        losers = (held for seat, held in enumerate(self.penalties) if seat not in self.winners)
        return sum(max(held, 0) for held in losers)


@dataclass(frozen=True, slots=True, order=True)
class Open:
    """A seat whose last-card call can be challenged. Everyone knows whether it was made."""

    seat: int
    called: bool


@dataclass(frozen=True, slots=True, repr=False)  # No repr: a log must never hold a hand.
class Position:
    rules: Rules
    dealer: int
    hands: tuple[Cards, ...]
    stock: Cards  # Top card first.
    discards: Cards  # Top card last.
    suit: Suit | None  # None while any card may follow, or the dealer has yet to name one.
    turn: int
    direction: int = 1
    naming: bool = False
    threat: Threat | None = None
    top_wild: bool = False
    levels: tuple[int, ...] = ()  # Each seat's, in a countdown.
    drawn: int = 0  # Draws used this turn.
    passes: int = 0  # Passes with nothing to draw since a card was last played.
    moves: int = 0
    reshuffles: tuple[Cards, ...] = ()  # Each new stock so far, as a record lists them.
    outcome: Outcome | None = None
    reshuffle_limit: int | None = None
    dealt: tuple[tuple[Cards, ...], Cards] = ((), ())  # The hands and the stock at the start.
    open: tuple[Open, ...] = ()  # By seat.
    moved_hands: tuple[tuple[Cards, ...], ...] = ()  # The hands before each `HandsMoved`.
    changed_at: tuple[int, ...] = ()  # For each seat, the last move that changed its hand.

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def facing(self) -> Facing:
        return _facing(self.top, self.suit, self.threat, self.top_wild)

    @property
    def owed(self) -> int:
        return self.facing.owed

    @property
    def level(self) -> int:
        """The level of the seat whose turn it is, or 0 without a countdown."""
        return self.levels[self.turn] if self.levels else 0

    @property
    def hand(self) -> Cards:
        """The cards of the seat whose turn it is."""
        return self.hands[self.turn]

    @property
    def drawable(self) -> bool:
        return bool(self.stock) or (self.rules.reshuffle and len(self.discards) > 1)

    def next_seat(self, steps: int = 1) -> int:
        """Return the seat so many places after the one whose turn it is."""
        return seat_after(self.turn, len(self.hands), self.direction, steps)

    def hand_version(self, seat: int) -> int:
        """Return a number that grows when a seat's hand changes, even for one of equal size."""
        return self.changed_at[seat] if self.changed_at else 0
