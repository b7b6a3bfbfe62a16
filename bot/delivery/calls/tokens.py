"""Interaction tokens, and the messages that they reach.

After a tap on the table, a token's "original response" is the table. So a `Token` does not reach
that. A hand is written only through a `PrivateMessage`, which is made only of a message that
is known to be ephemeral, and a surface holds only `PublicMessage`s.
"""

import asyncio
import math
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.delivery.calls import payloads
from bot.delivery.calls.errors import Undelivered, call
from bot.screens.kit.components import Screen

TOKEN_LIFE = 15 * 60 - 20  # Less a margin for the call itself.
_MOST_FOLLOW_UPS = 5  # Of an app that is installed only to a user.
_FOLLOW_UPS_SPENT = 40094


class Token:
    """Sends new messages for a while, once its interaction has been answered."""

    __slots__ = ("_expires_at", "follow_ups", "locale", "user_id", "webhook")

    def __init__(self, interaction: discord.Interaction, *, capped: bool) -> None:
        self.webhook = interaction.followup  # Far smaller than the interaction, which is let go.
        self._expires_at = asyncio.get_running_loop().time() + TOKEN_LIFE
        self.user_id = interaction.user.id
        self.locale = interaction.locale
        self.follow_ups = _MOST_FOLLOW_UPS if capped else math.inf  # How many are left.

    @property
    def seconds_left(self) -> float:
        return max(self._expires_at - asyncio.get_running_loop().time(), 0)

    async def send(self, screen: Screen) -> "PrivateMessage":
        return PrivateMessage(self, (await self._follow_up(screen, ephemeral=True)).id)

    async def post(self, screen: Screen) -> "PublicMessage":
        sent = await self._follow_up(screen, ephemeral=False)
        return PublicMessage(self, sent.id, hidden=sent.flags.ephemeral)

    async def _follow_up(self, screen: Screen, *, ephemeral: bool) -> discord.WebhookMessage:
        self.follow_ups = max(self.follow_ups - 1, 0)
        try:
            return await self.webhook.send(**payloads.new(screen), ephemeral=ephemeral, wait=True)
        except discord.HTTPException as error:
            if error.code == _FOLLOW_UPS_SPENT:
                self.follow_ups = 0
            elif Undelivered.of(error).about_contents:
                self.follow_ups += 1  # Nothing was posted, and a plainer form comes next.
            raise


@dataclass(frozen=True, slots=True)
class _Message:
    token: Token
    id: int
    # Unless it is a follow-up: the interaction that it answered, or that tapped it.
    original_of: discord.Interaction | None = None

    async def edit(self, screen: Screen) -> None:
        if self.original_of:
            await self.original_of.edit_original_response(**payloads.edit(screen))
        else:
            await self.token.webhook.edit_message(self.id, **payloads.edit(screen))

    async def delete(self) -> None:
        if self.original_of:
            await self.original_of.delete_original_response()
        else:
            await self.token.webhook.delete_message(self.id)

    async def discard(self) -> None:
        """Delete it if that works at the first try."""
        with suppress(Undelivered):
            await call(self.delete())


@dataclass(frozen=True, slots=True)
class PrivateMessage(_Message):
    """An ephemeral message, and the token that can still reach it."""


@dataclass(frozen=True, slots=True)
class PublicMessage(_Message):
    """A message that is meant for everyone, and the token that can still reach it."""

    hidden: bool = False  # Discord made it ephemeral all the same.
