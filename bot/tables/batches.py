"""Lets a busy bot change several tables at once, so that they share a commit."""

import asyncio

BUSY = 30  # Different tables that change within a second.
GATHER_SECONDS = 0.03


class Batches:
    """Holds changes back for a moment and lets them go together, but only while many come."""

    def __init__(self) -> None:
        self._changed: set[int] = set()
        self._counting_since = self._busy_until = 0.0
        self._gathering: asyncio.Event | None = None

    async def wait(self, table_id: int) -> None:
        loop = asyncio.get_running_loop()
        now = loop.time()
        if now - self._counting_since > 1:
            self._changed, self._counting_since = set(), now
        self._changed.add(table_id)
        if len(self._changed) >= BUSY:
            self._busy_until = now + 1
        if self._gathering is None and now < self._busy_until:
            self._gathering = asyncio.Event()
            loop.call_later(GATHER_SECONDS, self._release, self._gathering)
        if self._gathering:
            await self._gathering.wait()

    def _release(self, batch: asyncio.Event) -> None:
        self._gathering = None
        batch.set()
