"""Runs slow pure functions in other processes, so that the event loop never waits for them."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from bot.worker_start import settle_in

IDLE_SECONDS = 120  # Longer than a turn, so that a game seldom waits for a worker to start.

Result = TypeVar("Result")
Args = TypeVarTuple("Args")


class Workers:
    """Up to `count` processes that yield to the bot's own. They run only while there is work."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0
        self._idle: asyncio.TimerHandle | None = None
        self._low_priority = ThreadPoolExecutor(1)  # Its one thread waits for one job at a time.

    async def run(
        self, function: Callable[[*Args], Result], *args: *Args, low_priority: bool = False
    ) -> Result:
        """Return `function(*args)`, all of which must pickle. Cancelling drops queued work.

        Work of `low_priority` is handed over one job at a time. So it never takes more than one
        process, and other work goes ahead of all of it that is waiting.

        Raises `BrokenProcessPool` if a worker has died; the next call starts new ones.
        """
        if self._pool is None:
            # A fork would copy the bot's sockets, threads and file locks.
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._count, spawn, settle_in)
        pool, loop = self._pool, asyncio.get_running_loop()
        self._jobs += 1
        if self._idle:
            self._idle.cancel()
        try:
            if low_priority:
                return await loop.run_in_executor(
                    self._low_priority, lambda: pool.submit(function, *args).result()
                )
            return await loop.run_in_executor(pool, function, *args)
        except BrokenProcessPool:
            if self._pool is pool:
                self.close()
            raise
        finally:
            self._jobs -= 1
            if not self._jobs:
                self._idle = loop.call_later(IDLE_SECONDS, self.close)

    def close(self) -> None:
        """Let the workers go once their work is done, without waiting. `run` starts new ones."""
        if self._pool is not None:
            self._pool.shutdown(wait=False)
            self._pool = None
