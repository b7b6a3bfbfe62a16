"""Clears deleted personal data out of a SQLite database's files.

`secure_delete` overwrites a deleted row, and emptying the log removes its earlier versions. But
when SQLite moves a row between pages, it now and then leaves a stray copy, which only a rewrite
of the file removes. So the file is searched afterwards, and rewritten only if one is found.
The file's `user_version` counts the deletions that are still waiting for all this.
"""

import asyncio
import logging
import shutil
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Protocol, TypeVar

from sqlalchemy import Connection

from storage.errors import StorageError, Unavailable
from storage.upkeep import search

log = logging.getLogger(__name__)

T = TypeVar("T")
Traces = tuple[bytes, ...]

REQUESTED = "erasure requested"  # A key of `Connection.info`, by which the link hears of it.
ROUND_SECONDS = 0.5  # Deletions that come faster than this share one round.
FAILURE_SECONDS = 60
# Moves wait during a rewrite. One that players would notice is not repeated for a day, and
# quicker ones get a twentieth of the time at most.
NOTICED_SECONDS = 0.5
LONG_REST_SECONDS = 24 * 60 * 60
REST_FACTOR = 20
_SPARE_BYTES = 16 * 2**20  # What a rewrite leaves free for moves.
_SHORTEST_NAME = 5  # In bytes. Any large file holds a shorter one by chance.


class Run(Protocol):
    """Runs a job on the writing connection, and commits."""

    def __call__(self, job: Callable[[Connection], T], /) -> Awaitable[T]: ...


def traces_of(discord_id: int) -> Traces:
    """An id as a column and as JSON hold it."""
    return discord_id.to_bytes(8, signed=True), str(discord_id).encode()


def traces_of_names(names: Iterable[str]) -> Traces:
    return tuple(it for it in map(str.encode, names) if len(it) >= _SHORTEST_NAME)


def request(connection: Connection, traces: Traces) -> None:
    """Have the files cleared once this transaction commits, or after a crash at the next start."""
    if connection.dialect.name == "sqlite":
        _count(connection, +1)
        connection.info[REQUESTED] = connection.info.get(REQUESTED, ()) + traces


def request_rewrite(connection: Connection) -> None:
    """Have the file rewritten when the `Eraser` opens."""
    _count(connection, +1)


def _count(connection: Connection, more: int = 0) -> int:
    count = max(0, int(connection.exec_driver_sql("PRAGMA user_version").scalar_one()) + more)
    if more:
        connection.exec_driver_sql(f"PRAGMA user_version = {count}")
    return count


def _empty_log(connection: Connection) -> bool:
    """False if a reader is in the way."""
    sql = connection.exec_driver_sql
    usual = sql("PRAGMA busy_timeout").scalar_one()
    sql("PRAGMA busy_timeout = 50")  # Moves wait for as long as this does.
    try:
        return not sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
    finally:
        sql(f"PRAGMA busy_timeout = {usual}")


class Eraser:
    def __init__(self, path: Path, run: Run, long_read: asyncio.Lock) -> None:
        self._path = path
        self._run = run
        self._long_read = long_read
        self._task: asyncio.Task[None] | None = None
        self._requests: list[Traces] = []  # Those that wait for the log to be emptied.
        self._strays = 0  # How many more wait for a rewrite.
        self._rested_at = 0.0

    async def open(self) -> None:
        """Do what the last run left undone, while no move has to wait for it."""
        self._strays = await self._run(_count)
        await self._round()
        if self._requests or self._strays:
            self._keep_going()

    def start(self, traces: Traces) -> None:
        self._requests.append(traces)
        self._keep_going()

    async def close(self) -> None:
        """Make one last attempt if anything is due, since the bot may stay stopped for long."""
        if self._task is not None and self._task.cancel():
            await asyncio.wait([self._task])
            self._rested_at = 0
            await self._round()

    def _keep_going(self) -> None:
        async def rounds() -> None:
            while self._requests or self._strays:
                worked = await self._round()
                await asyncio.sleep(ROUND_SECONDS if worked else FAILURE_SECONDS)

        if self._task is None or self._task.done():
            self._task = asyncio.create_task(rounds(), name="database eraser")

    async def _round(self) -> bool:
        """Do what can be done now. False if the log could not be written."""
        try:
            await self._clear()
            if self._strays and time.monotonic() >= self._rested_at and await self._rewrite():
                self._requests += [()] * self._strays  # The log now holds the whole database.
                self._strays = 0
                await self._clear()
        except StorageError as error:
            log.warning("Deleted data is still in the database's files: %s", error)
            return False
        return True

    async def _clear(self) -> None:
        if not (taken := len(self._requests)):
            return
        # The log cannot be emptied under a reader, and one export after another would be endless.
        async with self._long_read:
            if not await self._run(_empty_log):
                return
        traces = {trace for request in self._requests[:taken] for trace in request}
        if len(traces) > 0 and await asyncio.to_thread(search.may_hold, self._path, traces):
            self._strays += taken
        else:
            await self._run(lambda connection: _count(connection, -taken))
        del self._requests[:taken]

    async def _rewrite(self) -> bool:
        began = time.monotonic()
        try:
            await self._run(self._vacuum)
        except StorageError as error:
            log.warning("Some deleted data may still be in the database's file: %s", error)
            self._rested_at = began + max(10 * FAILURE_SECONDS, _rest(time.monotonic() - began))
            with suppress(StorageError):
                await self._run(_empty_log)  # Or the half that was written keeps the disk full.
            return False
        self._rested_at = began + _rest(time.monotonic() - began)
        return True

    def _vacuum(self, connection: Connection) -> None:
        # It writes a temporary copy, and then a log of the same size.
        needed = 2 * self._path.stat().st_size + _SPARE_BYTES
        if shutil.disk_usage(self._path.parent).free < needed:
            raise Unavailable(f"Rewriting {self._path} needs {needed / 1e6:.0f} MB of free space.")
        connection.exec_driver_sql("VACUUM")


def _rest(took: float) -> float:
    return took * REST_FACTOR if took < NOTICED_SECONDS else LONG_REST_SECONDS
