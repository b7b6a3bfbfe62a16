"""Sharing a server's channels: who gets one, what makes way, and how many one person may hold."""

from bot.community import Community
from bot.tables.live.tables import Tables
from bot.tables.refusals import Refused, Why
from bot.tables.state.clock import PausedBy
from bot.tables.state.table import Phase, Table
from bot.tables.steps import searching, stops

MOST_TABLES_PER_PERSON = 25  # In one server.


async def open_or_find(tables: Tables, table: Table) -> Table:
    """Store a new table, unless its channel has one. Return the table that holds the channel."""
    try:
        return await tables.in_channel(table.channel_id) or await tables.open(table)
    except Refused:
        # Somebody else may have opened one in the same moment.
        if busy := await tables.in_channel(table.channel_id):
            return busy
        raise


async def make_way(tables: Tables, channel_id: int, table_id: int, user_id: int) -> None:
    """Put a table on hold, if it still holds the channel."""
    busy = await tables.in_channel(channel_id)
    if busy and busy.id == table_id:
        on_hold = await _on_hold(tables, busy.community, user_id)
        if busy.seat_of(user_id) is not None and len(on_hold) >= stops.MOST_ON_HOLD:
            raise Refused(Why.TOO_MANY_ON_HOLD)
        await tables.change(table_id, stops.put_on_hold, user_id)


async def on_hold_in(
    tables: Tables, channel_id: int, community: Community, user_id: int
) -> list[Table]:
    """Return this person's tables that are on hold in a channel."""
    on_hold = await _on_hold(tables, community, user_id)
    return [table for table in on_hold if table.channel_id == channel_id]


async def open_lobbies(tables: Tables, community: Community) -> list[Table]:
    """Return the lobbies that anybody may join, the latest first."""
    found = filter(searching.is_open, await tables.in_community(community))
    return sorted(found, key=lambda table: (-table.origin.opened_at, table.id))


async def latest_match_of(tables: Tables, community: Community, user_id: int) -> Table | None:
    """Return the public match in which this person has a seat, or the latest of several."""
    theirs = [
        table
        for table in await tables.in_community(community)
        if table.holds_channel and table.match and table.seat_of(user_id) is not None
    ]
    return max(theirs, key=lambda table: table.clock.touched_at, default=None)


async def must_finish_first(tables: Tables, community: Community, user_id: int) -> Table | None:
    """If this person keeps as many tables open as they may, return the longest untouched."""
    theirs = [
        table
        for table in await tables.in_community(community)
        if table.phase is not Phase.OVER
        and not table.mode.private
        and (user_id in table.present or (not table.playing and table.seat_of(user_id) is not None))
    ]
    if len(theirs) < MOST_TABLES_PER_PERSON:
        return None
    return min(theirs, key=lambda table: table.clock.touched_at)


async def _on_hold(tables: Tables, community: Community, user_id: int) -> list[Table]:
    return [
        table
        for table in await tables.in_community(community)
        if table.paused_by(PausedBy.ON_HOLD) and table.seat_of(user_id) is not None
    ]
