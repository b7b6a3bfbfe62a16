"""Keeps calls within Discord's rate limits, first come first served."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.delivery.calls.errors import ErrorKind, Undelivered

_SLACK = 0.07  # Seconds that a call may go early. At 45 a second, no second then holds 50.
_RECENT = 10  # Seconds over which the use of the budget is averaged.
_BUSY = 1 / 3  # Of the budget.
_EVERYWHERE = ("", 0)  # The route of a global limit.
_BEHIND = 0.5  # Seconds that a call would have to wait.


class Throttle:
    """discord.py learns of the bot-wide limit only from a 429, and too many of those get a ban."""

    def __init__(self, per_second: float) -> None:
        self._gap = 1 / per_second
        self._next = 0.0
        self._limited_until: dict[tuple[str, int], float] = {}
        self._used = (0.0, 0.0)  # The share of the budget, and when that was.

    @property
    def busy(self) -> bool:
        return self._share_used(asyncio.get_running_loop().time()) > _BUSY

    @property
    def behind(self) -> bool:
        return self._next - asyncio.get_running_loop().time() > _BEHIND

    def _share_used(self, now: float) -> float:
        share, at = self._used
        return share * math.exp((at - now) / _RECENT)

    async def wait(self) -> None:
        now = asyncio.get_running_loop().time()
        self._used = self._share_used(now) + self._gap / _RECENT, now
        turn = max(self._next, now)
        self._next = turn + self._gap
        if turn - _SLACK > now:
            await asyncio.sleep(turn - _SLACK - now)

    @asynccontextmanager
    async def calling(self, method: str, channel_id: int) -> AsyncIterator[None]:
        """Wait for a call's turn. While a long 429 holds for its kind, raise `Undelivered`."""
        loop, route = asyncio.get_running_loop(), (method, channel_id)
        if until := self._limited_until.get(route) or self._limited_until.get(_EVERYWHERE):
            raise Undelivered(ErrorKind.RATE_LIMITED, "not sent", until - loop.time())
        await self.wait()
        try:
            yield
        except Undelivered as failure:
            if failure.retry_after:
                route = _EVERYWHERE if failure.everywhere else route
                self._limited_until[route] = loop.time() + failure.retry_after
                loop.call_later(failure.retry_after, self._limited_until.pop, route, None)
            raise
