"""The application emojis and their names, which are chosen to read well aloud.

Discord cannot change an emoji's picture, so changed art needs a new name.
"""

from dataclasses import dataclass
from typing import assert_never

from bot.computer.names import COMPUTER_NAMES
from bot.engine.cards import Card, Rank, Suit

MOST_BACKS = 3

_SPELLED = (Rank.ACE, Rank.JACK, Rank.QUEEN, Rank.KING)


@dataclass(frozen=True, slots=True)
class NamedSuit:
    """Shown in place of the wild that named it."""

    suit: Suit


@dataclass(frozen=True, slots=True)
class Backs:
    """Up to `MOST_BACKS` cards, face down."""

    count: int


@dataclass(frozen=True, slots=True)
class LastBack:
    """A player's last card, face down."""


@dataclass(frozen=True, slots=True)
class Face:
    computer: str  # Its name.


Pictured = Card | Suit | NamedSuit | Backs | LastBack | Face


def emoji_name(thing: Pictured) -> str:
    """Return, say, "queen_of_clubs", "10_of_hearts", "joker", "hearts" or "3_cards"."""
    match thing:
        case Card():
            if thing.rank is None or thing.suit is None:
                return "joker"
            rank = thing.rank.name.lower() if thing.rank in _SPELLED else thing.rank.value
            return f"{rank}_of_{emoji_name(thing.suit)}"
        case Suit():
            return thing.name.lower()
        case NamedSuit(suit):
            return f"{emoji_name(suit)}_named"
        case Backs(count):
            return "1_card" if count == 1 else f"{count}_cards"
        case LastBack():
            return "last_card"
        case Face(computer):
            return f"computer_{computer.lower()}"
        case _:
            assert_never(thing)


# In the order of uploading. Suits come first, because they stand in for any card on a button.
_THINGS: list[Pictured] = [
    *Suit,
    *map(Backs, range(1, MOST_BACKS + 1)),
    LastBack(),
    *Card,
    *map(NamedSuit, Suit),
    *map(Face, COMPUTER_NAMES),
]
EMOJIS = {emoji_name(thing): thing for thing in _THINGS}
