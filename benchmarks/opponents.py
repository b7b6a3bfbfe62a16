"""The reference opponents: `easy` and `normal` as first released.

They are frozen, so that figures stay comparable when the bot's own levels change.
"""

from collections import Counter
from random import Random

from bot.engine.events import TurnEnded
from bot.engine.moves import Move, Name, Play
from bot.engine.views import SeatView


def easy(view: SeatView) -> Move:
    """Play a random playable card, and choose a random suit."""
    public, moves = view.public, view.moves()
    happened = sum(not isinstance(event, TurnEnded) for event in public.history)
    seed = " ".join((*view.hand, public.top, str(public.counts), str(happened)))
    chance = Random(seed)
    if not view.offer.playable:
        return chance.choice(moves)
    card = chance.choice(view.offer.playable)
    return chance.choice([m for m in moves if isinstance(m, Play) and m.cards[0] is card])


def normal(view: SeatView) -> Move:
    """Play towards the longest suit, high cards first, and hold a wild until it is needed."""
    rules = view.public.rules
    plain = [card for card in view.hand if not view.is_wild(card)]
    lengths = Counter(card.suit for card in plain)
    threatened = any(n == 1 for seat, n in enumerate(view.public.counts) if seat != view.seat)

    def appeal(move: Move) -> tuple[int, ...]:
        match move:
            case Play(cards) if view.is_wild(cards[0]):
                suit = move.suit
                highest = max((rules.value(c) for c in plain if c.suit is suit), default=0)
                return (3 if threatened else 1, lengths[suit], highest)
            case Play(cards):
                return (2, len(cards), lengths[cards[-1].suit], rules.value(cards[-1]))
            case Name(suit):
                return (1, lengths[suit])
            case _:
                return (0,)

    return max(view.moves(), key=appeal)
