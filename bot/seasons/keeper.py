"""Ends each server's season when the month does, and announces its champions once."""

import asyncio
import logging
from datetime import UTC, datetime
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.background import Background, keep_trying
from bot.community import Community
from bot.delivery import roles
from bot.delivery.add_ons import AddOn
from bot.delivery.calls.errors import ErrorKind, Undelivered, call
from bot.delivery.calls.reply import holds
from bot.delivery.context import Context
from bot.delivery.painter import paint
from bot.engine.cards import Rank
from bot.scoring.champions import Season, end_of_season, last_month
from bot.screens.kit.words import Words
from bot.screens.pictures.subjects import podium
from bot.screens.settings.roles import RoleFault
from bot.seasons import role
from bot.seasons.screens import on_podium, open_id, season_announcement
from storage import people, servers
from storage.scores import season_roles, seasons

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
        self._painting = asyncio.Lock()  # So a match's picture waits behind one of these at most.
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

    async def start_role(self, guild: discord.Guild, locale: str) -> int | RoleFault:
        """Make the role unless it exists, and begin to give it to last month's champions.

        Return its id, or what stands in the way. Raises `Undelivered` and `StorageError`.
        """
        context, community = self._context, Community(guild.id)
        if not guild.me.guild_permissions.manage_roles:
            return RoleFault.MAY_NOT_MANAGE
        async with self._serving.setdefault(guild.id, asyncio.Lock()):
            old = await self._database.read(season_roles.get, community)
            if not (made := old and guild.get_role(old.role_id)):
                name = context.words(locale).say("Champion of the month")
                made = await roles.create(context, guild, name)
                await self._database.write(season_roles.choose, community, made.id)
        self.catch_up(guild)
        return roles.obstacle(guild, made.id, own=True) or made.id

    async def hiding_changed(self, user_id: int) -> None:
        """A hidden champion does not wear the role."""
        if (await self._database.read(people.preferences, user_id)).hidden:
            self._work.start(keep_trying(_WHAT, partial(self.forget, user_id)))
            return
        month = last_month(self._sure_clock.now())
        won = await self._database.read(season_roles.won_by, user_id, month)
        for guild in filter(None, map(self._context.client.get_guild, won)):
            self.catch_up(guild)

    async def forget(self, user_id: int) -> None:
        await role.take_back_all(self._context, user_id)

    async def close_seasons(self, community: Community) -> None:
        """Fix the champions of each month that has surely ended. Raises `StorageError`."""
        turn, now = self._context.tables.chores.turn, self._sure_clock.now()
        for month in await self._database.read(seasons.unclosed, community, now):
            somebody_left = True
            while somebody_left:
                async with turn():
                    leaders = await self._database.read(seasons.leaders, community, month)
                somebody_left = await self._context.takes_off(community, leaders, patient=True)
            async with turn():
                await self._database.write(seasons.close, community, month)

    async def _every_month(self) -> None:
        while True:
            now = self._sure_clock.now()
            due = await keep_trying(_WHAT, partial(self._database.read, seasons.due, now))
            roles_due = partial(self._database.read, season_roles.due, last_month(now))
            due += await keep_trying(_WHAT, roles_due)
            for guild in filter(None, map(self._context.client.get_guild, dict.fromkeys(due))):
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
            try:
                if due := await self._database.read(seasons.announcement, community, month):
                    await self._announce(guild, due)
            except Undelivered:
                await role.pass_on(self._context, guild, month)  # Neither waits for the other.
                raise
            await role.pass_on(self._context, guild, month)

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
            image = await self._picture(channel, self._context.words(locale), due.season)
            await self._database.write(seasons.trying, community, month, self._clock())
            try:
                await self._context.channel(community, channel.id, locale).post(
                    lambda w: season_announcement(w, due.season, image), f"{guild.id:x}s{month}"
                )
            except Undelivered as failure:
                if failure.kind is not ErrorKind.TEMPORARY:
                    await self._database.write(seasons.trying, community, month, due.tried_at)
                raise
        await self._database.write(seasons.announced, community, month)

    async def _picture(
        self, channel: discord.TextChannel, w: Words, season: Season
    ) -> bytes | None:
        title, placed = on_podium(w, season)
        if not placed or not channel.permissions_for(channel.guild.me).attach_files:
            return None
        async with self._painting:
            return await paint(podium, title, Rank.EIGHT, placed, None)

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
