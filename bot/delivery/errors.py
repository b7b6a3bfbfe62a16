"""What each of Discord's errors means for a game, and the two that new wording can cure."""

import logging
from collections.abc import Awaitable, Callable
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


class ErrorKind(Enum):
    TEMPORARY = auto()  # Worth another try, later.
    TOO_LATE = auto()
    DEAD_TOKEN = auto()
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
    40060: ErrorKind.TOO_LATE,
    50001: ErrorKind.NO_PERMISSION,
    50013: ErrorKind.NO_PERMISSION,
    50027: ErrorKind.DEAD_TOKEN,
    50035: ErrorKind.INVALID_BODY,
    50083: ErrorKind.THREAD_ARCHIVED,
    160005: ErrorKind.THREAD_LOCKED,
    200000: ErrorKind.AUTOMOD,
}


class Undelivered(Exception):
    """A call to Discord failed. The message is safe to log: a URL could hold a token."""

    def __init__(self, error: Exception) -> None:
        if isinstance(error, discord.HTTPException):
            passing = error.status >= 500 or error.status == 429
            self.kind = _CODES.get(
                error.code, ErrorKind.TEMPORARY if passing else ErrorKind.REFUSED
            )
            super().__init__(f"{self.kind.name}, status {error.status}, code {error.code}")
        else:
            self.kind = ErrorKind.TEMPORARY
            super().__init__(type(error).__name__)


async def call(request: Awaitable[T]) -> T:
    """Make a call to Discord. Raises `Undelivered`."""
    try:
        return await request
    except CALL_ERRORS as error:
        raise Undelivered(error) from None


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
