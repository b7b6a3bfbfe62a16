"""How Crates deals and counts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.engine.cards import Card, Cards, Rank

LADDER: tuple[int, ...] = (*range(8, 1, -1), *range(1, 8))  # Cards dealt. Then it begins again.
PAIRED_THREE, LONE_THREE = 3, -50
VALUES: dict[Rank | None, int] = {
    **dict(zip(Rank, (1, 20, PAIRED_THREE, 15, 30, 30, 20, 50, 30, 25, 10, 10, 10), strict=True)),
    None: 50,  # A joker.
}


@dataclass(frozen=True, slots=True)
class Counted:
    """One term of a penalty: a card, or a three and then the card that it pairs with."""

    cards: Cards
    points: int


def ladder_size(number: int) -> int:
    """Return how many cards each seat is dealt in the hand with this number, from 1."""
    return LADDER[(number - 1) % len(LADDER)]


def pair_threes(hand: Iterable[Card], value: Callable[[Card], int]) -> tuple[Counted, ...]:
    """Count a hand, in which each three takes the dearest card left but an eight or a three."""
    held = sorted(hand, key=value, reverse=True)
    rest = [card for card in held if card.rank is not Rank.THREE]
    threes = []
    for three in (card for card in held if card.rank is Rank.THREE):
        if partner := next((card for card in rest if card.rank is not Rank.EIGHT), None):
            rest.remove(partner)
            threes.append(Counted((three, partner), PAIRED_THREE))
        else:
            threes.append(Counted((three,), LONE_THREE))
    return (*threes, *(Counted((card,), value(card)) for card in rest))
