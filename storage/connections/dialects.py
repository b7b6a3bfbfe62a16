"""The statements that SQLite and PostgreSQL spell differently."""

from functools import cache
from importlib import import_module

from sqlalchemy import ColumnElement, Connection, Insert, Table, func, select
from sqlalchemy.dialects import sqlite

from bot.community import Community

_PEOPLE_LOCK = 0x8888_0002


def upsert(
    connection: Connection, table: Table, replace: tuple[str, ...] = (), add: tuple[str, ...] = ()
) -> Insert:
    """An insert that, where the row exists, only replaces or adds to the columns named."""
    return _upsert(connection.dialect.name, table, replace, add)


@cache
def _upsert(dialect: str, table: Table, replace: tuple[str, ...], add: tuple[str, ...]) -> Insert:
    # Both dialects have the same methods, and only the one in use is loaded.
    insert: sqlite.Insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    if not replace and not add:
        return insert.on_conflict_do_nothing(index_elements=list(table.primary_key))
    new = insert.excluded
    return insert.on_conflict_do_update(
        index_elements=list(table.primary_key),
        set_={name: new[name] for name in replace}
        | {name: table.c[name] + new[name] for name in add},
    )


def in_community(table: Table, community: Community | ColumnElement[int]) -> ColumnElement[bool]:
    """A condition on the community, for a query that has a narrower one to search by.

    Adding 0 keeps SQLite from choosing the primary key, and reading all of its rows.
    """
    return table.c.guild_id + 0 == community


def lock_people(connection: Connection, *, exclusive: bool) -> None:
    """Keep hiding or forgetting someone apart from another process's counting of results.

    Held to the end of the transaction. SQLite has one writer at a time, and needs nothing.
    """
    if connection.dialect.name == "postgresql":
        lock = func.pg_advisory_xact_lock if exclusive else func.pg_advisory_xact_lock_shared
        connection.execute(select(lock(_PEOPLE_LOCK)))


def begin_snapshot(connection: Connection) -> None:
    """Start a transaction whose reads all see the same moment."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)


def begin_schema_change(connection: Connection) -> None:
    """Make sure that DDL can be rolled back: Python's sqlite3 begins no transaction for it."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
