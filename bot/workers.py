"""Runs slow pure functions in other processes, so that the event loop never waits for them."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.process import BaseProcess
from typing import TypeVar, TypeVarTuple

NICENESS = 10

Result = TypeVar("Result")
Args = TypeVarTuple("Args")


class Workers:
    """Up to `count` processes that yield to the bot's own, started when work first needs them."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: ProcessPoolExecutor | None = None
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
            self._pool = ProcessPoolExecutor(self._count, spawn, _settle_in)
        pool, loop = self._pool, asyncio.get_running_loop()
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

    def close(self) -> None:
        """Let the workers go once their work is done, without waiting. `run` starts new ones."""
        if self._pool is not None:
            self._pool.shutdown(wait=False)
            self._pool = None


def _settle_in() -> None:
    # Ctrl-C reaches the whole process group, and it is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)
