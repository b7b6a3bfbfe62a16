"""The home posts of this process's servers: posting one, and telling it when to look again."""

import asyncio
from collections.abc import Collection
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.background import keep_trying
from bot.community import Community
from bot.delivery.add_ons import AddOn
from bot.delivery.calls.throttle import Throttle
from bot.delivery.context import Context
from bot.home.contents import gather
from bot.home.poster import Pace, Poster, digest
from bot.home.screens.post import home_post
from bot.tables.state.table import Phase, Table
from storage import home_posts
from storage.errors import StorageError
from storage.home_posts import HomePost

_WHAT = "A home post"
_EDITS = 1 / 5  # Of DISCORD_CALLS_PER_SECOND, for all home posts together.


class Posts(AddOn):
    def __init__(self, context: Context, calls_per_second: float) -> None:
        self._context = context
        self._database = context.database
        self._pace = Pace(Throttle(calls_per_second * _EDITS))
        self._posters: dict[Community, Poster] = {}
        self._posting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # By server.
        self._loaded = asyncio.Event()

    def start(self) -> None:
        self._pace.waiting.start(self._resume())

    async def close(self) -> None:
        while self._posters:
            self._posters.popitem()[1].close()
        await self._pace.waiting.stop()

    async def post(self, channel: discord.TextChannel, nonce: str) -> int:
        """Post a server's home, delete any earlier one, and return the new message's id.

        Raises `Undelivered` and `StorageError`.
        """
        context, community = self._context, Community(channel.guild.id)
        await self._loaded.wait()
        async with self._posting.setdefault(community, asyncio.Lock()):
            contents = await gather(context, channel)
            surface = context.channel(community, channel.id, contents.w.language)
            message_id = await surface.post(partial(home_post, home=contents.home), nonce)
            post = HomePost(channel.id, message_id, digest(contents.w, contents.home), edited_at=0)
            try:
                await self._database.write(home_posts.put, community, post)
            except StorageError:
                await surface.discard(message_id)
                raise
            old = self._posters.get(community)
            self._keep(community, post).refresh()
        if old:
            old.close()
            there = context.channel(community, old.post.channel_id, contents.w.language)
            await there.discard(old.post.message_id)
        return message_id

    def news(self, community: Community, *, routine: bool = False) -> None:
        if poster := self._posters.get(community):
            (poster.look_in_turn if routine else poster.refresh)()

    def look_soon(self, community: Community) -> None:
        if poster := self._posters.get(community):
            poster.look_soon()

    def changed(self, before: Table | None, after: Table) -> None:
        if before is None or not before.phase is after.phase is Phase.PLAYING:
            self.news(after.community)

    def saw_deletion(self, community: Community, ids: Collection[int]) -> None:
        """Take the ids of deleted messages, or of a deleted channel."""
        poster = self._posters.get(community)
        if poster and (poster.post.message_id in ids or poster.post.channel_id in ids):
            self._drop(poster)

    async def hiding_changed(self, user_id: int) -> None:
        for community in await self._database.read(home_posts.knowing, user_id):
            self.news(community)

    async def forget(self, user_id: int) -> None:
        for community in await self._database.read(home_posts.knowing, user_id):
            self.look_soon(community)

    async def _resume(self) -> None:
        stored = await keep_trying(_WHAT, partial(self._database.read, home_posts.every))
        for community, post in stored.items():
            if self._database.shards.serves(community):
                self._keep(community, post).look_in_turn()
        self._loaded.set()

    def _keep(self, community: Community, post: HomePost) -> Poster:
        self._posters[community] = Poster(self._context, community, post, self._pace, self._drop)
        return self._posters[community]

    def _drop(self, poster: Poster) -> None:
        poster.close()
        if self._posters.get(poster.community) is poster:
            del self._posters[poster.community]
        which = poster.community, poster.post.message_id
        removal = partial(self._database.write, home_posts.remove, *which)
        self._context.background.start(keep_trying(_WHAT, removal))
