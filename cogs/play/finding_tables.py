"""Finding a person's unfinished tables, on every shard."""

import asyncio
from contextlib import suppress

from bot.delivery.calls.reply import Reply
from bot.screens.play.unfinished_tables import games_screen
from bot.tables.state.snapshots import Unreadable, read_table
from bot.tables.views import TableView
from cogs.kit.base import Services
from storage import tables as stored


async def show_games(services: Services, reply: Reply, page: int) -> None:
    async with services.rate_limits.costly(reply.user_id):
        entries = await services.database.read(stored.seating, reply.user_id)
        rows = await services.database.read(stored.load, [entry.id for entry in entries])
        # Reading a snapshot replays its deal, which is too slow for the event loop.
        tables = await asyncio.to_thread(_unfinished, rows, reply.user_id)
    await reply.update(lambda w: games_screen(w, tables, reply.user_id, page))


def _unfinished(rows: list[stored.StoredTable], user_id: int) -> list[TableView]:
    tables = []
    for row in rows:
        with suppress(Unreadable):  # The process that runs it has logged that.
            table = read_table(row.snapshot)
            seated = user_id in table.present or table.seat_of(user_id) is not None
            if seated and not table.end.how:
                tables.append(TableView.of(table))
    return tables
