"""How `normal` chooses its move."""

from collections import Counter
from collections.abc import Iterable
from typing import assert_never

from bot.engine.effects import PlayAgain
from bot.engine.moves import Draw, Move, Name, Pass, Play
from bot.engine.views import SeatView


def normal_move(view: SeatView, moves: Iterable[Move]) -> Move:
    """Play whenever possible: towards the longest suit, and high-value cards first.

    A wild is held until nothing else goes, or until an opponent has one card. Before all
    that, it empties its hand if it can, and otherwise keeps a card that it may finish on.
    """
    rules = view.public.rules
    plain = [card for card in view.hand if not view.is_wild(card)]
    lengths = Counter(card.suit for card in plain)
    threatened = view.fewest == 1

    def appeal(move: Move) -> tuple[int, ...]:
        match move:
            case Play(cards, suit) if view.is_wild(cards[0]):
                dearest = max((rules.value(c) for c in plain if c.suit is suit), default=0)
                return (3 if threatened else 1, lengths[suit], dearest)
            case Play(cards):
                top, suit = cards[-1], cards[-1].suit
                free = isinstance(rules.effects[top], PlayAgain) and lengths[suit] > 1
                return (
                    2,
                    len(cards) + free,
                    not view.can_finish(top),
                    lengths[suit],
                    rules.value(top),
                )
            case Name(suit):
                return (1, lengths[suit])
            case Draw() | Pass():
                return (0,)
            case _:
                assert_never(move)

    finishers = sum(map(view.can_finish, view.hand))

    def way_out(move: Move) -> int:
        if not isinstance(move, Play):
            return 0
        if len(move.cards) == len(view.hand):
            return 3
        return 2 if finishers > sum(map(view.can_finish, move.cards)) else 1

    return max(moves, key=lambda move: (way_out(move), appeal(move)))
