"""The move that each level makes."""

from random import Random
from typing import assert_never

from bot.computer.levels import Level
from bot.computer.normal import normal_move
from bot.computer.search import best_move
from bot.engine.events import TurnEnded
from bot.engine.moves import Move, Play
from bot.engine.views import SeatView


def choose(level: Level, view: SeatView) -> Move:
    """Return a legal move for the seat whose turn it is. The same view gives the same move."""
    moves = view.moves()
    if len(moves) == 1:
        return moves[0]
    match level:
        case Level.EASY:
            return _any_card(view, moves, _chance(view))
        case Level.NORMAL:
            return normal_move(view, moves)
        case Level.HARD:
            return best_move(view, moves, _chance(view))
        case _:
            assert_never(level)


def _any_card(view: SeatView, moves: tuple[Move, ...], chance: Random) -> Move:
    if not view.offer.playable:
        return chance.choice(moves)
    # The card comes first, or a wild would count once for each suit that it can name.
    card = chance.choice(view.offer.playable)
    return chance.choice([m for m in moves if isinstance(m, Play) and m.cards[0] is card])


def _chance(view: SeatView) -> Random:
    """Seed by text, which `Random` digests alike in every process."""
    public = view.public
    happened = sum(not isinstance(event, TurnEnded) for event in public.history)
    return Random(" ".join((*view.hand, public.top, str(public.counts), str(happened))))
