"""The four kinds of move, and their notation."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.engine.cards import Card, Cards, Suit

Choice = Suit
"""What a card lets its player choose."""


@dataclass(frozen=True, slots=True)
class Play:
    cards: Cards  # The last lies on top.
    choice: Choice | None = None
    call: bool = False

    @property
    def suit(self) -> Suit | None:
        """The suit named, if that is the choice."""
        return self.choice if isinstance(self.choice, Suit) else None

    def calling(self, call: bool) -> "Play":
        """Return the same play, with or without the last-card call."""
        return replace(self, call=call)

    def __str__(self) -> str:
        return " ".join(self.cards) + (f"={self.suit}" if self.suit else "") + "!" * self.call


@dataclass(frozen=True, slots=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Name:
    """The dealer chooses the suit of a wild starter."""

    suit: Suit

    def __str__(self) -> str:
        return f"={self.suit}"


Move = Play | Draw | Pass | Name

_NOTATION = re.compile(r"([^=!]*)(?:= ?([CDHS]) ?)?(!?)")


def read_move(text: str) -> Move:
    """Read a move in any letter case and spacing. Raises `ValueError` if it is none."""
    tidy = " ".join(text.upper().split())
    if tidy in ("DRAW", "PASS"):
        return Draw() if tidy == "DRAW" else Pass()
    if parts := _NOTATION.fullmatch(tidy):
        cards = tuple(map(Card, parts[1].split()))
        suit = Suit(parts[2]) if parts[2] else None
        if cards:
            return Play(cards, suit, call=bool(parts[3]))
        if suit and not parts[3]:
            return Name(suit)
    raise ValueError(f"{text!r} is not a move")


@lru_cache(maxsize=1024)
def is_play(text: str) -> bool:
    """Say whether a move in notation lays cards. Raises `ValueError` if it is no move."""
    return isinstance(read_move(text), Play)
