"""The bot's ordinary messages in a table's channel, within the bot-wide rate."""

from contextlib import suppress

import discord

from bot.delivery import payloads
from bot.delivery.errors import Draw, ErrorKind, Undelivered, call, deliver
from bot.delivery.pacing import Pace
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words

_Chat = discord.TextChannel | discord.Thread | discord.VoiceChannel


class Channel:
    """Screens are drawn only when their turn to be sent has come, so they are the newest."""

    def __init__(
        self, client: discord.Client, pace: Pace, guild_id: int, channel_id: int, words: Words
    ) -> None:
        guild = client.get_guild(guild_id)
        known = guild.get_channel_or_thread(channel_id) if guild else None
        # An archived thread is not in the cache, nor is anything just after a start.
        self._channel = (
            known if isinstance(known, _Chat) else client.get_partial_messageable(channel_id)
        )
        self._pace = pace
        self.w = words

    async def send(self, draw: Draw, nonce: str) -> int:
        """Return the message's id. For a few minutes, Discord posts a nonce only once."""

        async def post(screen: Screen) -> discord.Message:
            message: discord.Message = await self._channel.send(
                screen.content,  # type: ignore[call-overload]  # Plain text comes with plain rows.
                nonce=nonce,
                **payloads.new(screen),
            )
            return message

        async with self._pace.calling("POST", self._channel.id):
            return (await deliver(self.w, draw, post)).id

    async def edit(self, message_id: int, draw: Draw) -> None:
        message = self._channel.get_partial_message(message_id)
        async with self._pace.calling("PATCH", self._channel.id):
            await deliver(self.w, draw, lambda screen: message.edit(**payloads.edit(screen)))

    async def delete(self, message_id: int) -> None:
        """Raises `Undelivered` only if it is worth trying again."""
        try:
            async with self._pace.calling("DELETE", self._channel.id):
                await call(self._channel.get_partial_message(message_id).delete())
        except Undelivered as failure:
            if failure.kind is ErrorKind.TEMPORARY:
                raise

    async def discard(self, message_id: int) -> None:
        """Delete a message if that works at the first try."""
        with suppress(Undelivered):
            await self.delete(message_id)
