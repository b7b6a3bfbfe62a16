"""`/preferences`."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.screens.preferences import Prefers, preferences_screen
from bot.screens.words import later
from bot.tables import seating
from cogs.base import GameCog, Services, on_tap
from storage import people


class Preferences(GameCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._saving = asyncio.Lock()  # So that two quick taps both take effect.

    @app_commands.command(description=later("Choose turn pings, and words instead of pictures"))
    async def preferences(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await _show(reply, await self.database.read(people.preferences, reply.user_id))

    @on_tap(Prefers.PINGS)
    async def pings(self, reply: Reply, on: bool) -> None:
        await self._change(reply, pings=on)

    @on_tap(Prefers.WORDS_ONLY)
    async def words_only(self, reply: Reply, on: bool) -> None:
        await self._change(reply, words_only=on)

    async def _change(self, reply: Reply, **changes: bool) -> None:
        user_id = reply.user_id
        async with self._saving:
            wishes = replace(await self.database.read(people.preferences, user_id), **changes)
            await self.database.write(people.save_preferences, user_id, wishes)
            await self.tables.change_all_of(
                user_id, seating.prefer, user_id, pings=wishes.pings, words_only=wishes.words_only
            )
        await _show(reply, wishes)


async def _show(reply: Reply, wishes: people.Preferences) -> None:
    await reply.update(
        lambda w: preferences_screen(w, pings=wishes.pings, words_only=wishes.words_only)
    )
