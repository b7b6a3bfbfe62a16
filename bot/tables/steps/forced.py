"""Turns that leave no choice but to draw or to pass."""

from bot.engine.legality import fault, has_playable
from bot.engine.moves import Catch, Draw, Move, Pass
from bot.engine.position import Position
from bot.tables.state.table import Table


def only_move(position: Position) -> Move | None:
    """Return the draw or the pass, if nothing else can be done with the turn."""
    if position.naming or has_playable(position):
        return None
    moves = [move for move in (Draw(), Pass()) if not fault(position, move)]
    return moves[0] if len(moves) == 1 else None


def automatic_move(table: Table) -> Move | None:
    """Return the move that the person on turn has asked to have made for them, if it is due.

    A draw would cost them the chance to catch somebody, which is a choice too.
    """
    if table.match is None or table.to_move is None or table.clock.pause:
        return None
    seat, position = table.seats[table.to_move], table.match.deal.position
    if not (seat.present and seat.auto_draw):
        return None
    catches = (Catch(other.seat, position.turn) for other in position.open)
    return only_move(position) if all(fault(position, it) for it in catches) else None
