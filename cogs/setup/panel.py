"""Answering a tap on any page of the host's panel."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.delivery.reply import Reply
from bot.engine.rules import Rules
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words
from bot.tables import lobby
from bot.tables.state import Table
from bot.tables.views import TableView
from cogs.kit.base import Services


@asynccontextmanager
async def hosting(services: Services, reply: Reply, table_id: int) -> AsyncIterator[Table]:
    """Give the lobby if this is its host. Answer inside the block, with `show`."""
    table = await services.table(reply, table_id)
    lobby.check_host(table, reply.user_id)
    with services.delivery.viewer(table, reply.user_id).answering(reply):
        yield table


async def rules_of_host(services: Services, reply: Reply, table_id: int) -> Rules:
    """For opening a form, which unlike `hosting` leaves no token to send a hand through."""
    table = await services.table(reply, table_id)
    lobby.check_host(table, reply.user_id)
    return table.setup.rules


async def show(
    services: Services, reply: Reply, table: Table, page: Callable[[Words, TableView], Screen]
) -> None:
    """Show a page of the host's panel. It stays through chat, and follows the table."""

    def draw(w: Words) -> Screen:
        return page(w, TableView.of(services.tables.peek(table.id) or table))

    await services.delivery.viewer(table, reply.user_id).answer(reply, table, draw, lasting=True)


async def show_home(services: Services, reply: Reply, table: Table) -> None:
    await services.delivery.viewer(table, reply.user_id).answer(reply, table)
