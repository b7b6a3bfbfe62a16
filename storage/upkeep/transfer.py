"""The operator's tools: check a database, back it up, and copy it to another."""

import hashlib
import tempfile
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import AsyncExitStack, aclosing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, RowMapping, Table, func, insert, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from storage import migrate, schema
from storage.connections.address import Address, full_path
from storage.connections.sqlite_files import PRIVATE, check_place
from storage.database import Database
from storage.errors import StorageError, explained
from storage.upkeep import copies, damage
from storage.upkeep.visit import connect, require_file

COPY_BATCH = 1000

_WRITABLE = "SELECT current_setting('transaction_read_only') = 'off' AND "
_MAY_WRITE = _WRITABLE + "has_table_privilege('tables', 'UPDATE')"
_MAY_CREATE = _WRITABLE + "has_schema_privilege(current_schema(), 'CREATE')"


@dataclass(frozen=True, slots=True)
class Report:
    location: str
    revision: str | None  # None if the bot has yet to set the database up.
    current: bool  # If not, the next start creates or upgrades it.
    tables: int  # In play. Counted only when current.
    matches: int


async def inspect(url: str) -> Report:
    """Check that the bot could use a database, creating, locking and changing nothing."""
    address = Address.parse(url)
    with explained(address.location):
        if address.path:
            check_place(address.path)
            if not address.path.exists():
                return Report(address.location, None, current=False, tables=0, matches=0)
            await damage.check(address.path)
    async with connect(address) as connection:
        return await connection.run_sync(_report, address.location)


async def backup(url: str, file: Path | str) -> Path:
    """Copy one moment of a SQLite database, in use or not, to a new file. Returns its full path."""
    address = Address.parse(url)
    if address.path is None:
        raise StorageError("Backups are for SQLite. For PostgreSQL, use its own pg_dump.")
    require_file(address)
    target = _new_file(file)
    with _draft_of(target) as draft:
        async with connect(address, f"{address.location} or its copy {target}") as connection:
            await connection.execute(text("VACUUM INTO :file"), {"file": str(draft)})
    return target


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


def _report(connection: Connection, location: str) -> Report:
    revision = migrate.stored_revision(connection, location)
    current = revision == migrate.REVISIONS[-1]
    postgres = connection.dialect.name == "postgresql"
    if postgres and not connection.scalar(text(_MAY_WRITE if current else _MAY_CREATE)):
        raise StorageError(
            f"The database at {location} is read-only for this user. "
            "Make them its owner, on a server that accepts writes."
        )
    if not current:
        return Report(location, revision, current, tables=0, matches=0)
    tables, matches = (
        connection.execute(select(func.count()).select_from(table)).scalar_one()
        for table in (schema.tables, schema.matches)
    )
    return Report(location, revision, current, tables, matches)


def _new_file(written: Path | str) -> Path:
    file = full_path(written)
    if file.exists():
        raise StorageError(f"{file} already exists. Name a new file, such as backup.db.")
    return file


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """An empty file that takes the target's name only once it is whole and on the disk."""
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            draft = Path(folder, target.name)
            draft.touch(PRIVATE)
            yield draft
            copies.flush(draft)
            draft.rename(_new_file(target))
    except OSError as error:
        raise StorageError(
            f"Cannot write {target}: {error.strerror}. Choose an existing, writable folder."
        ) from None
