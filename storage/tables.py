"""Stores and finds the tables in play."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from bot.community import Community
from storage import endings, schema, servers
from storage.changes import Change
from storage.connections.dialects import upsert
from storage.errors import ChannelTaken, Conflict
from storage.schema import deals, moves, presences, tables
from storage.scores import results

# Built once, because every move runs them.
_UPDATE = update(tables).where(
    tables.c.id == bindparam("table_id"), tables.c.version == bindparam("expected")
)
_INSERT_MOVES = insert(moves)


@dataclass(frozen=True, slots=True)
class TableEntry:
    id: int
    community: Community
    channel_id: int | None
    changed_at: float


@dataclass(frozen=True, slots=True)
class StoredTable:
    id: int
    version: int
    snapshot: str


def index(connection: Connection) -> list[TableEntry]:
    """Every shard's tables, the latest changed first."""
    return _entries(connection)


def seating(connection: Connection, user_id: int) -> list[TableEntry]:
    """The tables whose snapshot names this person, on any shard, the latest changed first."""
    seats = schema.seating.c
    return _entries(connection, tables.c.id.in_(select(seats.table_id).filter_by(user_id=user_id)))


def load(connection: Connection, ids: Iterable[int]) -> list[StoredTable]:
    """Those of the tables that exist, in the order asked for."""
    wanted = list(ids)
    query = select(tables.c.id, tables.c.version, tables.c.snapshot)
    rows = connection.execute(query.where(tables.c.id.in_(wanted)))
    found = {row.id: StoredTable(*row) for row in rows}
    return [found[table_id] for table_id in wanted if table_id in found]


def release(connection: Connection, table_id: int) -> None:
    """Free the channel of a table that cannot be read, keeping its row for repair."""
    connection.execute(update(tables).filter_by(id=table_id).values(channel_id=None))


def discard(connection: Connection, table_id: int) -> None:
    """Remove a table whatever its version, with the moves of its unfinished deal."""
    if (community := connection.scalar(select(tables.c.guild_id).filter_by(id=table_id))) is None:
        return
    connection.execute(delete(tables).filter_by(id=table_id))
    table = {"guild_id": community, "table_id": table_id}
    finished = select(deals.c.number).filter_by(**table)
    connection.execute(delete(schema.seating).filter_by(**table))
    connection.execute(delete(moves).filter_by(**table).where(moves.c.deal.not_in(finished)))


def store(connection: Connection, changes: Sequence[Change]) -> None:
    """Write changes, within a transaction of `Database.save`. They share statements."""
    try:
        for change in changes:
            if change.version == 1:
                _create(connection, change)
        _update(connection, [change for change in changes if change.version > 1])
    except IntegrityError:
        raise ChannelTaken("The channel already has a table.") from None
    made = [
        {
            "guild_id": change.community,
            "table_id": change.table_id,
            "deal": move.deal,
            "number": move.number,
            "seat": move.seat,
            "notation": move.notation,
            "mover": move.by.value,
        }
        for change in changes
        for move in change.moves
    ]
    if made:
        connection.execute(_INSERT_MOVES, made)
    for change in changes:
        _store_the_rest(connection, change)


def _store_the_rest(connection: Connection, change: Change) -> None:
    table = {"guild_id": change.community, "table_id": change.table_id}
    if change.presences:
        when = {**table, "version": change.version, "at": change.at}
        connection.execute(
            insert(presences),
            [
                {**when, "number": number, "user_id": presence.user_id, "what": presence.what}
                for number, presence in enumerate(change.presences)
            ],
        )
    if change.deal or change.match:
        results.store(connection, change)
    if change.ends and change.purpose_key is not None:
        endings.add(connection, change)
    if change.snapshot is None:
        discard(connection, change.table_id)
    elif change.people is not None:
        connection.execute(delete(schema.seating).filter_by(**table))
        if change.people:
            seats = [{**table, "user_id": user_id} for user_id in change.people]
            connection.execute(insert(schema.seating), seats)


def _row(change: Change) -> dict[str, object]:
    return {
        "channel_id": change.channel_id,
        "version": change.version,
        "changed_at": change.at,
        "snapshot": change.snapshot or "",
    }


def _create(connection: Connection, change: Change) -> None:
    servers.register(connection, change.community)
    row = _row(change) | {"id": change.table_id, "guild_id": change.community}
    creation = upsert(connection, tables).execution_options(preserve_rowcount=True)
    if not connection.execute(creation, row).rowcount:
        raise _conflict(change)


def _update(connection: Connection, changes: Sequence[Change]) -> None:
    rows = [_row(it) | {"table_id": it.table_id, "expected": it.version - 1} for it in changes]
    # PostgreSQL's driver counts the rows changed only if it is given one at a time.
    together = rows and connection.dialect.supports_sane_multi_rowcount
    parts = [rows] if together else [[row] for row in rows]
    if sum(connection.execute(_UPDATE, part).rowcount for part in parts) < len(rows):
        raise _conflict(changes[0])  # If there are several, the writer tries each again alone.


def _conflict(change: Change) -> Conflict:
    return Conflict(
        f"Version {change.version} of table {change.table_id} does not follow the stored one. "
        "Load the table again."
    )


def _entries(connection: Connection, *conditions: ColumnElement[bool]) -> list[TableEntry]:
    query = (
        select(tables.c.id, tables.c.guild_id, tables.c.channel_id, tables.c.changed_at)
        .where(*conditions)
        .order_by(tables.c.changed_at.desc(), tables.c.id)
    )
    return [TableEntry(*row) for row in connection.execute(query)]
