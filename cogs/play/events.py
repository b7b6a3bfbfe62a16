"""What happens in servers: chat, deletions, and the bot being added or removed."""

from collections.abc import Collection
from contextlib import suppress

import discord

from bot.community import Community, is_server
from bot.delivery.calls.errors import Undelivered
from bot.screens.kit.components import Screen
from bot.tables.refusals import Refused
from bot.tables.state.end import Ending
from bot.tables.steps import stops
from cogs.kit.base import GameCog, Services
from cogs.play.retention import Retention
from storage import servers

_POINTER_EVERY = 10  # Seconds, in any one channel.


class Events(GameCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._context = services.delivery.context
        self._client = self._context.client
        self._pointed: dict[int, float] = {}
        self._retention = Retention(self._context)
        self.tables.listeners.append(self._retention)

    async def cog_unload(self) -> None:
        self.tables.listeners.remove(self._retention)
        self._retention.stop()

    @GameCog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild is None or message.flags.ephemeral:
            return
        self.delivery.saw_message(message.channel.id, message.id)
        # A reply to the table mentions the bot too, but not in its text.
        me = self._client.user
        if me and not message.author.bot and me.id in message.raw_mentions:
            await self._point_to_help(message, message.guild)

    @GameCog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._deleted(event.channel_id, [event.message_id])

    @GameCog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._deleted(event.channel_id, event.message_ids)

    @GameCog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = {thread.id for thread in channel.guild.threads if thread.parent_id == channel.id}
        await self._close_tables(Community(channel.guild.id), {channel.id, *threads})

    @GameCog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_tables(Community(event.guild_id), {event.thread_id})

    @GameCog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.database.write(servers.returned, Community(guild.id))

    @GameCog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close_tables(Community(guild.id))
        await self.database.write(servers.removed, Community(guild.id), self.tables.clock())
        await self._retention.purge()

    @GameCog.listener()
    async def on_ready(self) -> None:
        """Catch up with the servers that removed the bot while it was not listening."""
        present, shards = {guild.id for guild in self._client.guilds}, self.database.shards
        gone = await self.database.write(servers.reconcile, present, self.tables.clock(), shards)
        for community in filter(is_server, gone):
            await self._close_tables(community)
        await self._retention.purge()

    async def _point_to_help(self, message: discord.Message, guild: discord.Guild) -> None:
        now = self.tables.clock()
        self._pointed = {key: at for key, at in self._pointed.items() if now - at < _POINTER_EVERY}
        if message.channel.id in self._pointed:
            return
        self._pointed[message.channel.id] = now
        if not _may_post(message, guild):
            return
        settings = await self.database.read(servers.settings, Community(guild.id))
        locale = settings.language or guild.preferred_locale
        channel = self._context.channel(Community(guild.id), message.channel.id, locale)
        pointer = channel.w.say(
            "`/help` shows how to play Crazy Eights, and `/eights play` opens a table."
        )
        with suppress(Undelivered):
            await channel.post(lambda w: Screen(content=pointer), f"{message.id:x}h")

    async def _deleted(self, channel_id: int, message_ids: Collection[int]) -> None:
        if table := await self.tables.in_channel(channel_id):
            for message_id in message_ids:
                self.delivery.saw_deletion(table, message_id)

    async def _close_tables(
        self, community: Community, channel_ids: set[int] | None = None
    ) -> None:
        """Close those of these channels, or else all that need the bot's user."""
        for table in await self.tables.in_community(community):
            needs_bot = table.origin.has_bot_user and not table.mode.private
            if table.channel_id in channel_ids if channel_ids else needs_bot:
                with suppress(Refused):
                    await self.tables.change(table.id, stops.close, Ending.GONE)


def _may_post(message: discord.Message, guild: discord.Guild) -> bool:
    """Ask first, or anybody could run up the count of refusals that gets an address banned."""
    try:
        allowed = message.channel.permissions_for(guild.me)
    except discord.ClientException:
        return False
    in_thread = isinstance(message.channel, discord.Thread)
    return allowed.send_messages_in_threads if in_thread else allowed.send_messages
