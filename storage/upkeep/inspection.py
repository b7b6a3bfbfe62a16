"""Tells whether the bot could use a database."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select, text

from storage import migrate, schema
from storage.connections.address import Address
from storage.connections.postgres import require_sessions
from storage.connections.sqlite_files import check_place
from storage.errors import StorageError, explained
from storage.upkeep import damage
from storage.upkeep.visit import connect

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
    """It creates, locks and changes nothing. Raises `StorageError`."""
    address = Address.parse(url)
    with explained(address.location):
        if address.path:
            check_place(address.path)
            if not address.path.exists():
                return Report(address.location, None, current=False, tables=0, matches=0)
            await damage.check(address.path)
        else:
            await require_sessions(address)
    async with connect(address) as connection:
        return await connection.run_sync(_report, address.location)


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
