"""Ends each server's season when the month does, and announces its champions once."""

import asyncio
import logging
from datetime import UTC, datetime
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.background import Background, keep_trying
from bot.community import Community
from bot.delivery.add_ons import AddOn
from bot.delivery.calls.errors import ErrorKind, Undelivered, call
from bot.delivery.calls.reply import holds
from bot.delivery.context import Context
from bot.scoring.champions import end_of_season, last_month
from bot.seasons.screens import open_id, season_announcement
from storage import servers
from storage.scores import seasons

log = logging.getLogger(__name__)

ANNOUNCE_AGAIN = 60  # Seconds after Discord has failed.
NONCE_SECONDS = 120  # Discord drops a message that repeats a nonce of "the past few minutes".
_WHAT = "The end of a season"
_AT_ONCE = 4  # Servers. So no table's call waits behind more announcements than these.


class SeasonKeeper(AddOn):
    """Serves the servers of this process's shards, so no two processes announce the same one."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._database = context.database
        self._clock = context.tables.clock
        self._sure_clock = context.tables.sure_clock
        self._work = Background()
        self._monthly: asyncio.Task[None] | None = None
        self._room = asyncio.Semaphore(_AT_ONCE)
        self._serving: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # By server.

    async def close(self) -> None:
        await self._work.stop()

    def servers_known(self) -> None:
        """Do what is due in every server, now and at the end of each month."""
        if self._monthly:
            self._monthly.cancel()
        self._monthly = self._work.start(self._every_month())

    def catch_up(self, guild: discord.Guild) -> None:
        self._work.start(self._serve(guild))

    async def close_seasons(self, community: Community) -> None:
        """Fix the champions of each month that has surely ended. Raises `StorageError`."""
        for month in await self._database.read(seasons.unclosed, community, self._sure_clock.now()):
            while await self._context.takes_off(
                community,
                await self._database.read(seasons.leaders, community, month),
                patient=True,
            ):
                pass
            async with self._context.tables.chores.turn():
                await self._database.write(seasons.close, community, month)

    async def _every_month(self) -> None:
        while True:
            now = self._sure_clock.now()
            due = await keep_trying(_WHAT, partial(self._database.read, seasons.due, now))
            for guild in filter(None, map(self._context.client.get_guild, due)):
                if self._database.shards.serves(Community(guild.id)):
                    self.catch_up(guild)
            await self._sure_clock.sleep_until(end_of_season(now) + 1)

    async def _serve(self, guild: discord.Guild) -> None:
        while True:
            try:
                return await keep_trying(_WHAT, partial(self._end_month, guild))
            except Undelivered as failure:
                log.warning("Server %s has not heard of its champions: %s", guild.id, failure)
                if not failure.will_pass:
                    return None
            await asyncio.sleep(ANNOUNCE_AGAIN)

    async def _end_month(self, guild: discord.Guild) -> None:
        async with self._serving.setdefault(guild.id, asyncio.Lock()), self._room:
            community, month = Community(guild.id), last_month(self._sure_clock.now())
            await self.close_seasons(community)
            if due := await self._database.read(seasons.announcement, community, month):
                await self._announce(guild, due)

    async def _announce(self, guild: discord.Guild, due: seasons.Announcement) -> None:
        channel = guild.get_channel(due.channel_id)
        if (
            not isinstance(channel, discord.TextChannel)
            or not channel.permissions_for(guild.me).send_messages
        ):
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
