"""Keeps discord.py from sleeping through a long rate limit, or through Discord's errors."""

import asyncio

import aiohttp
import discord

from bot.delivery.calls.errors import (
    CODES,
    LONGEST_SLEEP,
    MUST_FINISH,
    SERVER_ERROR,
    ErrorKind,
    Undelivered,
)

# For `max_ratelimit_timeout`, and the least that it takes. Without it, discord.py sleeps until a
# limit ends inside the call that used it up, although that call has succeeded. It suits only a
# client that makes each call once: with it, a limit of 50 threads in five minutes allows just one.
LONGEST_REST = 30


def raising_long_waits() -> aiohttp.TraceConfig:
    """Return an `http_trace` that raises a long 429, or a 500, before discord.py sleeps on it.

    `max_ratelimit_timeout` alone will not do: it is too long, drops the error code, and does not
    cover interactions.
    """
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(lambda _session, _context, end: _check(end.response))
    return trace


async def _check(response: aiohttp.ClientResponse) -> None:
    if response.status == SERVER_ERROR and response.method != "GET":  # Logging in may try again.
        raise discord.DiscordServerError(response, await response.text())
    if response.status != 429 or response.content_type != "application/json":
        return
    body = await response.json()
    seconds, everywhere = body.get("retry_after", 0), bool(body.get("global"))
    if body.get("code") in CODES:
        raise discord.HTTPException(response, body)
    if seconds > LONGEST_SLEEP:
        raise Undelivered(
            ErrorKind.RATE_LIMITED, f"for {seconds} s", seconds, everywhere=everywhere
        )
    if everywhere and (task := asyncio.current_task()):
        MUST_FINISH.add(task)
