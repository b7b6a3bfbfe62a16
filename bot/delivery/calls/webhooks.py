"""Makes the calls that go through tokens, which are nearly all of a move's, with less CPU."""

import asyncio
import logging
from functools import cached_property
from typing import Any
from urllib.parse import urlencode
from weakref import WeakValueDictionary

import aiohttp
import discord
from discord.http import Route
from discord.utils import _parse_ratelimit_header
from discord.webhook.async_ import AsyncWebhookAdapter

from bot.delivery.calls.direct import Direct, Response
from bot.delivery.calls.errors import raise_if_long

log = logging.getLogger(__name__)

UNREAD = "unread"  # As a route's metadata: nobody reads the response.
_AFTER_A_FAULT = 1  # Seconds.


class Webhooks(AsyncWebhookAdapter):
    """Stands in for discord.py's adapter, for the first try of a call that sends plain JSON.

    discord.py's still makes the rest: uploads, deletions, second tries and all through a proxy.
    """

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        # A token's calls keep their order.
        self._turns = WeakValueDictionary[object, asyncio.Lock]()

    @cached_property
    def _direct(self) -> Direct:
        return Direct(Route.BASE)

    async def request(self, route: Route, session: aiohttp.ClientSession, **how: Any) -> Any:  # noqa: ANN401
        async with self._turns.setdefault(route.webhook_token, asyncio.Lock()):
            plain = how.get("payload") and not (how.get("proxy") or how.get("auth_token"))
            if plain and (pool := session.connector):
                path = route.url.removeprefix(Route.BASE)
                if query := how.get("params"):
                    path += f"?{urlencode(query)}"
                response = await self._direct.send(pool, route.method, path, how["payload"])
                if response.status != 429 and response.headers.get("X-RateLimit-Remaining") == "0":
                    await asyncio.sleep(_parse_ratelimit_header(response))
                if response.status < 300:
                    return None if route.metadata == UNREAD else response.read()
                await asyncio.sleep(_time_until_retry(response))
            return await super().request(route, session, **how)


def _time_until_retry(response: Response) -> float:
    """Return how long to wait after a failure, or raise it if waiting would not help."""
    if response.status < 400:
        return 0  # A redirect, which discord.py follows.
    if response.status >= 500:
        return _AFTER_A_FAULT
    body = response.read()
    if response.status == 429:
        raise_if_long(response, body)
        # Without `Via`, a 429 is a ban by Discord's proxy.
        if "Via" in response.headers and isinstance(body, dict):
            log.warning("A token is rate limited for %s s", body["retry_after"])
            return float(body["retry_after"])
    raise (discord.NotFound if response.status == 404 else discord.HTTPException)(response, body)
