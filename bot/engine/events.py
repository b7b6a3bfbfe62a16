"""What everyone at the table sees happen. No event holds a hidden card."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.engine.cards import Cards, Suit
from bot.engine.facing import Facing

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class _Event:
    seat: int


@dataclass(frozen=True, slots=True)
class Turned(_Event):
    cards: Cards  # Any that went to the bottom of the stock, then the starter.


@dataclass(frozen=True, slots=True)
class Named(_Event):
    suit: Suit


@dataclass(frozen=True, slots=True)
class Played(_Event):
    cards: Cards
    suit: Suit | None = None  # Named by the play.
    under: bool = False  # It went under the top card, and so changed nothing that must be followed.


@dataclass(frozen=True, slots=True)
class Took(_Event):
    """The base of the events that bring a seat cards."""

    count: int


class Drew(Took):
    """The turn's own draw."""


class PickedUp(Took):
    """Cards that another's play forced on the seat."""


class PickedUpWithAll(PickedUp):
    """The seat's share, when everyone but the player must draw."""


class DrewForLastCard(Took):
    """The seat's last card was a play-again, so it took one more."""


@dataclass(frozen=True, slots=True)
class Challenged(Took):
    """`by` challenged the call of `of`. The seat is whichever of the two had to draw."""

    of: int
    by: int

    @property
    def caught(self) -> bool:
        return self.seat == self.of


class ForgotCall(Took):
    """The price of not calling last card."""


@dataclass(frozen=True, slots=True)
class DroppedLevel(Took):
    """In a countdown, the seat emptied its hand and took a new one."""

    level: int


@dataclass(frozen=True, slots=True)
class HandsMoved(_Event):
    """The base of the events in which the seat's play makes whole hands change places."""

    sources: tuple[int, ...]  # For each seat, whose hand it now holds.

    @property
    def receivers(self) -> tuple[int, ...]:
        return tuple(seat for seat, source in enumerate(self.sources) if source != seat)

    def moved(self, by_seat: Sequence[T]) -> list[T]:
        """Move anything that goes with a hand, such as its size."""
        return [by_seat[source] for source in self.sources]


class Swapped(HandsMoved):
    @property
    def other(self) -> int:
        return self.sources[self.seat]


class Rotated(HandsMoved): ...


class HandedLastCard(_Event):
    """A swap or a rotate has given the seat a hand of one card."""


class Passed(_Event): ...


class OnLastCard(_Event): ...


class Skipped(_Event):
    """The seat lost its turn."""


class Threatened(_Event):
    """The seat will lose its turn, unless it answers with a skip."""


class PlaysAgain(_Event): ...


class PlaysAfterPaying(_Event):
    """The seat has picked up, and has an ordinary turn."""


@dataclass(frozen=True, slots=True)
class Cancelled(_Event):
    count: int  # Of the cards that the seat had to pick up.


class Reversed(_Event): ...


class Reshuffled(_Event):
    """Comes before the draw that needed the new stock."""


@dataclass(frozen=True, slots=True)
class TurnEnded(_Event):
    """Closes the deal and every turn. The next turn may be the same seat's."""

    facing: Facing


_Move = Turned | Named | Played | Drew | Passed
_Effect = PickedUp | Skipped | Threatened | Reversed | PlaysAgain | PlaysAfterPaying | Cancelled
_LastCard = ForgotCall | OnLastCard | HandedLastCard | DrewForLastCard | Challenged
Event = _Move | _Effect | Swapped | Rotated | _LastCard | DroppedLevel | Reshuffled | TurnEnded
Events = tuple[Event, ...]


def mid_turn(history: Events) -> bool:
    """Say whether the seat on turn has moved in it already. A challenge is no part of a turn."""
    of_turns = (it for it in reversed(history) if not isinstance(it, Challenged | Reshuffled))
    return not isinstance(next(of_turns), TurnEnded)


def counts_after(counts: Sequence[int], event: Event) -> list[int]:
    """Return how many cards each seat holds after an event."""
    if isinstance(event, HandsMoved):
        return event.moved(counts)
    after = [*counts]
    if isinstance(event, Played):
        after[event.seat] -= len(event.cards)
    elif isinstance(event, Took):
        after[event.seat] += event.count
    return after
