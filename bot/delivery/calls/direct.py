"""Sends JSON on aiohttp's pooled connections, without the work that its session adds to each call.

aiohttp still connects, writes and parses. Cookies, redirects, traces and proxies are left out.
"""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import aiohttp
from aiohttp.client import DEFAULT_TIMEOUT
from aiohttp.http import HttpProcessingError, StreamWriter
from pydantic_core import to_json
from yarl import URL

from bot.delivery.calls.gateway import read_json

GIVE_UP_AFTER = DEFAULT_TIMEOUT.total  # Seconds, as a session does.
_JSON = "application/json"


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    reason: str
    headers: Mapping[str, str]  # In any letter case.
    body: bytes

    def read(self) -> Any:  # noqa: ANN401
        """Return Discord's JSON, or the text of anything else, such as its proxy's error page."""
        text = self.body.decode(errors="replace")
        is_json = self.headers.get("Content-Type", "").startswith(_JSON)
        return read_json(text) if text and is_json else text


class Direct:
    """Calls one address. A failure raises `aiohttp.ClientError`, `OSError` or `TimeoutError`."""

    def __init__(self, base: str) -> None:
        self._loop = asyncio.get_running_loop()
        self._template = aiohttp.ClientRequest(
            "GET", URL(base), headers={"Content-Type": _JSON}, loop=self._loop
        )
        self._prefix = URL(base).raw_path.rstrip("/")

    async def send(
        self, pool: aiohttp.BaseConnector, method: str, path: str, payload: object
    ) -> Response:
        """`path` is already encoded, and follows the base."""
        body, headers = to_json(payload), self._template.headers.copy()
        headers["Content-Length"] = str(len(body))
        async with asyncio.timeout(GIVE_UP_AFTER):
            connection = await pool.connect(self._template, [], DEFAULT_TIMEOUT)
            try:
                if (protocol := connection.protocol) is None:
                    raise aiohttp.ServerDisconnectedError
                protocol.set_response_params(read_until_eof=True)
                writer = StreamWriter(protocol, self._loop)
                await writer.write_headers(f"{method} {self._prefix}{path} HTTP/1.1", headers)
                await writer.write_eof(body)
                head, content = await protocol.read()
                while head.code < 200:  # The real response follows.
                    head, content = await protocol.read()
                response = Response(head.code, head.reason, head.headers, await content.read())
                connection.release()
                return response
            except HttpProcessingError:
                raise aiohttp.ClientConnectionError("The response is not HTTP") from None
            finally:
                connection.close()  # Unless released, it may hold half a response.
