"""What the seat whose turn it is has to follow or answer."""

from dataclasses import dataclass

from bot.engine.cards import Card, Suit


@dataclass(frozen=True, slots=True)
class Debt:
    """Cards to pick up, unless the seat passes them on."""

    count: int


Threat = Debt


@dataclass(frozen=True, slots=True)
class Facing:
    top: Card
    suit: Suit | None  # None while any card may follow, or the dealer has yet to name one.
    threat: Threat | None = None
