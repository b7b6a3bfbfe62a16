"""Cards, suits, ranks and packs."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache, cached_property


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


class Rank(StrEnum):
    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"


class Card(StrEnum):
    """One of the 53 faces, whose value is its notation: `Card("10H")`, `Card("JK")`."""

    vars().update({rank + suit: rank + suit for suit in Suit for rank in Rank} | {"JK": "JK"})

    @cached_property
    def value(self) -> str:
        """Quicker than the usual one, since each snapshot reads it for a whole pack."""
        return str(self)

    @cached_property
    def rank(self) -> Rank | None:
        """None for a joker."""
        return None if self == "JK" else Rank(self[:-1])

    @cached_property
    def suit(self) -> Suit | None:
        """None for a joker."""
        return None if self == "JK" else Suit(self[-1])


Cards = tuple[Card, ...]

JOKER = Card("JK")
_ORDER = {card: place for place, card in enumerate(Card)}


def in_order(cards: Iterable[Card]) -> Cards:
    """Sort by suit, then by rank, with jokers last."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


@cache
def pack_ranks(size: int) -> tuple[Rank, ...]:
    """Return the ranks of a pack of 52, 36 or 32 cards. The smaller lack the low numbers."""
    ace, *others = Rank
    return (ace, *others[(52 - size) // 4 :])


@cache
def pack(count: int, *, jokers: bool, size: int = 52) -> Cards:
    """Return `count` whole packs, in order."""
    one = [Card(rank + suit) for rank in pack_ranks(size) for suit in Suit]
    return in_order((one + [JOKER, JOKER] * jokers) * count)


def neighbours(card: Card, other: Card) -> bool:
    """Say whether two cards lie side by side in a suit. The ace is beside the king and the two."""
    return card.suit is other.suit and abs(_ORDER[card] - _ORDER[other]) in (1, len(Rank) - 1)
