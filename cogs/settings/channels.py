"""Choosing a server's channels, and keeping tables to those chosen for them."""

import discord

from bot.delivery.calls.reply import Reply
from bot.screens.settings.channels import channels_screen, mentions
from bot.screens.settings.server_settings import InSettings
from cogs.kit.base import Declined, GameCog, on_tap
from cogs.settings.server_settings import check_manager
from storage import channels
from storage.channels import Use
from storage.database import Database


class Channels(GameCog):
    @on_tap(InSettings.CHANNELS)
    async def show(self, reply: Reply) -> None:
        check_manager(reply)
        if not reply.has_bot_user:
            raise Declined(reply.w.say("I must be added to this server to use its channels."))
        for_tables = [it.id for it in await _chosen(self.database, reply, Use.TABLES)]
        news = next(iter(await _chosen(self.database, reply, Use.SEASONS)), None)
        may = (
            isinstance(news, discord.TextChannel)
            and news.permissions_for(news.guild.me).send_messages
        )
        for_seasons = news.id if news else None
        await reply.update(lambda w: channels_screen(w, for_tables, for_seasons, may_announce=may))

    @on_tap(InSettings.TABLE_CHANNELS)
    async def choose_for_tables(self, reply: Reply, *channel_ids: int) -> None:
        await self._choose(reply, Use.TABLES, channel_ids)

    @on_tap(InSettings.SEASON_CHANNEL)
    async def choose_for_seasons(self, reply: Reply, channel_id: int | None = None) -> None:
        await self._choose(reply, Use.SEASONS, (channel_id,) if channel_id else ())
        reply.interaction.client.dispatch("season_channel_chosen", reply.interaction.guild)

    async def _choose(self, reply: Reply, use: Use, channel_ids: tuple[int, ...]) -> None:
        check_manager(reply)
        if len(_existing(reply, channel_ids)) < len(channel_ids):
            raise Declined(reply.w.say("That is not one of the choices. Pick from the list."))
        await self.database.write(channels.choose, reply.community, use, channel_ids)
        await self.show(reply)


async def check_tables_allowed(database: Database, reply: Reply) -> None:
    """Raise `Declined`, pointing to the right channels, if the server keeps tables out of here."""
    allowed = await _chosen(database, reply, Use.TABLES)
    here, member = reply.interaction.channel, reply.interaction.user
    channel_id = here.parent_id if isinstance(here, discord.Thread) else reply.channel_id
    if not allowed or any(it.id == channel_id for it in allowed):
        return
    visible = [
        it.id
        for it in allowed
        if isinstance(member, discord.Member) and it.permissions_for(member).view_channel
    ]
    raise Declined(
        reply.w.say(
            "In this server, tables open in {channels}.", channels=mentions(reply.w, visible)
        )
        if visible
        else reply.w.say("In this server, tables open only in channels that you cannot see.")
    )


async def _chosen(database: Database, reply: Reply, use: Use) -> list[discord.abc.GuildChannel]:
    """Deleted channels are left out, so that they cannot keep a server from playing."""
    return _existing(reply, tuple(await database.read(channels.chosen, reply.community, use)))


def _existing(reply: Reply, channel_ids: tuple[int, ...]) -> list[discord.abc.GuildChannel]:
    guild = reply.interaction.guild
    return [*filter(None, map(guild.get_channel, channel_ids))] if guild else []
