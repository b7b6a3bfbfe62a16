"""Work that nobody waits for: held on to while it runs, and stopped together."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from storage.errors import StorageError

log = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = 10
_REST = 3  # Times as long as the work took.
_LONGEST_REST = 1  # Seconds.


async def keep_trying(what: str, attempt: Callable[[], Awaitable[T]]) -> T:
    """Try again for as long as the database fails. `what` names the work in the log."""
    while True:
        try:
            return await attempt()
        except StorageError as error:
            log.warning("%s is waiting for the database: %s", what, error)
            await asyncio.sleep(RETRY_SECONDS)


class Chores:
    """The queue for work that can fall due by the thousand, and that must wait behind play.

    One piece runs at a time, and a longer rest follows it. So a move never finds more
    than one ahead of it, and the busier the bot is, the slower the chores go.
    """

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._rest_until = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Do not nest these blocks, or wait for Discord in one."""
        now = asyncio.get_running_loop().time
        async with self._lock:
            if self._rest_until > now():
                await asyncio.sleep(self._rest_until - now())
            began = now()
            try:
                yield
            finally:
                self._rest_until = now() + min((now() - began) * _REST, _LONGEST_REST)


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
