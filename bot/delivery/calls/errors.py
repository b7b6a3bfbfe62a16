"""Sorts Discord's errors into kinds, and sends a refused screen again in a plainer form."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum, auto
from typing import TypeVar

import aiohttp
import discord

from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words

log = logging.getLogger(__name__)

T = TypeVar("T")
Draw = Callable[[Words], Screen]

# discord.py wraps only Discord's own answers, and does not retry a reset connection on Linux.
CALL_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
_LONGEST_SLEEP = 6  # Seconds. A channel's ordinary limit passes within five.
_ROUTES_OF_PLAY = {"channels", "interactions", "webhooks"}


class ErrorKind(Enum):
    TEMPORARY = auto()  # Worth another try, later.
    RATE_LIMITED = auto()  # For longer than a table can wait.
    TOO_LATE = auto()
    DEAD_TOKEN = auto()
    NEEDS_A_TAP = auto()  # No token has a follow-up left.
    HIDDEN = auto()  # Discord makes every message here ephemeral.
    MESSAGE_GONE = auto()
    MESSAGE_TOO_OLD = auto()
    THREAD_ARCHIVED = auto()
    THREAD_LOCKED = auto()
    NO_PERMISSION = auto()
    CHANNEL_GONE = auto()
    INVALID_BODY = auto()
    AUTOMOD = auto()
    REFUSED = auto()  # Anything else. Never retried: too many refusals get an address banned.


_CODES = {
    10003: ErrorKind.CHANNEL_GONE,
    10008: ErrorKind.MESSAGE_GONE,
    10015: ErrorKind.DEAD_TOKEN,
    10062: ErrorKind.TOO_LATE,
    30046: ErrorKind.MESSAGE_TOO_OLD,  # Comes with status 429.
    40003: ErrorKind.RATE_LIMITED,  # In opening DMs.
    40060: ErrorKind.TOO_LATE,
    40094: ErrorKind.NEEDS_A_TAP,
    50001: ErrorKind.NO_PERMISSION,
    50013: ErrorKind.NO_PERMISSION,
    50027: ErrorKind.DEAD_TOKEN,
    50035: ErrorKind.INVALID_BODY,
    50083: ErrorKind.THREAD_ARCHIVED,
    160005: ErrorKind.THREAD_LOCKED,
    200000: ErrorKind.AUTOMOD,
    200001: ErrorKind.AUTOMOD,  # Of a thread's name.
}


def raise_if_long(response: aiohttp.ClientResponse, body: object) -> None:
    """Raise a 429 that a table cannot wait for. A global one stops every call, so it is waited."""
    if isinstance(body, dict) and not body.get("global"):
        code, seconds = body.get("code", 0), body.get("retry_after", 0)
        if code in _CODES:
            raise discord.HTTPException(response, body)
        if seconds > _LONGEST_SLEEP:
            raise Undelivered(ErrorKind.RATE_LIMITED, f"for {seconds} s", seconds)


async def _check_rate_limit(response: aiohttp.ClientResponse) -> None:
    if response.status == 429 and not _ROUTES_OF_PLAY.isdisjoint(response.url.parts):
        is_json = response.content_type == "application/json"
        raise_if_long(response, await response.json() if is_json else None)


def raising_long_rate_limits() -> aiohttp.TraceConfig:
    """Return an `http_trace` that raises a long 429 before discord.py can sleep through it.

    Its own `max_ratelimit_timeout` will not do: that is 30 seconds at least, drops the error code,
    and does not cover interactions.
    """
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(lambda _session, _context, end: _check_rate_limit(end.response))
    return trace


class Undelivered(Exception):
    """A call to Discord failed. The message is safe to log: a URL could hold a token."""

    def __init__(self, kind: ErrorKind, detail: str, retry_after: float = 0) -> None:
        super().__init__(f"{kind.name}, {detail}")
        self.kind = kind
        self.retry_after = retry_after

    @property
    def will_pass(self) -> bool:
        """Whether the same call may work later."""
        return self.kind in (ErrorKind.TEMPORARY, ErrorKind.RATE_LIMITED)

    @classmethod
    def of(cls, error: Exception) -> "Undelivered":
        if not isinstance(error, discord.HTTPException):
            return cls(ErrorKind.TEMPORARY, type(error).__name__)
        temporary = error.status >= 500 or error.status == 429
        kind = _CODES.get(error.code, ErrorKind.TEMPORARY if temporary else ErrorKind.REFUSED)
        return cls(kind, f"status {error.status}, code {error.code}")


@contextmanager
def raising_only_temporary() -> Iterator[None]:
    """Go on after a failure that another try would not mend."""
    try:
        yield
    except Undelivered as failure:
        if failure.kind is ErrorKind.TEMPORARY:
            raise


async def call(request: Awaitable[T]) -> T:
    """Make a call to Discord. Raises `Undelivered`."""
    try:
        return await request
    except CALL_ERRORS as error:
        raise Undelivered.of(error) from None


async def deliver(w: Words, draw: Draw, send: Callable[[Screen], Awaitable[T]]) -> T:
    """Send a screen; if it is refused, once in words or without names. Raises `Undelivered`."""
    try:
        return await call(send(draw(w)))
    except Undelivered as failure:
        if failure.kind is ErrorKind.INVALID_BODY:
            w = replace(w, emojis={})
        elif failure.kind is ErrorKind.AUTOMOD:
            w = replace(w, nameless=True)
        else:
            raise
        log.warning("Discord refused a message (%s), so it is sent more plainly", failure)
    return await call(send(draw(w)))
