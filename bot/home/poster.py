"""Keeps one server's home post current."""

import asyncio
import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import discord
import orjson

from bot.background import Background
from bot.community import Community
from bot.delivery.calls.errors import ErrorKind, Undelivered
from bot.delivery.calls.throttle import Throttle
from bot.delivery.context import Context
from bot.delivery.updates.updater import Updater
from bot.home.contents import Contents, gather
from bot.home.screens.post import Home, home_post
from bot.screens.kit.words import Words
from storage import home_posts
from storage.home_posts import HomePost

EDIT_EVERY = 60  # Seconds.
_AFTER_TOO_MANY_EDITS = 10 * 60  # Discord limits edits to old messages, and does not say how.
_AT_ONCE = 4
_GONE = (ErrorKind.MESSAGE_GONE, ErrorKind.CHANNEL_GONE)


@dataclass(frozen=True, slots=True)
class Pace:
    """Shared by all posts, since many fall due at once: at midnight, and after a start."""

    edits: Throttle
    due: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_AT_ONCE))
    waiting: Background = field(default_factory=Background)


def digest(w: Words, home: Home) -> str:
    return hashlib.sha256(orjson.dumps(home_post(w, home).components)).hexdigest()[:16]


class Poster(Updater):
    def __init__(
        self,
        context: Context,
        community: Community,
        post: HomePost,
        pace: Pace,
        on_gone: Callable[["Poster"], None],
    ) -> None:
        super().__init__(post.message_id, context)
        self.community = community
        self.post = post
        self._pace = pace
        self._on_gone = on_gone
        self._clock = context.tables.clock
        self._soon: asyncio.TimerHandle | None = None
        self._due: asyncio.TimerHandle | None = None
        self._asked_again = False
        self._queued = False
        self._closed = False

    def look_soon(self) -> None:
        """Look in a minute, and again if asked meanwhile: by then a tap has had its effect."""

        def look() -> None:
            self._soon = None
            self.refresh()
            if self._asked_again:
                self.look_soon()

        self._asked_again = self._soon is not None
        self._soon = self._soon or asyncio.get_running_loop().call_later(EDIT_EVERY, look)

    def look_in_turn(self) -> None:
        """Look behind the other posts that are due, so that news need not wait for them all."""

        async def look() -> None:
            async with self._pace.due:
                self._queued = False
                self.refresh()
                await self.wait(EDIT_EVERY)

        if not (self._closed or self._queued):
            self._queued = True
            self._pace.waiting.start(look())

    def close(self) -> None:
        self._closed = True
        self.cancel_timer()
        for alarm in filter(None, (self._soon, self._due)):
            alarm.cancel()

    async def update(self) -> None:
        context = self._context
        guild = context.client.get_guild(self.community)
        channel = guild.get_channel(self.post.channel_id) if guild else None
        # Each refused call would count towards a ban of the bot's address.
        if (
            self._closed
            or not channel
            or not channel.permissions_for(channel.guild.me).view_channel
        ):
            return
        if 0 <= (age := self._clock() - self.post.edited_at) < EDIT_EVERY:
            self.refresh_in(EDIT_EVERY - age)
            return
        contents = await self._gather(channel)
        if digest(contents.w, contents.home) == self.post.shown:
            return
        leaders = [it.user_id for it in contents.home.leaders]
        if await context.takes_off(self.community, leaders):
            contents = await self._gather(channel)
        await self._pace.edits.wait()
        try:
            await self._edit(contents)
        except Undelivered as failure:
            if failure.kind in _GONE:
                self._on_gone(self)
            elif failure.kind is ErrorKind.MESSAGE_TOO_OLD:
                self.refresh_in(_AFTER_TOO_MANY_EDITS)
            else:
                raise

    async def _gather(self, channel: discord.abc.GuildChannel) -> Contents:
        async with self._context.tables.chores.turn():
            contents = await gather(self._context, channel)
        if self._due:
            self._due.cancel()
        if contents.until:
            wait = max(contents.until - self._clock(), 0) + 1
            self._due = asyncio.get_running_loop().call_later(wait, self.look_in_turn)
        return contents

    async def _edit(self, contents: Contents) -> None:
        await self._note(None)  # After a crash, what it shows is not known.
        surface = self._context.channel(self.community, self.post.channel_id, contents.w.language)
        await surface.edit(self.post.message_id, partial(home_post, home=contents.home))
        await self._note(digest(contents.w, contents.home))

    async def _note(self, shown: str | None) -> None:
        self.post = replace(self.post, shown=shown, edited_at=self._clock())
        await self._context.database.write(home_posts.note_edit, self.community, self.post)
