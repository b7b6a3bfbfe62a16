"""An open database: one writer, and readers apart from it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Concatenate, NoReturn, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.changes import Change
from storage.connections.address import Address
from storage.connections.dialects import begin_snapshot
from storage.connections.postgres import PostgresLink
from storage.connections.sqlite import SqliteLink
from storage.connections.writer import Link, Writer
from storage.errors import Damaged, Unavailable, explained
from storage.shards import Shards
from storage.upkeep import damage

P = ParamSpec("P")
T = TypeVar("T")
Transaction = Connection  # The type of a job's first argument, for layers that may not import SQL.

READERS = 4


class Database:
    """Every failure of the database comes out of these methods as a `StorageError`."""

    def __init__(self, address: Address, shards: Shards) -> None:
        self.location = address.location
        self.path = address.path  # None for PostgreSQL.
        self.shards = shards  # Those that this process holds.
        self._long_read = asyncio.Lock()
        self._link: Link = (
            SqliteLink(address.path, shards, self._long_read)
            if address.path
            else PostgresLink(address, shards)
        )
        self._writer = Writer(self._link, self.location)
        self._readers = address.engine(READERS)
        self._closed = False
        self._damaged = asyncio.Event()

    @classmethod
    async def open(
        cls, url: str, shard_count: int | None = None, shard_ids: Sequence[int] | None = None
    ) -> "Database":
        """Lock these shards against other processes, and create or migrate the database."""
        address = Address.parse(url)
        database = cls(address, Shards.of(shard_count, shard_ids))
        with explained(address.location):
            try:
                await database._link.open()
            except BaseException:
                await database._link.close()
                raise
        return database

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a query on one committed state of the database."""
        async with self._snapshot() as connection:
            return await connection.run_sync(query, *args, **kwargs)

    @asynccontextmanager
    async def long_read(self) -> AsyncIterator[AsyncConnection]:
        """Lend a connection that sees one committed state, for streaming many rows.

        Callers take turns, so that the other readers stay free for play.
        """
        async with self._long_read, self._snapshot() as connection:
            yield connection

    async def write(
        self, job: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a job in a transaction of its own, and return once that is committed.

        The job may run on another thread, and again after a lost connection, so it must
        touch nothing but the database. Cancelling the caller does not stop it.
        """
        with self._in_use():
            return await self._writer.run(lambda connection: job(connection, *args, **kwargs))

    async def save(self, change: Change) -> None:
        """Commit all of a change or none of it. Cancelling the caller does not stop it.

        Raises `Conflict` if the stored version is not the one before, and its subclass
        `ChannelTaken` if another table holds the channel.
        """
        with self._in_use():
            await self._writer.save(change)

    async def watch(self) -> NoReturn:
        """Raise `Damaged` once a look through the whole file, or any later call, finds damage."""
        if self.path:
            await damage.check(self.path)
        await self._damaged.wait()
        raise Damaged(self.location)

    async def close(self) -> None:
        """Finish the waiting writes, disconnect and free the locks. Safe to call twice."""
        if self._closed:
            return
        self._closed = True
        with explained(self.location):
            try:
                await self._writer.finish()
                await self._readers.dispose()
            finally:
                await self._link.close()

    @asynccontextmanager
    async def _snapshot(self) -> AsyncIterator[AsyncConnection]:
        with self._in_use(), explained(self.location):
            self._link.check()
            async with self._readers.connect() as connection:
                await connection.run_sync(begin_snapshot)
                yield connection

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        if self._closed:
            raise Unavailable(f"The database at {self.location} is closed: the bot is stopping.")
        try:
            yield
        except Damaged:
            self._damaged.set()
            raise
