"""Taps on the host's panel."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from bot.community import Community
from bot.computer.levels import Level
from bot.delivery.reply import Reply
from bot.engine.rules import PRESETS, Rules
from bot.screens.kit.actions import InPanel
from bot.screens.setup.host_panel import SAVED, seats_panel
from bot.tables import lobby, opening, seating
from bot.tables.state import TURN_SECONDS, Setup, Table
from bot.tables.views import TableView
from cogs.kit.base import GameCog, on_tap
from cogs.setup import panel
from storage.database import Database

TurnSeconds = Annotated[int, Field(ge=TURN_SECONDS[0], le=TURN_SECONDS[-1])]


async def picked_rules(database: Database, community: Community, value: str) -> Rules:
    """Return the preset or the saved set that was picked in a select."""
    find = opening.saved_rules if value.startswith(SAVED) else opening.rules_named
    return await find(database, community, value.removeprefix(SAVED))


class Host(GameCog):
    @on_tap(InPanel.HOME)
    async def home(self, reply: Reply, table_id: int) -> None:
        async with panel.hosting(self.services, reply, table_id) as table:
            await panel.show(self.services, reply, table)

    @on_tap(InPanel.RULES)
    async def rules(self, reply: Reply, table_id: int, name: str) -> None:
        rules = await picked_rules(self.database, reply.community, name)

        def edit(setup: Setup) -> Setup:
            """A length that the host chose outlasts a change of preset."""
            length = setup.rules.length
            keep = length != PRESETS[setup.rules.preset].length and not name.startswith(SAVED)
            return replace(setup, rules=replace(rules, length=length) if keep else rules)

        await self._set(reply, table_id, edit)

    @on_tap(InPanel.LENGTH)
    async def length(self, reply: Reply, table_id: int, written: str) -> None:
        length = opening.read_length(written)
        await self._set(
            reply, table_id, lambda setup: replace(setup, rules=replace(setup.rules, length=length))
        )

    @on_tap(InPanel.TURN_TIME)
    async def turn_time(self, reply: Reply, table_id: int, seconds: TurnSeconds) -> None:
        await self._set(reply, table_id, lambda setup: replace(setup, turn_seconds=seconds))

    @on_tap(InPanel.COMMENTARY)
    async def commentary(self, reply: Reply, table_id: int, on: bool) -> None:
        await self._set(reply, table_id, lambda setup: replace(setup, commentary=on))

    @on_tap(InPanel.SEATS)
    async def seats(self, reply: Reply, table_id: int, picked: str | None = None) -> None:
        async with panel.hosting(self.services, reply, table_id) as table:
            await self._show_seats(reply, table, picked)

    @on_tap(InPanel.ADD_COMPUTER)
    async def add_computer(self, reply: Reply, table_id: int) -> None:
        async with panel.hosting(self.services, reply, table_id):
            table = await self.tables.act(table_id, lobby.add_computer, reply.user_id)
            await self._show_seats(reply, table, table.seats[-1].name)

    @on_tap(InPanel.LEVEL)
    async def level(self, reply: Reply, table_id: int, name: str, level: Level) -> None:
        async with panel.hosting(self.services, reply, table_id):
            table = await self.tables.act(table_id, lobby.set_computer, reply.user_id, name, level)
            await self._show_seats(reply, table, name)

    @on_tap(InPanel.REMOVE_COMPUTER)
    async def remove_computer(self, reply: Reply, table_id: int, name: str) -> None:
        async with panel.hosting(self.services, reply, table_id):
            table = await self.tables.act(table_id, lobby.set_computer, reply.user_id, name, None)
            await self._show_seats(reply, table, None)

    @on_tap(InPanel.KICK)
    async def kick(self, reply: Reply, table_id: int, target: int) -> None:
        async with panel.hosting(self.services, reply, table_id):
            table = await self.tables.act(
                table_id, seating.kick, reply.user_id, target, moderator=False
            )
            await self._show_seats(reply, table, None)

    async def _set(self, reply: Reply, table_id: int, edit: lobby.Edit) -> None:
        async with panel.hosting(self.services, reply, table_id) as table:
            table = await self.tables.act(table_id, lobby.set_up, reply.user_id, edit)
            await panel.show(self.services, reply, table)

    async def _show_seats(self, reply: Reply, table: Table, picked: str | None) -> None:
        view = TableView.of(table)
        await panel.show(self.services, reply, table, lambda w: seats_panel(w, view, picked))
