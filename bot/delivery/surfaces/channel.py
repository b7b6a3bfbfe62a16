"""The channel surface: ordinary messages, sent with the bot's token within its rate limits.

Calls through players' tokens are exempt from the bot-wide limit, so those come first.
"""

from contextlib import suppress

import discord

from bot.community import Community
from bot.delivery.calls import payloads
from bot.delivery.calls.drawing import deliver
from bot.delivery.calls.errors import Draw, Undelivered, call, raising_only_temporary
from bot.delivery.calls.throttle import Throttle
from bot.delivery.surfaces.surface import Surface
from bot.delivery.surfaces.token_pool import TokenPool
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words

_Chat = discord.TextChannel | discord.Thread | discord.VoiceChannel
_LONGEST_NONCE = 25  # Each begins with an id, which can spare its first digits.


def thread_parent(channel: object) -> discord.TextChannel | None:
    """Return the channel in which to open a thread from here, if it can have public ones."""
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent if isinstance(parent, discord.TextChannel) and not parent.is_news() else None


class ChannelSurface(Surface):
    def __init__(
        self,
        client: discord.Client,
        throttle: Throttle,
        community: Community,
        channel_id: int,
        words: Words,
        tokens: TokenPool,
    ) -> None:
        guild = client.get_guild(community)
        known = guild.get_channel_or_thread(channel_id) if guild else None
        # An archived thread is not in the cache, nor is anything just after a start.
        self._channel = (
            known if isinstance(known, _Chat) else client.get_partial_messageable(channel_id)
        )
        self._throttle = throttle
        self._tokens = tokens
        self.w = words

    def should_repost(self, message_id: int) -> bool:
        tokens = self._tokens
        return self._throttle.behind and not tokens.seconds_left(message_id) and tokens.shows_all

    async def post_table(self, draw: Draw, nonce: str, replaces: int | None) -> int:
        """A busy bot posts a follow-up, since that token can then edit it.

        A quiet bot does not: a follow-up has no nonce, and is shown as a reply to a hand.
        """
        if self._throttle.busy or self._throttle.behind:
            posted = []
            with raising_only_temporary():
                posted = await self._tokens.post(self.w, draw, skip_hidden=True)
            for message in posted:
                if not message.hidden:
                    return message.id
                await self.discard(message.id)
        return await self.post(draw, nonce)

    async def post(self, draw: Draw, nonce: str) -> int:
        async def send(screen: Screen) -> int:
            sent = await self._channel.send(**payloads.new(screen), nonce=nonce[-_LONGEST_NONCE:])
            return sent.id

        async with self._throttle.calling("POST", self._channel.id):
            return await deliver(self.w, draw, send)

    async def edit(self, message_id: int, draw: Draw) -> None:
        with suppress(Undelivered):
            await self._tokens.edit(message_id, self.w, draw)
            return
        message = self._channel.get_partial_message(message_id)
        async with self._throttle.calling("PATCH", self._channel.id):
            await deliver(self.w, draw, lambda screen: message.edit(**payloads.edit(screen)))

    async def delete(self, message_id: int) -> None:
        with suppress(Undelivered):
            await self._tokens.delete(message_id)
            return
        with raising_only_temporary():
            async with self._throttle.calling("DELETE", self._channel.id):
                await call(self._channel.get_partial_message(message_id).delete())
