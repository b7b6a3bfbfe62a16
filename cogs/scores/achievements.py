"""`/achievements`."""

import discord
from discord import app_commands

from bot.delivery.calls.errors import Draw
from bot.delivery.calls.reply import Reply
from bot.scoring.results import Occupant
from bot.screens.kit.languages import gettext_noop
from bot.screens.scores.achievements import Collected, Group, InAchievements, achievements_screen
from cogs.kit.base import Declined, GameCog, on_tap
from cogs.kit.double_taps import read_only
from cogs.scores.leaderboard import check_not_hidden
from storage import names, people
from storage.scores import achievements


class Achievements(GameCog):
    @app_commands.command(
        name="achievements", description=gettext_noop("What a player has earned here")
    )
    @app_commands.describe(player=gettext_noop("Whose stats (default: mine)"))
    async def show(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            await self.open_list(reply, player.id if player else 0)

    @on_tap(InAchievements.OPEN)
    @read_only
    async def open_list(self, reply: Reply, user_id: int = 0) -> None:
        await reply.private(await self._list(reply, user_id or reply.user_id, Group.GOALS))

    @on_tap(InAchievements.GROUP)
    @read_only
    async def pick_group(self, reply: Reply, user_id: int, group: Group) -> None:
        await reply.update(await self._list(reply, user_id, group))

    async def _list(self, reply: Reply, user_id: int, group: Group) -> Draw:
        read = self.database.read
        async with self.costly(reply.user_id):
            await check_not_hidden(self, reply, user_id)
            name = await read(names.get, reply.community, user_id)
            if user_id == reply.user_id:
                name = reply.interaction.user.display_name
            if name is None:
                raise Declined(reply.w.say("That player has no scores here yet."))
            progress = await read(achievements.progress, reply.community, user_id)
            for add_on in self.services.add_ons:
                progress |= await add_on.progress(user_id)
            collected = Collected(
                Occupant(name, user_id, None),
                progress,
                hidden=(await read(people.preferences, user_id)).hidden,
                has_backlog=await read(achievements.has_backlog, reply.community),
            )
        return lambda w: achievements_screen(w, user_id, collected, group)
