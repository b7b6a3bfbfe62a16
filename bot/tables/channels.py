"""Sharing a server's channels: who gets one, what makes way, and how many one person may hold."""

from bot.community import Community
from bot.tables import stops
from bot.tables.refusals import Refused, Why
from bot.tables.state import PausedBy, Phase, Table
from bot.tables.tables import Tables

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
    """Set a table aside, if it still holds the channel."""
    busy = await tables.in_channel(channel_id)
    if busy and busy.id == table_id:
        aside = await _set_aside(tables, busy.community, user_id)
        if busy.seat_of(user_id) is not None and len(aside) >= stops.MOST_SET_ASIDE:
            raise Refused(Why.TOO_MANY_SET_ASIDE)
        await tables.change(table_id, stops.set_aside, user_id)


async def set_aside_in(
    tables: Tables, channel_id: int, community: Community, user_id: int
) -> list[Table]:
    """Return this person's tables that are set aside in a channel."""
    aside = await _set_aside(tables, community, user_id)
    return [table for table in aside if table.channel_id == channel_id]


async def must_finish_first(tables: Tables, community: Community, user_id: int) -> Table | None:
    """If this person keeps as many tables open as they may, return the longest untouched."""
    theirs = [
        table
        for table in await tables.in_community(community)
        if table.phase is not Phase.OVER
        and not table.private
        and (user_id in table.present or (not table.playing and table.seat_of(user_id) is not None))
    ]
    if len(theirs) < MOST_TABLES_PER_PERSON:
        return None
    return min(theirs, key=lambda table: table.touched_at)


async def _set_aside(tables: Tables, community: Community, user_id: int) -> list[Table]:
    return [
        table
        for table in await tables.in_community(community)
        if table.paused_by(PausedBy.SET_ASIDE) and table.seat_of(user_id) is not None
    ]
