"""Makes a call to Discord within a time limit, and sorts its errors into kinds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import TypeVar
from weakref import WeakSet

import aiohttp
import discord

from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words

log = logging.getLogger(__name__)

T = TypeVar("T")
Draw = Callable[[Words], Screen]

LONGEST_SLEEP = 6  # Seconds. A channel's ordinary limit passes within five.
PATIENCE = LONGEST_SLEEP + 2  # For a whole call. aiohttp would give a stalled one five minutes.
_MUCH_PATIENCE = 120
_PATIENT_RETRIES = (10, 60, 600)  # Seconds before each.
SERVER_ERROR = 500
# Calls that sleep on a global limit. If one were cancelled, discord.py would never lift the limit.
MUST_FINISH = WeakSet[asyncio.Future[object]]()

# discord.py wraps only Discord's own answers, and does not retry a reset connection on Linux.
_CALL_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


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
    AUTOMOD = auto()  # Or one of Discord's own filters.
    REFUSED = auto()  # Anything else. Never retried: too many refusals get an address banned.


CODES = {
    10003: ErrorKind.CHANNEL_GONE,
    10008: ErrorKind.MESSAGE_GONE,
    10015: ErrorKind.DEAD_TOKEN,
    10062: ErrorKind.TOO_LATE,
    20031: ErrorKind.AUTOMOD,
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
    240000: ErrorKind.AUTOMOD,
}


class Undelivered(Exception):
    """A call to Discord failed. The message is safe to log: a URL could hold a token."""

    def __init__(
        self,
        kind: ErrorKind,
        detail: str,
        retry_after: float = 0,
        *,
        everywhere: bool = False,
        status: int | None = None,
    ) -> None:
        super().__init__(f"{kind.name}, {detail}")
        self.kind = kind
        self.retry_after = retry_after
        self.everywhere = everywhere  # Whether the rate limit is on all channel calls.
        self.status = status

    @property
    def about_contents(self) -> bool:
        """Whether it may work with other words. A Discovery server calls a banned name invalid."""
        return self.kind in (ErrorKind.AUTOMOD, ErrorKind.INVALID_BODY)

    @property
    def will_pass(self) -> bool:
        """Whether the same call may work later."""
        return self.kind in (ErrorKind.TEMPORARY, ErrorKind.RATE_LIMITED)

    @classmethod
    def of(cls, error: Exception) -> "Undelivered":
        if isinstance(error, discord.RateLimited):
            return cls(ErrorKind.RATE_LIMITED, f"for {error.retry_after:.0f} s", error.retry_after)
        if not isinstance(error, discord.HTTPException):
            return cls(ErrorKind.TEMPORARY, type(error).__name__)
        temporary = error.status >= 500 or error.status == 429
        kind = CODES.get(error.code, ErrorKind.TEMPORARY if temporary else ErrorKind.REFUSED)
        return cls(kind, f"status {error.status}, code {error.code}", status=error.status)


@contextmanager
def raising_only_temporary() -> Iterator[None]:
    """Go on after a failure that another try would not mend."""
    try:
        yield
    except Undelivered as failure:
        if failure.kind is ErrorKind.TEMPORARY:
            raise


async def call(request: Awaitable[T], patience: float = PATIENCE) -> T:
    """Make a call to Discord, or give up after so many seconds. Raises `Undelivered`.

    One that is given up is a `TEMPORARY` failure, and may have taken effect. It has a task of its
    own, because discord.py can sleep on a rate limit even while it is being cancelled.
    """
    task = asyncio.ensure_future(request)
    try:
        async with asyncio.timeout(patience):
            return await asyncio.shield(task)
    except _CALL_ERRORS as error:
        raise Undelivered.of(error) from None
    finally:
        if task not in MUST_FINISH:
            task.cancel()


async def call_patiently(request: Callable[[], Awaitable[T]]) -> T:
    """Make a call that nobody waits for: sit out rate limits, and try again after a fault."""
    for delay in _PATIENT_RETRIES:
        try:
            return await call(request(), _MUCH_PATIENCE)
        except Undelivered as failure:
            if not failure.will_pass:
                raise
            log.info("A call to Discord will be made again: %s", failure)
            await asyncio.sleep(failure.retry_after or delay)
    return await call(request(), _MUCH_PATIENCE)
