"""How `normal` chooses its move."""

from collections import Counter
from collections.abc import Iterable
from typing import assert_never

from bot.computer.swaps import Urge, giver, urge_for
from bot.engine import effects
from bot.engine.cards import Card, Rank
from bot.engine.moves import Draw, Name, Pass, Play, TurnMove
from bot.engine.views import SeatView


def normal_move(view: SeatView, moves: Iterable[TurnMove]) -> TurnMove:
    """Play whenever possible: towards the longest suit, and high-value cards first.

    A wild is held until nothing else goes, or until a rival has one card. Before all
    that, it empties its hand if it can, and otherwise keeps a card that it may finish on.
    It swaps for a short hand, and would rather draw than swap for a long one.
    """
    rules = view.public.rules
    plain = [card for card in view.hand if not view.is_wild(card)]
    lengths = Counter(card.suit for card in plain)
    threatened = view.fewest == 1

    def appeal(move: TurnMove) -> tuple[int, ...]:
        match move:
            case Play() if _moves_hands(view, move):
                taken = view.public.counts[giver(view, move)]
                return ({Urge.NOW: 4, Urge.IF_STUCK: 1}.get(urge_for(view, move), -1), -taken)
            case Play(cards) if view.is_wild(cards[0]) or move.suit:
                dearest = max((rules.value(c) for c in plain if c.suit is move.suit), default=0)
                return (3 if threatened else 1, lengths[move.suit], dearest)
            case Play(cards):
                top, suit = cards[-1], cards[-1].suit
                free = isinstance(rules.effects[top], effects.PlayAgain) and lengths[suit] > 1
                return (
                    2,
                    len(cards) + free,
                    not view.can_finish(top),
                    _haste(view, top),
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

    def way_out(move: TurnMove) -> int:
        if not isinstance(move, Play):
            return 0
        if len(move.cards) == len(view.hand):
            return 3
        if _moves_hands(view, move):
            return {Urge.NOW: 2, Urge.IF_STUCK: 1}.get(urge_for(view, move), 0)
        return 2 if finishers > sum(map(view.can_finish, move.cards)) else 1

    return max(moves, key=lambda move: (way_out(move), appeal(move)))


def _moves_hands(view: SeatView, play: Play) -> bool:
    return isinstance(view.public.rules.effects[play.cards[-1]], effects.MovesHands)


def _haste(view: SeatView, card: Card) -> int:
    """Return 1 for a card that is best shed early, and -1 for one that is best kept."""
    rules = view.public.rules
    if rules.pairs_threes and card.rank is Rank.THREE:
        return -1
    match effect := rules.effects[card]:
        case effects.Across():  # In teams it makes a partner draw.
            return -rules.has_teams(len(view.public.counts))
        case effects.AllDraw():
            return view.fewest == 1
        case effects.PlayAgain():  # Where it may be the last card, it brings another.
            return rules.last_card_acts
        case effects.Raise():
            return -1
        case None | effects.Skip() | effects.Reverse() | effects.PickUp() | effects.Cancel():
            return 0
        case effects.Wild() | effects.Swap() | effects.Rotate():  # `appeal` weighs these itself.
            return 0
        case _:
            assert_never(effect)
