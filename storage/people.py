"""A person's preferences, and the deletion of their data."""

from dataclasses import asdict, dataclass, replace

from sqlalchemy import Connection, delete, select, update

from storage import daily, schema
from storage.connections.dialects import lock_people, upsert
from storage.personal import OWNER, SHARER, blanks, person_columns
from storage.scores import removals
from storage.upkeep import erasure


@dataclass(frozen=True, slots=True)
class Preferences:
    pings: bool = True
    words_only: bool = False
    hidden: bool = False  # Left out of the leaderboards and their ranks.


def preferences(connection: Connection, user_id: int) -> Preferences:
    saved = schema.preferences.c
    query = select(saved.pings, saved.words_only, saved.hidden).filter_by(user_id=user_id)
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
    for person in person_columns(schema.metadata):
        table = person.table
        if person.info == OWNER:
            connection.execute(delete(table).where(person == user_id))
        elif person.info == SHARER:
            connection.execute(update(table).where(person == user_id).values(blanks(table)))
    erasure.request(connection)
