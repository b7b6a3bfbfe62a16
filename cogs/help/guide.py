"""`/rules` and `/help`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import discord
from discord import app_commands

from bot.delivery.calls.errors import Draw
from bot.delivery.calls.reply import Reply
from bot.delivery.painter import paint
from bot.engine.presets import Preset
from bot.engine.rules import Rules
from bot.screens.help import card_roles
from bot.screens.help.guide import InHelp, examples_hold, help_screen
from bot.screens.help.rulebook import rules_screen
from bot.screens.kit.components import Attachment, Screen
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import Words
from bot.screens.pictures.subjects import LESSONS, lesson, which_card_does_what
from bot.tables.opening import rule_sets
from bot.tables.opening.rule_sets import RuleSet
from cogs.kit.base import GameCog, Services, on_tap
from cogs.kit.double_taps import read_only
from cogs.kit.files import show_illustrated
from cogs.kit.rate_limits import Resource
from cogs.setup.suggestions import RULES_OPTION, RulesName, rules_meant, suggest_rules

T = TypeVar("T")

_MOST_KEPT = 64  # Pictures. Most requests are for one of the presets.


class Guide(GameCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._pictures: dict[object, bytes] = {}  # By what they show.

    @app_commands.command(
        name="rules", description=gettext_noop("Show the rules of this table, or of another game")
    )
    @app_commands.describe(rules=RULES_OPTION)
    async def show_rules(
        self, interaction: discord.Interaction, rules: RulesName | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            name = rules and await rules_meant(self.database, reply, rules)
            meant, seats = await self._meant(reply, name)
            draw = partial(rules_screen, rules=meant.rules, seats=seats, saved_as=meant.name)

            async def illustrate() -> Draw:
                return partial(draw, roles=await self._roles(reply, meant.rules))

            await show_illustrated(self.services, reply, draw, illustrate)

    @app_commands.command(description=gettext_noop("Learn Crazy Eights in a minute"))
    @app_commands.describe(rules=RULES_OPTION)
    async def help(self, interaction: discord.Interaction, rules: RulesName | None = None) -> None:
        async with self.answering(interaction) as reply:
            name = rules and await rules_meant(self.database, reply, rules)
            await self.teach(reply, 0, name or "")

    @on_tap(InHelp.GAME)
    async def another_game(self, reply: Reply, preset: Preset) -> None:
        await self.teach(reply, 0, preset)

    @on_tap(InHelp.PAGE)
    @read_only
    async def teach(self, reply: Reply, page: int, asked_for: str) -> None:
        taught, _ = await self._meant(reply, asked_for)
        ids = self.delivery.context.command_ids

        def draw(
            w: Words, roles: Attachment | None = None, lessons: Sequence[Attachment] = ()
        ) -> Screen:
            ways_in = [add_on.button(w) for add_on in self.services.add_ons]
            return help_screen(w, page, taught, asked_for, ids, ways_in, roles, lessons)

        async def illustrate() -> Draw:
            if not examples_hold(taught.rules):
                return partial(draw, roles=await self._roles(reply, taught.rules))
            drawn = [await self._picture(reply, it, lesson, it) for it in LESSONS]
            return partial(draw, lessons=[*filter(None, drawn)]) if all(drawn) else draw

        if page == 0:
            await show_illustrated(self.services, reply, draw, illustrate)
        else:
            await reply.update(draw)

    @help.autocomplete("rules")
    @show_rules.autocomplete("rules")
    async def suggest_rules(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest_rules(self.services, interaction, typed)

    async def _roles(self, reply: Reply, rules: Rules) -> Attachment | None:
        tiles = card_roles.tiles(reply.w, rules)
        return await self._picture(reply, "cards", which_card_does_what, tiles)

    async def _picture(
        self, reply: Reply, name: str, draw: Callable[[T], bytes], subject: T
    ) -> Attachment | None:
        if (drawn := self._pictures.get(subject)) is None:
            async with self.costly(reply.user_id, Resource.PAINTER):
                # Requests take turns, so an earlier one may have drawn it by now.
                drawn = self._pictures.get(subject) or await paint(draw, subject)
            if drawn is None:
                return None
            self._pictures = dict([*self._pictures.items(), (subject, drawn)][-_MOST_KEPT:])
        return Attachment(f"{name}.png", drawn)

    async def _meant(self, reply: Reply, name: str | None) -> tuple[RuleSet, int | None]:
        """Return the rules asked for, and the number of seats if a match is being played."""
        if name:
            return rule_sets.named(await rule_sets.load(self.database, reply.community), name), None
        table = await self.tables.in_channel(reply.channel_id)
        setup = (
            table.setup if table else await rule_sets.load_default(self.database, reply.community)
        )
        seats = len(table.seats) if table and table.match else None
        return RuleSet(setup.rules, setup.rule_set), seats
