"""The move that each level makes."""

from random import Random

from bot.computer.levels import Level
from bot.computer.search import best_move
from bot.computer.thumb import rule_of_thumb
from bot.engine.moves import Move, Play
from bot.engine.views import SeatView


def choose(level: Level, view: SeatView) -> Move:
    """Return a legal move for the seat whose turn it is. The same view gives the same move."""
    moves = view.moves()
    if len(moves) == 1:
        return moves[0]
    match level:
        case Level.EASY:
            return _any_card(view, _chance(view))
        case Level.NORMAL:
            return rule_of_thumb(view)
        case Level.HARD:
            return best_move(view, _chance(view))


def _any_card(view: SeatView, chance: Random) -> Move:
    moves = view.moves()
    if not view.offer.playable:
        return chance.choice(moves)
    # The card comes first, or a wild would count once for each suit that it can name.
    card = chance.choice(view.offer.playable)
    return chance.choice([m for m in moves if isinstance(m, Play) and m.cards[0] is card])


def _chance(view: SeatView) -> Random:
    """Seed by text, which `Random` digests alike in every process."""
    public = view.public
    return Random(" ".join((*view.hand, public.top, str(public.counts), str(len(public.history)))))
