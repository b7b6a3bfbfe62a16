"""What the seat whose turn it is has to follow or answer."""

from dataclasses import dataclass

from bot.engine.cards import Card, Suit


@dataclass(frozen=True, slots=True)
class Debt:
    """Cards to pick up, unless the seat passes them on."""

    count: int


@dataclass(frozen=True, slots=True)
class SkipThreat:
    """The turn is lost, unless the seat answers with a skip."""


Threat = Debt | SkipThreat


@dataclass(frozen=True, slots=True)
class Facing:
    top: Card
    suit: Suit | None  # None while any card may follow, or the dealer has yet to name one.
    threat: Threat | None = None
    wild: bool = False  # Whether the top card was a wild for whoever played it.

    @property
    def owed(self) -> int:
        return self.threat.count if isinstance(self.threat, Debt) else 0
