"""What everyone at the table sees happen. No event holds a hidden card."""

from dataclasses import dataclass

from bot.engine.cards import Cards, Suit
from bot.engine.facing import Facing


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
    suit: Suit | None = None  # Named by a wild.


@dataclass(frozen=True, slots=True)
class Took(_Event):
    """The base of the events that bring a seat cards."""

    count: int


class Drew(Took):
    """The turn's own draw."""


class PickedUp(Took):
    """Cards that another's play forced on the seat."""


class ForgotCall(Took):
    """The price of not calling last card."""


class Passed(_Event): ...


class OnLastCard(_Event): ...


class Skipped(_Event):
    """The seat lost its turn."""


class Reversed(_Event): ...


class Reshuffled(_Event):
    """Comes before the draw that needed the new stock."""


@dataclass(frozen=True, slots=True)
class TurnEnded(_Event):
    """Closes the deal and every turn. The next turn may be the same seat's."""

    facing: Facing


Event = (Turned | Named | Played | Drew | PickedUp | ForgotCall | Passed) | (
    OnLastCard | Skipped | Reversed | Reshuffled | TurnEnded
)
Events = tuple[Event, ...]
