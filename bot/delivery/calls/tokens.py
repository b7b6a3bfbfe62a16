"""Interaction tokens, and the messages that they reach.

After a tap on the table, a token's "original response" is the table. So a `Token` cannot edit
anything. A hand is written only through a `PrivateMessage`, which is made only of a message that
is known to be ephemeral, and a surface holds only `PublicMessage`s.
"""

import asyncio
import math
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import discord
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context

from bot.delivery.calls import payloads
from bot.delivery.calls.webhooks import UNREAD
from bot.screens.kit.components import Screen

TOKEN_LIFE = 15 * 60 - 20  # Less a margin for the call itself.
_MOST_FOLLOW_UPS = 5  # Of an app that is installed only to a user.
_FOLLOW_UPS_SPENT = 40094
_FOLLOW_UP = {"wait": 1, "with_components": 1}
_UPDATE_MESSAGE = discord.InteractionResponseType.message_update.value


class Token:
    """Sends new messages for a while, once its interaction has been answered."""

    __slots__ = ("_expires_at", "_secret", "_session", "_state", "follow_ups", "locale", "user_id")

    def __init__(self, interaction: discord.Interaction, *, capped: bool) -> None:
        # The interaction itself is not kept, as the token outlives the tap by minutes.
        self._secret = quote(interaction.token, safe="")
        self._state, self._session = interaction._state, interaction._session
        self._expires_at = asyncio.get_running_loop().time() + TOKEN_LIFE
        self.user_id = interaction.user.id
        self.locale = interaction.locale
        self.follow_ups = _MOST_FOLLOW_UPS if capped else math.inf  # How many are left.

    @property
    def seconds_left(self) -> float:
        return max(self._expires_at - asyncio.get_running_loop().time(), 0)

    async def send(self, screen: Screen) -> "PrivateMessage":
        sent = await self._follow_up(screen, ephemeral=True)
        return PrivateMessage(self, int(sent["id"]), original=False)

    async def post(self, screen: Screen) -> "PublicMessage":
        sent = await self._follow_up(screen, ephemeral=False)
        hidden = bool(sent.get("flags", 0) & payloads.EPHEMERAL)
        return PublicMessage(self, int(sent["id"]), original=False, hidden=hidden)

    async def _follow_up(self, screen: Screen, *, ephemeral: bool) -> dict[str, Any]:
        self.follow_ups = max(self.follow_ups - 1, 0)
        try:
            with payloads.new_request(screen, ephemeral=ephemeral) as body:
                sent: dict[str, Any] = await self._request(
                    "POST", self._webhook, None, params=_FOLLOW_UP, **body._asdict()
                )
        except discord.HTTPException as error:
            if error.code == _FOLLOW_UPS_SPENT:
                self.follow_ups = 0
            raise
        return sent

    @property
    def _webhook(self) -> str:
        return f"/webhooks/{self._state.application_id}/{self._secret}"

    def _request(
        self,
        method: str,
        path: str,
        metadata: str | None = UNREAD,
        **body: Any,  # noqa: ANN401
    ) -> Awaitable[Any]:
        """`Webhook` cannot address `@original`, and would parse a response that nobody reads."""
        state, route = self._state, Route(method, path, metadata=metadata)
        route.webhook_id, route.webhook_token = state.application_id, self._secret
        return async_context.get().request(route, self._session, proxy=state.http.proxy, **body)


@dataclass(frozen=True, slots=True)
class _Message:
    token: Token
    id: int
    original: bool  # The interaction's own response, or the message that was tapped.

    async def edit(self, screen: Screen) -> None:
        if not screen.attachments:
            await self.token._request("PATCH", self._path, payload=payloads.edit_body(screen))
            return
        with handle_message_parameters(**payloads.edit(screen)) as body:
            await self.token._request("PATCH", self._path, **body._asdict())

    async def delete(self) -> None:
        await self.token._request("DELETE", self._path)

    @property
    def _path(self) -> str:
        message = "@original" if self.original else self.id
        return f"{self.token._webhook}/messages/{message}"


@dataclass(frozen=True, slots=True)
class PrivateMessage(_Message):
    """An ephemeral message, and the token that can still reach it."""

    async def edit_as_answer(self, interaction_id: int, screen: Screen) -> None:
        """Answer a tap on this message by replacing it. The screen cannot carry a file."""
        answer = {"type": _UPDATE_MESSAGE, "data": payloads.edit_body(screen)}
        path = f"/interactions/{interaction_id}/{self.token._secret}/callback"
        await self.token._request("POST", path, payload=answer)


@dataclass(frozen=True, slots=True)
class PublicMessage(_Message):
    """A message that is meant for everyone, and the token that can still reach it."""

    hidden: bool = False  # Discord made it ephemeral all the same.
