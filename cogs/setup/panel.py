"""Answering a tap on any page of the host's panel."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Concatenate, ParamSpec

from bot.delivery.calls.reply import Reply
from bot.delivery.updates.viewer import Viewer
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words
from bot.tables.live.tables import Step, Tables
from bot.tables.state.table import Table
from bot.tables.steps import lobby
from bot.tables.views import TableView
from cogs.kit.base import Services

P = ParamSpec("P")


@dataclass(slots=True)
class Panel:
    """A tap on the panel by the lobby's host."""

    tables: Tables
    viewer: Viewer
    reply: Reply
    table: Table

    async def act(self, step: Step[Concatenate[int, P]], *args: P.args, **kw: P.kwargs) -> None:
        """Take a step whose first argument is the host's id."""
        self.table = await self.tables.act(self.table.id, step, self.reply.user_id, *args, **kw)

    async def show(self, page: Callable[[Words, TableView], Screen]) -> None:
        """Show a page. It stays through chat, and follows the table."""

        def draw(w: Words) -> Screen:
            return page(w, TableView.of(self.tables.peek(self.table.id) or self.table))

        await self.viewer.answer(self.reply, self.table, draw, lasting=True)

    async def show_home(self) -> None:
        await self.viewer.answer(self.reply, self.table)


async def hosted(services: Services, reply: Reply, table_id: int) -> Table:
    """Return the lobby if this is its host. Enough for a form, which leaves no token for a hand."""
    table = await services.table(reply, table_id)
    lobby.check_host(table, reply.user_id)
    return table


@asynccontextmanager
async def hosting(services: Services, reply: Reply, table_id: int) -> AsyncIterator[Panel]:
    """Give the panel if this is the lobby's host. Answer inside the block."""
    table = await hosted(services, reply, table_id)
    viewer = services.delivery.viewer(table, reply.user_id)
    with viewer.answering(reply):
        yield Panel(services.tables, viewer, reply, table)
