"""The one writer: commits waiting writes in order, together where it can."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from sqlalchemy import Connection

from storage import tables
from storage.changes import Change
from storage.errors import InDoubt, Unavailable, explained

log = logging.getLogger(__name__)

T = TypeVar("T")

MAX_BATCH = 100


class Link(Protocol):
    """The writing connection to one kind of database."""

    async def open(self) -> None:
        """Connect, lock the process's shards and migrate."""

    async def transact(self, work: Callable[[Connection], None]) -> None:
        """Run `work` and commit, or roll back and raise."""

    async def close(self) -> None:
        """Disconnect and free the locks, however far `open` got."""

    def check(self) -> None:
        """Raise `Unavailable` if the database is known to be gone."""


@dataclass(frozen=True, slots=True)
class _Write:
    work: Change | Callable[[Connection], None]
    committed: asyncio.Future[None]

    @property
    def shares(self) -> bool:
        """Whether it can be in one transaction with its neighbours."""
        return isinstance(self.work, Change)

    def settle(self, error: Exception | None) -> None:
        if self.committed.done():
            if error is not None and self.committed.cancelled():
                log.warning("A write that nobody waited for failed: %s", error)
        elif error is None:
            self.committed.set_result(None)
        else:
            self.committed.set_exception(error)


class Writer:
    """Its task starts when there is work and ends when there is none."""

    def __init__(self, link: Link, location: str) -> None:
        self._link = link
        self._location = location
        self._waiting: deque[_Write] = deque()
        self._task: asyncio.Task[None] | None = None

    async def run(self, job: Callable[[Connection], T]) -> T:
        """Give a job a transaction of its own, and return its result after the commit."""
        results: list[T] = []  # A job that was rolled back may run again.
        await self.save(lambda connection: results.append(job(connection)))
        return results[-1]

    async def save(self, work: Change | Callable[[Connection], None]) -> None:
        """Return after the commit. Cancelling the caller does not stop the write."""
        committed = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(work, committed))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain(), name="database writer")
        await committed

    async def finish(self) -> None:
        """Wait for everything that is queued."""
        if self._task is not None and not self._task.done():
            await asyncio.wait([self._task])

    async def _drain(self) -> None:
        waiting = self._waiting
        while waiting:
            batch = [waiting.popleft()]
            while batch[0].shares and waiting and waiting[0].shares and len(batch) < MAX_BATCH:
                batch.append(waiting.popleft())
            try:
                await self._commit(batch)
            except asyncio.CancelledError:
                stopped = InDoubt(f"Writing to {self._location} was cut off: the bot is stopping.")
                for write in (*batch, *waiting):
                    write.settle(stopped)
                waiting.clear()
                raise

    async def _commit(self, batch: list[_Write]) -> None:
        def run_all(connection: Connection) -> None:
            if isinstance(job := batch[0].work, Change):
                tables.store(connection, [it.work for it in batch if isinstance(it.work, Change)])
            else:
                job(connection)

        failure: Exception | None = None
        try:
            with explained(self._location):
                await self._link.transact(run_all)
        except Exception as error:
            failure = error
        if failure is None or len(batch) == 1 or isinstance(failure, Unavailable):
            for write in batch:
                write.settle(failure)
        else:
            # Find the bad write by trying each alone. Savepoints would slow every move down.
            for write in batch:
                await self._commit([write])
