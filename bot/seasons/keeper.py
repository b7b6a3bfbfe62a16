"""Ends each server's season when the month does, and announces its champions once."""

import asyncio
import logging
from datetime import UTC, datetime

import discord

from bot.community import Community
from bot.delivery.calls.errors import ErrorKind, Undelivered, call
from bot.delivery.calls.reply import holds
from bot.delivery.context import Context
from bot.scoring.seasons import end_of_season, last_month
from bot.seasons.screens import open_id, season_announcement
from storage import servers
from storage.database import Database
from storage.errors import StorageError
from storage.scores import seasons

log = logging.getLogger(__name__)

RETRY_SECONDS = 60
NONCE_SECONDS = 120  # Discord drops a message that repeats a nonce of "the past few minutes".


async def close_seasons(database: Database, community: Community, now: float) -> None:
    for month in await database.read(seasons.unclosed, community, now):
        await database.write(seasons.close, community, month)


class SeasonKeeper:
    """Serves the servers of this process's shards, so no two processes announce the same one."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._database = context.database
        self._clock = context.tables.clock
        self._lock = asyncio.Lock()
        self._timers: dict[int | None, asyncio.TimerHandle] = {}

    def stop(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def catch_up(self, guild_id: int | None = None) -> None:
        """Do what is due in one server or, now and at the end of every month, in all."""
        if guild_id is None:
            self._later(None, end_of_season(self._clock()) + 1 - self._clock())
        self._context.background.start(self._serve_all(guild_id))

    def _later(self, guild_id: int | None, seconds: float) -> None:
        if earlier := self._timers.get(guild_id):
            earlier.cancel()
        loop = asyncio.get_running_loop()
        self._timers[guild_id] = loop.call_later(seconds, self.catch_up, guild_id)

    async def _serve_all(self, only: int | None) -> None:
        for guild in [it for it in self._context.client.guilds if only in (None, it.id)]:
            try:
                async with self._lock:
                    await self._serve(guild)
            except (StorageError, Undelivered) as error:
                log.warning("Server %s could not end its season: %s", guild.id, error)
                if not isinstance(error, Undelivered) or error.will_pass:
                    self._later(guild.id, RETRY_SECONDS)

    async def _serve(self, guild: discord.Guild) -> None:
        community, now = Community(guild.id), self._clock()
        await close_seasons(self._database, community, now)
        if due := await self._database.read(seasons.announcement, community, last_month(now)):
            await self._announce(guild, due)

    async def _announce(self, guild: discord.Guild, due: seasons.Announcement) -> None:
        channel = guild.get_channel(due.channel_id)
        if not isinstance(channel, discord.TextChannel) or not may_announce_in(channel):
            return  # The server's settings say so.
        community, month = Community(guild.id), due.season.month
        if not await self._may_be_posted(channel, due):
            settings = await self._database.read(servers.settings, community)
            locale = settings.language or guild.preferred_locale
            await self._database.write(seasons.trying, community, month, self._clock())
            try:
                await self._context.channel(community, channel.id, locale).post(
                    lambda w: season_announcement(w, due.season), f"{guild.id:x}s{month}"
                )
            except Undelivered as failure:
                if failure.kind is not ErrorKind.TEMPORARY:
                    await self._database.write(seasons.trying, community, month, due.tried_at)
                raise
        await self._database.write(seasons.announced, community, month)

    async def _may_be_posted(self, channel: discord.TextChannel, due: seasons.Announcement) -> bool:
        """Whether an earlier try got through. If that cannot be known, assume so."""
        if due.tried_at is None:
            return False
        if not channel.permissions_for(channel.guild.me).read_message_history:
            return self._clock() - due.tried_at > NONCE_SECONDS
        since = datetime.fromtimestamp(due.tried_at - NONCE_SECONDS, UTC)

        async def search() -> bool:
            async for it in channel.history(after=since, limit=500):
                if it.author == channel.guild.me and holds(it.components, open_id(due.season)):
                    return True
            return False

        return await call(search())


def may_announce_in(channel: discord.TextChannel) -> bool:
    return channel.permissions_for(channel.guild.me).send_messages
