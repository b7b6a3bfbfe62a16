"""The one writer: commits waiting writes in order, together where it can."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from sqlalchemy import Connection

from storage.errors import Unavailable, explained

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


class _Waiting(Protocol):
    shares: bool

    def run(self, connection: Connection) -> None: ...

    def settle(self, error: Exception | None) -> None: ...


class _Write(Generic[T]):
    _result: T

    def __init__(self, job: Callable[[Connection], T], shares: bool) -> None:
        self._job = job
        self.shares = shares
        self.future: asyncio.Future[T] = asyncio.get_running_loop().create_future()

    def run(self, connection: Connection) -> None:
        self._result = self._job(connection)

    def settle(self, error: Exception | None) -> None:
        if self.future.done():
            if error is not None and self.future.cancelled():
                log.warning("A write that nobody waited for failed: %s", error)
        elif error is None:
            self.future.set_result(self._result)
        else:
            self.future.set_exception(error)


class Writer:
    """Its task starts when there is work and ends when there is none."""

    def __init__(self, link: Link, location: str) -> None:
        self._link = link
        self._location = location
        self._waiting: deque[_Waiting] = deque()
        self._task: asyncio.Task[None] | None = None

    def submit(self, job: Callable[[Connection], T], *, shares: bool) -> asyncio.Future[T]:
        """Queue a job, which `shares` a transaction with its neighbours or has its own.

        The future resolves after the commit. Cancelling it does not stop the write.
        """
        write = _Write(job, shares)
        self._waiting.append(write)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain(), name="database writer")
        return write.future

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
                stopped = Unavailable(
                    f"Writing to {self._location} was cut off: the bot is stopping."
                )
                for write in (*batch, *waiting):
                    write.settle(stopped)
                waiting.clear()
                raise

    async def _commit(self, batch: list[_Waiting]) -> None:
        def run_all(connection: Connection) -> None:
            for write in batch:
                write.run(connection)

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
            # Savepoints would tax every move; redoing a batch taxes only the rare bad one.
            for write in batch:
                await self._commit([write])
