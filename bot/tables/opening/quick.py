"""The quick game: one hand against a computer, at a private table."""

from dataclasses import replace

from bot.community import Community
from bot.engine.choices import ONE_HAND
from bot.tables.live.tables import Tables
from bot.tables.state.modes import Purpose
from bot.tables.state.table import NO_CHANNEL, Table
from bot.tables.steps import lobby
from storage import tables as stored
from storage.database import Database


def deal(table: Table, secret: str, purpose: Purpose = Purpose.QUICK) -> Table:
    """Turn a lobby of one person, not yet stored, into a private game of one hand."""
    setup = replace(table.setup, rules=replace(table.setup.rules, length=ONE_HAND))
    origin = replace(table.origin, purpose=purpose)
    table = replace(table, channel_id=NO_CHANNEL, setup=setup, origin=origin)
    return lobby.start(table, table.clock.since, table.host, secret)


async def games_of(
    database: Database, tables: Tables, community: Community, user_id: int
) -> list[Table]:
    """Return a person's private tables here, whose result they have not yet been shown."""
    entries = await database.read(stored.seating, user_id)
    found = [await tables.find(entry.id) for entry in entries]
    return [table for table in found if table and table.is_private_in(community)]
