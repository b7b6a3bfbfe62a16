"""What each of Discord's errors means for a game, and the two that new wording can cure."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from enum import Enum, auto
from typing import TypeVar

import aiohttp
import discord

from bot.screens.components import Screen
from bot.screens.words import Words

log = logging.getLogger(__name__)

T = TypeVar("T")
Draw = Callable[[Words], Screen]

# discord.py wraps only Discord's own answers, and does not retry a reset connection on Linux.
CALL_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)


class Trouble(Enum):
    PASSING = auto()  # Worth another try, later.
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
    10003: Trouble.CHANNEL_GONE,
    10008: Trouble.MESSAGE_GONE,
    10015: Trouble.DEAD_TOKEN,
    10062: Trouble.TOO_LATE,
    30046: Trouble.MESSAGE_TOO_OLD,  # Comes with status 429.
    40060: Trouble.TOO_LATE,
    50001: Trouble.NO_PERMISSION,
    50013: Trouble.NO_PERMISSION,
    50027: Trouble.DEAD_TOKEN,
    50035: Trouble.INVALID_BODY,
    50083: Trouble.THREAD_ARCHIVED,
    160005: Trouble.THREAD_LOCKED,
    200000: Trouble.AUTOMOD,
}


class Undelivered(Exception):
    """A call to Discord failed. The message is safe to log: a URL could hold a token."""

    def __init__(self, error: Exception) -> None:
        if isinstance(error, discord.HTTPException):
            passing = error.status >= 500 or error.status == 429
            self.trouble = _CODES.get(error.code, Trouble.PASSING if passing else Trouble.REFUSED)
            super().__init__(f"{self.trouble.name}, status {error.status}, code {error.code}")
        else:
            self.trouble = Trouble.PASSING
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
        if failure.trouble is Trouble.INVALID_BODY:
            w = replace(w, emojis={})
        elif failure.trouble is Trouble.AUTOMOD:
            w = replace(w, nameless=True)
        else:
            raise
        log.warning("Discord refused a message (%s), so it is sent more plainly", failure)
    return await call(send(draw(w)))
