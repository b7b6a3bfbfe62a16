"""Taps on the host's panel."""

from dataclasses import replace
from functools import partial
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from bot.community import Community
from bot.computer.levels import Level
from bot.delivery.calls.reply import Reply
from bot.engine import edits
from bot.engine.rules import PRESETS
from bot.screens.kit.actions import InPanel
from bot.screens.setup.host_panel import CHANGED, SAVED, seats_panel
from bot.screens.setup.teams import teams_panel
from bot.tables.opening import lobbies, rule_sets, shared_deals
from bot.tables.opening.rule_sets import RuleSet
from bot.tables.state.setup import TURN_SECONDS, Setup
from bot.tables.steps import lobby, seating, teams
from cogs.kit.base import GameCog, on_tap
from cogs.setup.panel import hosting
from storage.database import Database

TurnSeconds = Annotated[int, Field(ge=TURN_SECONDS[0], le=TURN_SECONDS[-1])]


async def picked_rules(database: Database, community: Community, value: str) -> RuleSet:
    """Return the preset or the saved set that was picked in a select."""
    if not value.startswith(SAVED):
        return rule_sets.named([], value)
    return rule_sets.find(await rule_sets.load(database, community), value.removeprefix(SAVED))


class Host(GameCog):
    @on_tap(InPanel.HOME)
    async def home(self, reply: Reply, table_id: int) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            await panel.show_home()

    @on_tap(InPanel.RULES)
    async def rules(self, reply: Reply, table_id: int, name: str) -> None:
        if name == CHANGED:
            await self.home(reply, table_id)
            return
        picked = await picked_rules(self.database, reply.community, name)

        def edit(setup: Setup) -> Setup:
            """A length that the host chose outlasts a change of preset, unless levels set it."""
            length = setup.rules.length
            usual = length == PRESETS[setup.rules.preset].length
            if usual or picked.name or setup.rule_set or picked.rules.countdown:
                return picked.chosen_in(setup)
            return replace(setup, rules=replace(picked.rules, length=length))

        await self._set(reply, table_id, edit)

    @on_tap(InPanel.LENGTH)
    async def length(self, reply: Reply, table_id: int, written: str) -> None:
        length = lobbies.read_length(written)
        await self._set(
            reply, table_id, lambda setup: replace(setup, rules=replace(setup.rules, length=length))
        )

    @on_tap(InPanel.COUNTDOWN)
    async def countdown(
        self, reply: Reply, table_id: int, level: Literal["3", "4", "5", "6", "7", "8"]
    ) -> None:
        def edit(setup: Setup) -> Setup:
            rules = edits.edit(setup.rules, [("countdown", level)], settle=True)
            return rule_sets.with_rules(setup, rules)

        await self._set(reply, table_id, edit)

    @on_tap(InPanel.TURN_TIME)
    async def turn_time(self, reply: Reply, table_id: int, seconds: TurnSeconds) -> None:
        await self._set(reply, table_id, lambda setup: replace(setup, turn_seconds=seconds))

    @on_tap(InPanel.COMMENTARY)
    async def commentary(self, reply: Reply, table_id: int, on: bool) -> None:
        await self._set(reply, table_id, lambda setup: replace(setup, commentary=on))

    @on_tap(InPanel.DEAL_SEAT)
    async def deal_seat(self, reply: Reply, table_id: int, seat: int) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            await panel.act(shared_deals.choose_seat, seat)
            await panel.show_home()

    @on_tap(InPanel.SEATS)
    async def seats(self, reply: Reply, table_id: int, picked: str | None = None) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            await panel.show(partial(seats_panel, picked=picked))

    @on_tap(InPanel.ADD_COMPUTER)
    async def add_computer(self, reply: Reply, table_id: int) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            await panel.act(lobby.add_computer)
            await panel.show(partial(seats_panel, picked=panel.table.seats[-1].name))

    @on_tap(InPanel.LEVEL)
    async def level(self, reply: Reply, table_id: int, name: str, level: Level) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            await panel.act(lobby.set_computer, name, level)
            await panel.show(partial(seats_panel, picked=name))

    @on_tap(InPanel.REMOVE_COMPUTER)
    async def remove_computer(self, reply: Reply, table_id: int, name: str) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            await panel.act(lobby.set_computer, name, None)
            await panel.show(seats_panel)

    @on_tap(InPanel.KICK)
    async def kick(self, reply: Reply, table_id: int, target: int) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            await panel.act(seating.kick, target, moderator=False)
            await panel.show(seats_panel)

    @on_tap(InPanel.TEAMS)
    async def show_teams(self, reply: Reply, table_id: int, picked: int | None = None) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            await panel.show(partial(teams_panel, picked=picked))

    @on_tap(InPanel.CHANGE_TEAMS)
    async def change_teams(self, reply: Reply, table_id: int, one: int, other: int) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            await panel.act(teams.change, one, other)
            await panel.show(teams_panel)

    @on_tap(InPanel.SHUFFLE_TEAMS)
    async def shuffle_teams(self, reply: Reply, table_id: int) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            await panel.act(teams.shuffle, Random())
            await panel.show(teams_panel)

    async def _set(self, reply: Reply, table_id: int, edit: lobby.Edit) -> None:
        async with hosting(self.services, reply, table_id) as panel:
            await panel.act(lobby.set_up, edit)
            await panel.show_home()
