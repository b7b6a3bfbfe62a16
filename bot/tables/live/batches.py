"""Lets a busy bot change several tables at once, so that they share a commit."""

import asyncio

BUSY = 30  # Different tables that change within a second.
GATHER_SECONDS = 0.03
_HEAD_START = 0.001  # Seconds, in which a batch's answers get under way.


class _Gate:
    """Opens a fixed time after the first arrival, for all who have come by then."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._opening: asyncio.Event | None = None

    async def wait(self, *, busy: bool) -> None:
        """Those who come while it is shut wait even if the bot is not busy, to keep their order."""
        if busy and self._opening is None:
            self._opening = asyncio.Event()
            asyncio.get_running_loop().call_later(self._seconds, self._open, self._opening)
        if self._opening:
            await self._opening.wait()

    def _open(self, opening: asyncio.Event) -> None:
        self._opening = None
        opening.set()


class Batches:
    """Holds changes back for a moment and lets them go together, but only while many come."""

    def __init__(self) -> None:
        self._changed: set[int] = set()
        self._counting_since = self._busy_until = 0.0
        self._changes, self._edits = _Gate(GATHER_SECONDS), _Gate(_HEAD_START)

    async def wait(self, table_id: int) -> None:
        now = asyncio.get_running_loop().time()
        if now - self._counting_since > 1:
            self._changed, self._counting_since = set(), now
        self._changed.add(table_id)
        if len(self._changed) >= BUSY:
            self._busy_until = now + 1
        await self._changes.wait(busy=now < self._busy_until)

    async def let_answers_go_first(self) -> None:
        """Or each tap of a batch would wait for the edits that all the others cause."""
        await self._edits.wait(busy=asyncio.get_running_loop().time() < self._busy_until)
