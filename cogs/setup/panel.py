"""Answering a tap on any page of the host's panel."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.delivery.errors import Draw
from bot.delivery.reply import Reply
from bot.tables import lobby
from bot.tables.state import Table
from cogs.kit.base import Services


@asynccontextmanager
async def hosting(services: Services, reply: Reply, table_id: int) -> AsyncIterator[Table]:
    """Give the lobby if this is its host. Answer inside the block, with `show`."""
    table = await services.table(reply, table_id)
    lobby.check_host(table, reply.user_id)
    with services.delivery.viewer(table, reply.user_id).answering(reply):
        yield table


async def show(services: Services, reply: Reply, table: Table, draw: Draw | None = None) -> None:
    """Show a page in the host's panel; by default, its first."""
    await services.delivery.viewer(table, reply.user_id).answer(reply, table, draw)
