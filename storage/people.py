"""A person's preferences, and their rights: to see what is stored, and to have it deleted."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime

from sqlalchemy import Column, Connection, Table, delete, select, update

from storage import erasure, ratings, schema
from storage.changes import Mover
from storage.dialects import lock_people, upsert
from storage.personal import OWNER, SHARER, blanks, person_column
from storage.schema import (
    SCORES_OF_DEAL,
    SCORES_OF_MATCH,
    comings,
    deal_scores,
    deals,
    matches,
    moves,
    standings,
)

Exported = Mapping[str, object]


@dataclass(frozen=True, slots=True)
class Preferences:
    pings: bool = True
    words_only: bool = False
    hidden: bool = False  # On no board, and taking no rank.


def preferences(connection: Connection, user_id: int) -> Preferences:
    saved = schema.preferences.c
    query = select(saved.pings, saved.words_only, saved.hidden).filter_by(user_id=user_id)
    return Preferences(*connection.execute(query).first() or ())


def save_preferences(connection: Connection, user_id: int, preferences: Preferences) -> None:
    lock_people(connection, exclusive=True)
    values = asdict(preferences)
    connection.execute(
        upsert(connection, schema.preferences, replace=tuple(values)),
        {"user_id": user_id, **values},
    )
    connection.execute(
        update(standings)
        .filter_by(user_id=user_id, hidden=not preferences.hidden)
        .values(hidden=preferences.hidden)
    )


def change_preferences(connection: Connection, /, user_id: int, **changes: bool) -> None:
    """Change some preferences and keep the rest, whatever else is saved at the same moment."""
    lock_people(connection, exclusive=True)
    save_preferences(connection, user_id, replace(preferences(connection, user_id), **changes))


def export(connection: Connection, user_id: int) -> Exported:
    """Everything stored about a person, in every server, ready for `json.dumps`.

    It holds nothing about anyone else, and no card of a deal still in play.
    """
    own_moves = (
        select(moves)
        .join(
            deal_scores,
            (deal_scores.c.guild_id == moves.c.guild_id)
            & (deal_scores.c.table_id == moves.c.table_id)
            & (deal_scores.c.number == moves.c.deal)
            & (deal_scores.c.seat == moves.c.seat),
        )
        .where(deal_scores.c.user_id == user_id, moves.c.mover != Mover.COMPUTER.value)
        .order_by(*moves.primary_key)
    )
    own = {table.name: select(table).where(person == user_id) for table, person in _personal()}
    del own["preferences"]
    parts = {
        "matches": own.pop("match_scores")
        .add_columns(matches.c.ended_at, matches.c.ended_early, matches.c.counts)
        .join(matches, SCORES_OF_MATCH)
        .order_by(matches.c.ended_at),
        "deals": own.pop("deal_scores")
        .add_columns(deals.c.code, deals.c.ended_at, deals.c.counts)
        .join(deals, SCORES_OF_DEAL)
        .order_by(deals.c.ended_at),
        "moves": own_moves,
        "comings": own.pop("comings").order_by(comings.c.at),
        "open_tables": own.pop("seating"),
        **own,
    }
    return {
        "user_id": str(user_id),
        "preferences": asdict(preferences(connection, user_id)),
        **{
            part: [
                {str(name): _readable(name, value) for name, value in row.items()}
                for row in connection.execute(query).mappings()
            ]
            for part, query in parts.items()
        },
    }


def forget(connection: Connection, user_id: int) -> None:
    """Delete a person from every server. Their seats in others' results stay, nameless.

    Snapshots are not storage's to edit: first take the person out of `tables.seating`'s tables.
    """
    lock_people(connection, exclusive=True)
    for table, person in _personal():
        if person.info == OWNER:
            connection.execute(delete(table).where(person == user_id))
        elif person.info == SHARER:
            connection.execute(update(table).where(person == user_id).values(blanks(table)))
    erasure.request(connection)


def _personal() -> list[tuple[Table, Column[int]]]:
    found = ((table, person_column(table)) for table in schema.metadata.tables.values())
    return [(table, person) for table, person in found if person is not None]


def _readable(column: str, value: object) -> object:
    match value:
        case int() if column.endswith("_id"):
            return str(value)  # Many JSON readers would round a 64-bit number.
        case int() if column.startswith("rating_"):
            return value / ratings.POINT
        case float():
            return datetime.fromtimestamp(value, UTC).isoformat(timespec="seconds")
    return value
