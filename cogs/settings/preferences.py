"""`/preferences`."""

from functools import partial

import discord
from discord import app_commands

from bot.delivery.calls.reply import Reply
from bot.screens.kit.languages import gettext_noop
from bot.screens.settings.preferences import Prefers, preferences_screen
from bot.tables.steps import personal
from cogs.kit.base import GameCog, on_tap
from storage import people, turn_dms
from storage.turn_dms import TurnDms


class Preferences(GameCog):
    @app_commands.command(
        description=gettext_noop(
            "Choose turn pings, automatic draws, and words instead of pictures"
        )
    )
    async def preferences(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self.home(reply)

    @on_tap(Prefers.HOME)
    async def home(self, reply: Reply) -> None:
        preferences = await self.database.read(people.preferences, reply.user_id)
        dms = await self.database.read(turn_dms.get, reply.user_id)
        add_ons = self.services.add_ons if reply.has_bot_user else []
        on, refused = dms is TurnDms.ON, dms is TurnDms.REFUSED
        draw = partial(preferences_screen, dms=on, dms_refused=refused)
        await reply.update(lambda w: draw(w, preferences, *(it.preference(w) for it in add_ons)))

    @on_tap(Prefers.PINGS)
    async def pings(self, reply: Reply, on: bool) -> None:
        await self._change(reply, pings=on)

    @on_tap(Prefers.WORDS_ONLY)
    async def words_only(self, reply: Reply, on: bool) -> None:
        await self._change(reply, words_only=on)

    @on_tap(Prefers.AUTO_DRAW)
    async def auto_draw(self, reply: Reply, on: bool) -> None:
        await self._change(reply, auto_draw=on)

    @on_tap(Prefers.DMS)
    async def dms(self, reply: Reply, on: bool) -> None:
        await self.database.write(turn_dms.choose, reply.user_id, on=on)
        await self.home(reply)

    async def _change(self, reply: Reply, **changes: bool) -> None:
        user_id = reply.user_id
        await self.database.write(people.change_preferences, user_id, **changes)
        # Two quick taps can reach a table in either order, so go on until it has what is stored.
        applied = None
        while (preferences := await self.database.read(people.preferences, user_id)) != applied:
            applied = preferences
            await self.tables.change_all_of(user_id, personal.prefer, user_id, preferences)
        await self.home(reply)
