"""House rules in the lobby, and saving them for the server."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.delivery.reply import Reply
from bot.engine import options
from bot.engine.cards import Rank, Suit
from bot.engine.choices import PICKUP_SIZES, Length, RulesError
from bot.engine.rules import OPTIONS, Page, Rules
from bot.screens.kit.actions import InPanel
from bot.screens.kit.escaping import escape, tidy
from bot.screens.setup import house_rules
from bot.screens.setup.house_rules import EVERY_PICKUP, LONGEST_NAME, InHouseRules
from bot.screens.setup.rule_choices import LISTED
from bot.tables import lobby, opening
from bot.tables.snapshots import write_rules
from bot.tables.state import Table
from cogs.kit.base import Declined, GameCog, Services, on_tap
from cogs.kit.forms import read_form
from cogs.setup import panel
from storage import servers

_Listed = Annotated[str, Field(pattern=f"^({'|'.join(LISTED)})$")]


class _Pickups(BaseModel):
    ranks: list[Rank]
    suits: list[Suit] = []
    size: tuple[Annotated[int, Field(ge=PICKUP_SIZES[0], le=PICKUP_SIZES[-1])]]


class _Length(BaseModel):
    unit: tuple[Literal["hands", "points"]]
    count: str


class _Name(BaseModel):
    name: str


class HouseRules(GameCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._saving = asyncio.Lock()  # So that a name found free is still free when it is saved.

    @on_tap(InPanel.HOUSE_RULES)
    async def first_page(self, reply: Reply, table_id: int) -> None:
        await self.page(reply, table_id, Page.DRAWING)

    @on_tap(InHouseRules.PAGE)
    async def page(self, reply: Reply, table_id: int, page: Page) -> None:
        async with panel.hosting(self.services, reply, table_id) as table:
            await self._show(reply, table, page)

    @on_tap(InHouseRules.SET)
    async def choose(self, reply: Reply, table_id: int, name: _Listed, value: str) -> None:
        page = OPTIONS[name].page
        await self._edit(reply, table_id, page, lambda it: options.with_options(it, {name: value}))

    @on_tap(InHouseRules.RESET)
    async def reset(self, reply: Reply, table_id: int, page: Page) -> None:
        await self._edit(reply, table_id, page, options.reset)

    @on_tap(InHouseRules.LENGTH)
    async def length(self, reply: Reply, table_id: int, written: str) -> None:
        length = opening.read_length(written)
        await self._edit(reply, table_id, Page.SCORING, lambda it: replace(it, length=length))

    @on_tap(InHouseRules.ASK_LENGTH)
    async def ask_length(self, reply: Reply, table_id: int) -> None:
        rules = await self._rules_of_host(reply, table_id)
        await reply.form(house_rules.length_form(reply.w, table_id, rules))

    @on_tap(InHouseRules.OWN_LENGTH)
    async def own_length(self, reply: Reply, table_id: int) -> None:
        entered = read_form(reply, _Length)
        try:
            length = Length(entered.unit[0], int(entered.count))
        except ValueError:
            raise Declined(
                reply.w.say(
                    "A match lasts 1 to 20 hands, or to between 50 and 1000 points. "
                    "Choose hands or points, and enter just the number."
                )
            ) from None
        await self._edit(reply, table_id, Page.SCORING, lambda it: replace(it, length=length))

    @on_tap(InHouseRules.ASK_PICKUPS)
    async def ask_pickups(self, reply: Reply, table_id: int) -> None:
        rules = await self._rules_of_host(reply, table_id)
        await reply.form(house_rules.pickups_form(reply.w, table_id, rules))

    @on_tap(InHouseRules.ADD_PICKUPS)
    async def add_pickups(self, reply: Reply, table_id: int) -> None:
        entered = read_form(reply, _Pickups)
        added = entered.ranks, entered.suits, entered.size[0]
        await self._edit(reply, table_id, Page.PICKUPS, lambda it: options.add_pickups(it, *added))

    @on_tap(InHouseRules.REMOVE_PICKUP)
    async def remove_pickup(self, reply: Reply, table_id: int, menu: int, face: str) -> None:
        which = None if face == EVERY_PICKUP else face
        await self._edit(reply, table_id, Page.PICKUPS, lambda it: options.remove_pickup(it, which))

    @on_tap(InHouseRules.ASK_NAME)
    async def ask_name(self, reply: Reply, table_id: int, page: Page) -> None:
        await self._rules_of_host(reply, table_id)
        await reply.form(house_rules.name_form(reply.w, table_id, page))

    @on_tap(InHouseRules.SAVE)
    async def save(self, reply: Reply, table_id: int, page: Page) -> None:
        async with panel.hosting(self.services, reply, table_id) as table:
            name = " ".join(tidy(read_form(reply, _Name).name, LONGEST_NAME + 1).split())
            if fault := house_rules.name_fault(reply.w, name):
                raise Declined(fault)
            async with self._saving:
                await self._store(reply, name, table.setup.rules)
            note = reply.w.say(
                "Saved as **{name}**. It is now listed beside the presets.", name=escape(name)
            )
            await self._show(reply, table, page, note)

    async def _store(self, reply: Reply, name: str, rules: Rules) -> None:
        saved = await self.database.read(servers.rule_sets, reply.community)
        taken = any(it.name.casefold() == name.casefold() for it in saved)
        if taken and not reply.interaction.permissions.manage_guild:
            raise Declined(
                reply.w.say(
                    "This server already has rules called **{name}**, and replacing them needs "
                    "**Manage Server**. Choose another name.",
                    name=escape(name),
                )
            )
        written = write_rules(rules)
        if not await self.database.write(servers.save_rule_set, reply.community, name, written):
            raise Declined(
                reply.w.say(
                    "This server has saved {most} rule sets, which is the most it can. Someone "
                    "with **Manage Server** can delete one in `/eights-settings`.",
                    most=servers.MAX_RULE_SETS,
                )
            )

    async def _rules_of_host(self, reply: Reply, table_id: int) -> Rules:
        """For opening a form, which unlike `hosting` leaves no token to send a hand through."""
        table = await self.services.table(reply, table_id)
        lobby.check_host(table, reply.user_id)
        return table.setup.rules

    async def _edit(
        self, reply: Reply, table_id: int, page: Page, edit: Callable[[Rules], Rules]
    ) -> None:
        async with panel.hosting(self.services, reply, table_id) as table:
            note = None
            try:
                table = await self.tables.act(
                    table_id,
                    lobby.set_up,
                    reply.user_id,
                    lambda setup: replace(setup, rules=edit(setup.rules)),
                )
            except RulesError as clash:
                # Told in the panel, whose redrawing also takes the refused choice off its select.
                note = "⚠️ " + house_rules.explain_clash(reply.w, table.setup.rules, clash)
            await self._show(reply, table, page, note)

    async def _show(self, reply: Reply, table: Table, page: Page, note: str | None = None) -> None:
        rules = table.setup.rules
        await panel.show(
            self.services,
            reply,
            table,
            lambda w: house_rules.house_rules_panel(w, table.id, rules, page, note),
        )
