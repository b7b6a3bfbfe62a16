"""`/rules` and `/help`."""

import asyncio
from dataclasses import replace
from functools import cache

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.engine.rules import Rules
from bot.screens.help.guide import Lessons, help_screen
from bot.screens.help.rulebook import rules_screen
from bot.screens.kit.components import Attachment
from bot.screens.kit.words import gettext_noop
from bot.screens.pictures import art
from bot.tables import opening
from cogs.kit.base import GameCog
from cogs.kit.rate_limits import Resource
from cogs.setup.suggestions import rules_meant, suggest_rules
from storage import people, servers


@cache
def _lessons() -> Lessons:
    return Lessons(
        Attachment("following.png", art.following()), Attachment("naming.png", art.naming())
    )


class Guide(GameCog):
    @app_commands.command(
        name="rules", description=gettext_noop("Show this table's rules, or a preset's")
    )
    @app_commands.describe(
        rules=gettext_noop("classic, action, party, family, or a set that this server has saved")
    )
    async def show_rules(
        self, interaction: discord.Interaction, rules: app_commands.Range[str, 1, 40] | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            meant, seats = await self._meant(reply, rules and rules_meant(reply.w, rules))
            await reply.private(lambda w: rules_screen(w, meant, seats))

    @show_rules.autocomplete("rules")
    async def suggest_rules(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest_rules(self.services, interaction, typed)

    @app_commands.command(description=gettext_noop("Learn Crazy Eights in a minute"))
    async def help(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            preferences = await self.database.read(people.preferences, reply.user_id)
            reply.w = replace(reply.w, words_only=preferences.words_only)
            pictured = interaction.app_permissions.attach_files and not preferences.words_only
            lessons = await self._pictures(reply) if pictured else None
            await reply.private(lambda w: help_screen(w, lessons))

    async def _pictures(self, reply: Reply) -> Lessons:
        """Requests take turns, so that only the first draws and the rest find the cache filled."""
        async with self.costly(reply.user_id, Resource.PAINTER):
            return await asyncio.to_thread(_lessons)

    async def _meant(self, reply: Reply, name: str | None) -> tuple[Rules, int | None]:
        """Return the rules asked for, and the number of seats if a match is being played."""
        if name:
            return await opening.rules_named(self.database, reply.community, name), None
        if table := await self.tables.in_channel(reply.channel_id):
            return table.setup.rules, len(table.seats) if table.match else None
        settings = await self.database.read(servers.settings, reply.community)
        return opening.default_setup(settings).rules, None
