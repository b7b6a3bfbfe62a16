"""Lets a command use the database while the bot runs, or does not: it takes no shard."""

from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, closing
from typing import TypeVar

from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncConnection

from storage import migrate
from storage.connections.address import Address
from storage.connections.dialects import begin_snapshot
from storage.connections.sqlite_files import WriteLock
from storage.errors import StorageError, explained

T = TypeVar("T")


async def read(url: str, query: Callable[[Connection], T]) -> T:
    address = Address.parse(url)
    require_file(address)
    async with connect(address) as connection:
        await connection.run_sync(begin_snapshot)
        await connection.run_sync(_require_current, address)
        return await connection.run_sync(query)


async def write(url: str, job: Callable[[Connection], T]) -> T:
    """The bot's moves wait meanwhile, so the job must be short."""
    address = Address.parse(url)
    require_file(address)
    async with connect(address) as connection:
        await connection.run_sync(_require_current, address)
        with ExitStack() as stack:
            if address.path:
                stack.enter_context(stack.enter_context(closing(WriteLock(address.path))).held())
            result = await connection.run_sync(job)
            await connection.commit()
    return result


@asynccontextmanager
async def connect(address: Address) -> AsyncIterator[AsyncConnection]:
    engine = address.engine()
    with explained(address.location):
        try:
            async with engine.connect() as connection:
                yield connection
        finally:
            await engine.dispose()


def require_file(address: Address) -> None:
    if address.path and not address.path.is_file():
        raise StorageError(
            f"There is no database at {address.location}. "
            "Run this in the bot's folder, or set DATABASE_URL."
        )


def _require_current(connection: Connection, address: Address) -> None:
    if migrate.stored_revision(connection, address.location) != migrate.REVISIONS[-1]:
        raise StorageError(
            f"This release has not run on the database at {address.location} yet. Start it first."
        )
