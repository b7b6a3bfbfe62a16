"""`/eights-moderate`. Each command opens what the `Moderate` button's tools do."""

import re
from datetime import datetime

import discord
from discord import app_commands

from bot.delivery.calls.reply import Reply
from bot.moderation.screens.tools import EVERYONE
from bot.screens.kit.languages import gettext_noop
from cogs.kit.access import server_only
from cogs.kit.base import Declined, GameCog, Services
from cogs.moderation.access import moderator
from cogs.moderation.players import Players
from cogs.moderation.records import Records
from cogs.moderation.repairs import Repairs

_WHO = gettext_noop("Which player")


class ModerationCommands(GameCog):
    moderate = server_only(
        app_commands.Group(
            name="eights-moderate",
            description=gettext_noop("Ban players, and repair this server's scores"),
            default_permissions=discord.Permissions(manage_messages=True),
        )
    )

    def __init__(
        self, services: Services, players: Players, repairs: Repairs, records: Records
    ) -> None:
        super().__init__(services)
        self._players, self._repairs, self._records = players, repairs, records

    @moderate.command(description=gettext_noop("Stop someone from playing in this server"))
    @app_commands.describe(player=_WHO)
    async def ban(self, interaction: discord.Interaction, player: discord.User) -> None:
        async with self.answering(interaction) as reply:
            await self._players.ask_ban(reply, player.id)

    @moderate.command(description=gettext_noop("Let someone play in this server again"))
    @app_commands.describe(player=_WHO)
    async def unban(self, interaction: discord.Interaction, player: discord.User) -> None:
        async with self.answering(interaction) as reply:
            await self._players.unban(reply, player.id)

    @moderate.command(description=gettext_noop("Take back a match, or a player's matches"))
    @app_commands.describe(
        player=gettext_noop("Whose matches (default: pick one match from a list)"),
        since=gettext_noop("The first day, such as 2026-03-18 (default: all time)"),
    )
    async def void(
        self,
        interaction: discord.Interaction,
        player: discord.User | None = None,
        since: app_commands.Range[str, 1, 40] | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            moderator(self, reply)
            if player:
                await self._repairs.ask_void(reply, player.id, _start(reply, since) if since else 0)
            elif since:
                raise Declined(reply.w.say("Give a player too, or leave the date out."))
            else:
                await self._repairs.list_matches(reply, 0)

    @moderate.command(description=gettext_noop("Start ratings and leaderboards afresh"))
    @app_commands.describe(player=gettext_noop("Whose scores (default: everyone's)"))
    async def reset(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            await self._repairs.ask_reset(reply, player.id if player else EVERYONE)

    @moderate.command(description=gettext_noop("Get the standings and the matches as CSV files"))
    async def export(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self._records.export(reply)

    @moderate.command(description=gettext_noop("See what moderators did, or undo it"))
    async def log(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self._records.show_log(reply, 0)


def _start(reply: Reply, day: str) -> int:
    """Only the year can come first, since 3/4 is a different day in different countries."""
    try:
        typed = datetime.strptime("-".join(re.findall(r"[^\s./-]+", day)) + "Z", "%Y-%m-%d%z")
    except ValueError:
        raise Declined(
            reply.w.say("Write the date as year-month-day, such as 2026-03-18.")
        ) from None
    return max(int(typed.timestamp()), 0)
