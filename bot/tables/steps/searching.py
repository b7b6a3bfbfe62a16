"""A lobby that anybody may join, and looking for players for it."""

from dataclasses import replace

from bot.tables.refusals import Refused, Why
from bot.tables.state.table import Phase, Table, TableFacts
from bot.tables.steps import latecomers


def is_open(table: TableFacts) -> bool:
    """Whether it is a lobby with a free seat, and no challenge between two people."""
    challenge = any(seat.challenged for seat in table.invited)
    return table.phase is Phase.LOBBY and not challenge and not latecomers.no_room(table, 0)


def look_for_players(table: Table, now: float, user_id: int) -> Table:
    """Keep the lobby open for those who are called. Anybody who sits in it may."""
    if table.phase is not Phase.LOBBY:
        raise Refused(Why.ALREADY_STARTED)
    if user_id not in table.playing:
        raise Refused(Why.NOT_SEATED)
    if why := latecomers.no_room(table, 0):
        raise Refused(why)
    return replace(table, clock=replace(table.clock, searched_at=now))
