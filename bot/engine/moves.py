"""The kinds of move, and their notation."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from unicodedata import normalize

from bot.engine.cards import Card, Cards, Suit


@dataclass(frozen=True, slots=True)
class Target:
    """The seat that a play names."""

    seat: int

    def __str__(self) -> str:
        return str(self.seat)


Choice = Suit | Target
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

    @property
    def target(self) -> int | None:
        """The seat named, if that is the choice."""
        return self.choice.seat if isinstance(self.choice, Target) else None

    def calling(self, call: bool) -> "Play":
        """Return the same play, with or without the last-card call."""
        return replace(self, call=call)

    def __str__(self) -> str:
        suit = f"={self.suit}" if self.suit else ""
        target = "" if self.target is None else f">{self.target}"
        return " ".join(self.cards) + suit + target + "!" * self.call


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


@dataclass(frozen=True, slots=True)
class Catch:
    """`by` challenges the last-card call of `seat`. The only move that can be made off turn."""

    seat: int
    by: int

    def __str__(self) -> str:
        return f"catch {self.seat} by {self.by}"


TurnMove = Play | Draw | Pass | Name
Move = TurnMove | Catch

_NOTATION = re.compile(r"([^=>!]*)(?:= ?([CDHS]) ?|> ?([0-9]{1,3}) ?)?(!?)")
_CATCH = re.compile(r"CATCH ([0-9]{1,3}) BY ([0-9]{1,3})")


def read_choice(text: str) -> Choice:
    """Read a suit's letter or a seat's number. Raises `ValueError` if it is neither."""
    return Target(int(text)) if text.isdecimal() else Suit(text)


def read_move(text: str) -> Move:
    """Read a move in any letter case, width and spacing. Raises `ValueError` if it is none."""
    tidy = " ".join(normalize("NFKC", text).upper().split())
    if tidy in ("DRAW", "PASS"):
        return Draw() if tidy == "DRAW" else Pass()
    if seats := _CATCH.fullmatch(tidy):
        return Catch(*map(int, seats.groups()))
    if parts := _NOTATION.fullmatch(tidy):
        written, suit, seat, call = parts.groups()
        if cards := tuple(map(Card, written.split())):
            choice = read_choice(suit or seat) if suit or seat else None
            return Play(cards, choice, bool(call))
        if suit and not call:
            return Name(Suit(suit))
    raise ValueError(f"{text!r} is not a move")


@lru_cache(maxsize=1024)
def is_play(text: str) -> bool:
    """Say whether a move in notation lays cards. Raises `ValueError` if it is no move."""
    return isinstance(read_move(text), Play)
