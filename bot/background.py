"""Work that nobody waits for: held on to while it runs, and stopped together."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import TypeVar

from storage.errors import StorageError

log = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = 10


async def keep_trying(what: str, attempt: Callable[[], Awaitable[T]]) -> T:
    """Try again for as long as the database fails. `what` names the work in the log."""
    while True:
        try:
            return await attempt()
        except StorageError as error:
            log.warning("%s is waiting for the database: %s", what, error)
            await asyncio.sleep(RETRY_SECONDS)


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
