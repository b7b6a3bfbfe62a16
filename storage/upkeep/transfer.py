"""Copies one database to another, of either kind."""

import hashlib
from collections.abc import AsyncGenerator, Sequence
from contextlib import AsyncExitStack, aclosing

from sqlalchemy import RowMapping, Table, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage import schema
from storage.connections.address import Address
from storage.database import Database
from storage.errors import StorageError
from storage.upkeep.visit import connect, require_file

COPY_BATCH = 1000


async def copy_database(source_url: str, target_url: str) -> dict[str, int]:
    """Copy everything to an empty database, and return the number of rows by SQL table.

    Both are locked, so neither may be in use. The copy is read back and compared before
    its one transaction commits: the target ends up whole or empty.
    """
    source, target = Address.parse(source_url), Address.parse(target_url)
    if source.location == target.location:
        raise StorageError(f"{target.location} is the database to be copied. Name an empty one.")
    require_file(source)
    async with AsyncExitStack() as stack:
        for url in (source_url, target_url):
            stack.push_async_callback((await Database.open(url)).close)
        writing = await stack.enter_async_context(connect(target))
        for table in schema.metadata.sorted_tables:
            if (await writing.execute(select(table).limit(1))).first():
                raise StorageError(
                    f"The database at {target.location} already holds data. Name an empty one."
                )
        copied = {
            table.name: await _copy_table(table, source, writing)
            for table in schema.metadata.sorted_tables
        }
        await writing.commit()
    return copied


async def _copy_table(table: Table, source: Address, writing: AsyncConnection) -> int:
    count = difference = 0
    async with aclosing(_batches(source, table)) as batches:
        async for rows in batches:
            await writing.execute(insert(table), [dict(row) for row in rows])
            count += len(rows)
            difference += _digest(rows)
    async with writing.stream(select(table)) as stored:
        async for rows in stored.mappings().partitions(COPY_BATCH):
            difference -= _digest(rows)
    if difference:
        raise StorageError(
            f"The copy of `{table.name}` differs from the original, so nothing was kept. "
            "Try again with a newly created database."
        )
    return count


async def _batches(source: Address, table: Table) -> AsyncGenerator[Sequence[RowMapping], None]:
    async with connect(source) as reading, reading.stream(select(table)) as result:
        async for rows in result.mappings().partitions(COPY_BATCH):
            yield rows


def _digest(rows: Sequence[RowMapping]) -> int:
    """A sum of hashes, since the two databases need not agree on the order of rows."""
    return sum(
        int.from_bytes(hashlib.sha256(repr(tuple(row.values())).encode()).digest()) for row in rows
    )
