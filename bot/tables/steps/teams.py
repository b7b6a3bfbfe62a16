"""Arranging the two teams of a lobby."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from bot.tables.refusals import Refused, Why
from bot.tables.state.table import Table
from bot.tables.steps import lobby


def change(table: Table, now: float, user_id: int, one: int, other: int) -> Table:
    """Have two rivals change teams."""
    lobby.check_host(table, user_id)
    if {table.team_of(one), table.team_of(other)} != {0, 1}:
        raise Refused(Why.NO_SUCH_PLAYER)
    return _with_first_team(table, {*table.teams[0]} ^ {one, other}).timed_from(now)


def shuffle(table: Table, now: float, user_id: int, chance: Random) -> Table:
    """Draw any teams but the present ones."""
    lobby.check_host(table, user_id)
    if not table.teams:
        return table
    drawn = table.teams[0]
    while drawn in table.teams:
        drawn = tuple(sorted(chance.sample(range(len(table.seats)), len(drawn))))
    return _with_first_team(table, drawn).timed_from(now)


def _with_first_team(table: Table, first: Collection[int]) -> Table:
    seats = (replace(seat, team=int(n not in first)) for n, seat in enumerate(table.seats))
    return replace(table, seats=tuple(seats))
