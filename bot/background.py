"""Work that nobody waits for: held on to while it runs, and stopped together."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()

    def start(self, work: Coroutine[object, None, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def stop(self, patience: float = 0) -> None:
        """Give the work, and any that starts meanwhile, so many seconds. Then cancel the rest."""
        if patience:
            with suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    while self._tasks:
                        await asyncio.wait(self._tasks)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
