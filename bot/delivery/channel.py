"""The channel surface: ordinary messages, sent with the bot's token within its rate limits."""

import discord

from bot.community import Community
from bot.delivery import payloads
from bot.delivery.errors import Draw, ErrorKind, Undelivered, call, deliver
from bot.delivery.surface import Surface
from bot.delivery.throttle import Throttle
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words

_Chat = discord.TextChannel | discord.Thread | discord.VoiceChannel


class ChannelSurface(Surface):
    def __init__(
        self,
        client: discord.Client,
        throttle: Throttle,
        community: Community,
        channel_id: int,
        words: Words,
    ) -> None:
        guild = client.get_guild(community)
        known = guild.get_channel_or_thread(channel_id) if guild else None
        # An archived thread is not in the cache, nor is anything just after a start.
        self._channel = (
            known if isinstance(known, _Chat) else client.get_partial_messageable(channel_id)
        )
        self._throttle = throttle
        self.w = words

    async def post(self, draw: Draw, nonce: str) -> int:
        async def send(screen: Screen) -> discord.Message:
            message: discord.Message = await self._channel.send(
                screen.content,  # type: ignore[call-overload]  # Plain text comes with plain rows.
                nonce=nonce,
                **payloads.new(screen),
            )
            return message

        async with self._throttle.calling("POST", self._channel.id):
            return (await deliver(self.w, draw, send)).id

    async def edit(self, message_id: int, draw: Draw) -> None:
        message = self._channel.get_partial_message(message_id)
        async with self._throttle.calling("PATCH", self._channel.id):
            await deliver(self.w, draw, lambda screen: message.edit(**payloads.edit(screen)))

    async def delete(self, message_id: int) -> None:
        try:
            async with self._throttle.calling("DELETE", self._channel.id):
                await call(self._channel.get_partial_message(message_id).delete())
        except Undelivered as failure:
            if failure.kind is ErrorKind.TEMPORARY:
                raise
