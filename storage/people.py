"""A person's preferences, and the deletion of their data."""

from dataclasses import asdict, fields, replace

from sqlalchemy import (
    Column,
    Connection,
    MetaData,
    delete,
    exists,
    false,
    or_,
    select,
    union,
    update,
)

from bot.preferences import Preferences
from storage import daily, schema
from storage.connections.dialects import lock_people, upsert
from storage.personal import KEPT, OWNER, SHARER, blanks, person_columns
from storage.scores import removals
from storage.upkeep import erasure


def preferences(connection: Connection, user_id: int) -> Preferences:
    saved = schema.preferences.c
    query = select(*(saved[it.name] for it in fields(Preferences))).filter_by(user_id=user_id)
    return Preferences(*connection.execute(query).first() or ())


def change_preferences(connection: Connection, /, user_id: int, **changes: bool) -> None:
    """Change some preferences and keep the rest, whatever else is saved at the same moment."""
    lock_people(connection, exclusive=True)
    values = asdict(replace(preferences(connection, user_id), **changes))
    connection.execute(
        upsert(connection, schema.preferences, replace=tuple(values)),
        {"user_id": user_id, **values},
    )
    removals.mark_standings(connection, user_id)


def forget(connection: Connection, user_id: int) -> None:
    """Delete a person from every server. Their seats in others' results stay, nameless.

    Snapshots are not storage's to edit: first take the person out of `tables.seating`'s tables.
    """
    lock_people(connection, exclusive=True)
    daily.note_deletion(connection, user_id)
    traces: erasure.Traces = ()
    if is_known(connection, user_id):  # If not, at most the log still names them.
        traces = erasure.traces_of_names(_own_names(connection, user_id))
        if not _is_named(connection, user_id, kept=True):
            traces += erasure.traces_of(user_id)
        delete_rows(connection, user_id)
    erasure.request(connection, traces)


def delete_rows(connection: Connection, user_id: int, tables: MetaData = schema.metadata) -> None:
    """`tables` are those that the database has, if its format may be an older one."""
    for person in _columns_in(tables):
        table = person.table
        if person.info == OWNER:
            connection.execute(delete(table).where(person == user_id))
        elif person.info == SHARER:
            stored = tables.tables[table.name].c
            values = {name: blank for name, blank in blanks(table).items() if name in stored}
            connection.execute(update(table).where(person == user_id).values(values))


def is_known(connection: Connection, user_id: int) -> bool:
    """Whether any row names this person, other than one that outlasts a deletion."""
    return _is_named(connection, user_id, kept=False)


def _is_named(connection: Connection, user_id: int, *, kept: bool) -> bool:
    columns = (it for it in person_columns(schema.metadata) if (it.info == KEPT) == kept)
    named = (exists().where(person == user_id) for person in columns)
    return bool(connection.scalar(select(or_(false(), *named))))


def everyone(connection: Connection, tables: MetaData) -> list[int]:
    ids = union(*(select(person).where(person.is_not(None)) for person in _columns_in(tables)))
    return [*connection.scalars(ids)]


def _columns_in(tables: MetaData) -> list[Column[int]]:
    stored = {(table.name, it.name) for table in tables.tables.values() for it in table.c}
    return [it for it in person_columns(schema.metadata) if (it.table.name, it.name) in stored]


def _own_names(connection: Connection, user_id: int) -> list[str]:
    """Those that are no part of another person's, and so should be nowhere afterwards."""
    names = schema.names.c
    others = select(names.name).where(names.user_id != user_id).limit(1)
    return [
        name
        for name in set(connection.scalars(select(names.name).filter_by(user_id=user_id)))
        if not connection.scalar(others.where(names.name.contains(name, autoescape=True)))
    ]
