"""Clears deleted personal data out of a SQLite database's files.

A deleted row lingers in the log, in free pages and in the unused parts of live pages, where even
`secure_delete` misses some. Only rewriting the file and then emptying the log removes them all.
Until that is done, the file's `user_version` counts the requests for it.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from sqlalchemy import Connection

from storage.errors import StorageError

log = logging.getLogger(__name__)

T = TypeVar("T")

REQUESTED = "erasure requested"  # A key of `Connection.info`, by which the link hears of it.
REST_FACTOR = 20  # Moves wait during a rewrite, so rewrites get a twentieth of the time at most.
READER_SECONDS = 0.5
FAILURE_SECONDS = 60


class Run(Protocol):
    """Runs a job on the writing connection, and commits."""

    def __call__(self, job: Callable[[Connection], T], /) -> Awaitable[T]: ...


def request(connection: Connection) -> None:
    """Have the files cleared once this transaction commits, or after a crash at the next start."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"PRAGMA user_version = {_requests(connection) + 1}")
        connection.info[REQUESTED] = True


def _requests(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


class Eraser:
    def __init__(self, run: Run, long_read: asyncio.Lock) -> None:
        self._run = run
        self._long_read = long_read
        self._task: asyncio.Task[None] | None = None
        self._asked = False
        self._rested_at = 0.0

    async def open(self) -> None:
        """Do what is due before play begins, when no move has to wait for it."""
        if not await self._try_once():
            self.start()
        self._rested_at = 0

    def start(self) -> None:
        self._asked = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._erase_all(), name="database eraser")

    async def close(self) -> None:
        """Make one last attempt if anything is due, since the bot may stay stopped for long."""
        if self._task is not None and self._task.cancel():
            await asyncio.wait([self._task])
            await self._try_once()

    async def _try_once(self) -> bool:
        try:
            return not (due := await self._rewrite()) or await self._finish(due)
        except StorageError:
            return False

    async def _erase_all(self) -> None:
        while self._asked:
            await asyncio.sleep(self._rested_at - time.monotonic())
            self._asked = False
            try:
                await self._erase()
            except StorageError as error:
                log.warning("Deleted data is still in the database's files: %s", error)
                self._asked = True
                await asyncio.sleep(FAILURE_SECONDS)

    async def _erase(self) -> None:
        # The log cannot be emptied under a reader, and one export after another would be endless.
        async with self._long_read:
            if not (due := await self._rewrite()):
                return
            finished = await self._finish(due)
        while not finished:
            await asyncio.sleep(READER_SECONDS)
            async with self._long_read:
                finished = await self._finish(due)

    async def _rewrite(self) -> int:
        """Rewrite the database if that is due, and return how many requests this answers."""

        def vacuum(connection: Connection) -> int:
            began = time.monotonic()
            if due := _requests(connection):
                connection.exec_driver_sql("VACUUM")
                self._rested_at = began + (time.monotonic() - began) * REST_FACTOR
            return due

        return await self._run(vacuum)

    async def _finish(self, due: int) -> bool:
        """Empty the log and drop the requests. False if a reader is in the way."""

        def checkpoint(connection: Connection) -> bool:
            sql = connection.exec_driver_sql
            usual = sql("PRAGMA busy_timeout").scalar_one()
            sql("PRAGMA busy_timeout = 50")  # Moves wait for as long as this does.
            try:
                if sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy:
                    return False
            finally:
                sql(f"PRAGMA busy_timeout = {usual}")
            if _requests(connection) == due:  # Or a later deletion still needs its rewrite.
                sql("PRAGMA user_version = 0")
            return True

        return await self._run(checkpoint)
