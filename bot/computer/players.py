"""The move that each level makes."""

from random import Random
from typing import assert_never

from bot.computer.levels import Level
from bot.computer.normal import normal_move
from bot.computer.search import best_move
from bot.engine.choices import LastCard
from bot.engine.events import TurnEnded
from bot.engine.moves import Catch, Move, Play, TurnMove
from bot.engine.views import SeatView

SLIPS = {Level.EASY: 0.5, Level.NORMAL: 0.2, Level.HARD: 0.0}
"""Where calls are caught: how often a level forgets its own, and overlooks a missing one."""


def choose(level: Level, view: SeatView) -> Move:
    """Return a legal move for the seat whose turn it is. The same view gives the same move."""
    if catch := challenge(level, view):
        return catch
    move = _turn_move(level, view)
    may_forget = view.public.rules.last_card is LastCard.CAUGHT
    if isinstance(move, Play) and move.call and may_forget and _slips(level, view, "call"):
        return move.calling(False)
    return move


def stand_in(view: SeatView) -> TurnMove:
    """Move for a person, as `normal` would, but always call and never challenge."""
    return _turn_move(Level.NORMAL, view)


def challenge(level: Level, view: SeatView) -> Catch | None:
    """Return the catch of a missing call, which a computer makes only as its turn begins."""
    catches = view.sure_catches()
    if not catches or view.public.mid_turn or _slips(level, view, "catch"):
        return None
    return catches[0]


def _turn_move(level: Level, view: SeatView) -> TurnMove:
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


def _slips(level: Level, view: SeatView, what: str) -> bool:
    return _chance(view, what).random() < SLIPS[level]


def _any_card(view: SeatView, moves: tuple[TurnMove, ...], chance: Random) -> TurnMove:
    if not view.offer.playable:
        return chance.choice(moves)
    # The card comes first, or a wild would count once for each suit that it can name.
    card = chance.choice(view.offer.playable)
    return chance.choice([m for m in moves if isinstance(m, Play) and m.cards[0] is card])


def _chance(view: SeatView, *purpose: str) -> Random:
    """Seed by text, which `Random` digests alike in every process."""
    public = view.public
    happened = sum(not isinstance(event, TurnEnded) for event in public.history)
    return Random(" ".join((*view.hand, public.top, str(public.counts), str(happened), *purpose)))
