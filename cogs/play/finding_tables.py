"""Finding a person's unfinished tables, on every shard, and the lobbies that they could join."""

import asyncio
from contextlib import suppress

import discord

from bot.delivery.calls.reply import Reply
from bot.delivery.visibility import can_see
from bot.screens.play.unfinished_tables import games_screen
from bot.tables.opening.channels import open_lobbies
from bot.tables.state.snapshots import Unreadable, read_table
from bot.tables.views import TableView
from cogs.kit.base import Services
from storage import tables as stored
from storage.moderation import bans


async def show_games(services: Services, reply: Reply, page: int) -> None:
    async with services.rate_limits.costly(reply.user_id):
        entries = await services.database.read(stored.seating, reply.user_id)
        rows = await services.database.read(stored.load, [entry.id for entry in entries])
        # Reading a snapshot replays its deal, which is too slow for the event loop.
        tables = await asyncio.to_thread(_unfinished, rows, reply.user_id)
    lobbies = await _to_join(services, reply)
    await reply.update(lambda w: games_screen(w, tables, reply.user_id, page, lobbies))


async def _to_join(services: Services, reply: Reply) -> list[TableView]:
    """Return the open lobbies here that the person can see, and is neither in nor barred from."""
    member = reply.interaction.user
    if not (reply.has_bot_user and isinstance(member, discord.Member)):
        return []
    if await services.database.read(bans.find, reply.community, member.id, services.tables.clock()):
        return []
    return [
        TableView.of(it)
        for it in await open_lobbies(services.tables, reply.community)
        if reply.user_id not in (*it.door.barred, *(seat.user_id for seat in it.seats))
        and (it.channel_id == reply.channel_id or can_see(member, it.channel_id))
    ]


def _unfinished(rows: list[stored.StoredTable], user_id: int) -> list[TableView]:
    tables = []
    for row in rows:
        with suppress(Unreadable):  # The process that runs it has logged that.
            table = read_table(row.snapshot)
            seated = user_id in table.present or table.seat_of(user_id) is not None
            if seated and not table.end.how:
                tables.append(TableView.of(table))
    return tables
