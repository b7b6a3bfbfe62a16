"""How `normal` chooses its move."""

from collections import Counter
from typing import assert_never

from bot.engine.moves import Draw, Move, Name, Pass, Play
from bot.engine.views import SeatView


def normal_move(view: SeatView) -> Move:
    """Play whenever a card goes: towards the longest suit, and dear cards first.

    A wild is held until nothing else goes, or until an opponent has one card.
    """
    rules = view.public.rules
    plain = [card for card in view.hand if not rules.is_wild(card)]
    lengths = Counter(card.suit for card in plain)
    threatened = any(n == 1 for seat, n in enumerate(view.public.counts) if seat != view.seat)

    def appeal(move: Move) -> tuple[int, ...]:
        match move:
            case Play(cards, suit) if rules.is_wild(cards[0]):
                dearest = max((rules.value(c) for c in plain if c.suit is suit), default=0)
                return (3 if threatened else 1, lengths[suit], dearest)
            case Play(cards):
                return (2, len(cards), lengths[cards[-1].suit], rules.value(cards[-1]))
            case Name(suit):
                return (1, lengths[suit])
            case Draw() | Pass():
                return (0,)
            case _:
                assert_never(move)

    return max(view.moves(), key=appeal)
