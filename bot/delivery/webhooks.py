"""Makes the calls that go through tokens, which are nearly all of a move's, with less CPU."""

import asyncio
import logging
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import discord
from aiohttp.payload import BytesPayload
from discord.http import Route, json_or_text
from discord.utils import _parse_ratelimit_header
from discord.webhook.async_ import AsyncWebhookAdapter
from pydantic_core import to_json
from yarl import URL

from bot.delivery.errors import raise_long_rate_limit
from bot.delivery.gateway import read_json

log = logging.getLogger(__name__)

UNREAD = "unread"  # As a route's metadata: nobody reads the response.
_JSON = "application/json"
_AFTER_A_FAULT = 1  # Seconds.


class Webhooks(AsyncWebhookAdapter):
    """Stands in for discord.py's adapter, which still makes uploads and second tries.

    It saves by quicker JSON, by not encoding an address twice, and by a session with no trace.
    """

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._session: aiohttp.ClientSession | None = None
        # A token's calls keep their order.
        self._turns = WeakValueDictionary[object, asyncio.Lock]()

    async def request(self, route: Route, session: aiohttp.ClientSession, **how: Any) -> Any:  # noqa: ANN401
        async with self._turns.setdefault(route.webhook_token, asyncio.Lock()):
            if not (how.get("multipart") or how.get("auth_token")):
                response, body = await self._send(route, session, how)
                if response.status != 429 and response.headers.get("X-RateLimit-Remaining") == "0":
                    await asyncio.sleep(_parse_ratelimit_header(response))
                if response.ok:
                    wanted = route.metadata != UNREAD and response.content_type == _JSON
                    return read_json(body.decode()) if wanted and body else None
                await asyncio.sleep(await _time_until_retry(response))
            return await super().request(route, session, **how)

    async def _send(
        self, route: Route, session: aiohttp.ClientSession, how: dict[str, Any]
    ) -> tuple[aiohttp.ClientResponse, bytes]:
        if self._session is None or self._session.connector is not session.connector:
            self._session = aiohttp.ClientSession(
                connector=session.connector,
                connector_owner=False,  # So it ends with discord.py's session.
                cookie_jar=aiohttp.DummyCookieJar(),
            )
        payload = how.get("payload")
        async with self._session.request(
            route.method,
            URL(route.url, encoded=True),
            data=None if payload is None else BytesPayload(to_json(payload), content_type=_JSON),
            params=how.get("params"),
            proxy=how.get("proxy"),
        ) as response:
            return response, await response.read()


async def _time_until_retry(response: aiohttp.ClientResponse) -> float:
    """Return how long to wait after a failure, or raise it if waiting would not help."""
    if response.status >= 500:
        return _AFTER_A_FAULT
    await raise_long_rate_limit(response)
    body = await json_or_text(response)
    # Without `Via`, a 429 is a ban by Discord's proxy.
    if response.status == 429 and "Via" in response.headers and isinstance(body, dict):
        log.warning("A token is rate limited for %s s", body["retry_after"])
        return float(body["retry_after"])
    raise (discord.NotFound if response.status == 404 else discord.HTTPException)(response, body)
