"""A person's preferences, and their rights: to see what is stored, and to have it deleted."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime

from sqlalchemy import Connection, Executable, delete, select, update

from storage import ratings, schema
from storage.changes import Mover
from storage.dialects import lock_people, upsert
from storage.schema import (
    SCORES_OF_DEAL,
    SCORES_OF_MATCH,
    comings,
    deal_scores,
    deals,
    match_scores,
    matches,
    moves,
    names,
    seating,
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


def change_preferences(connection: Connection, user_id: int, **changes: bool) -> None:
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
    parts: dict[str, Executable] = {
        "names": select(names).filter_by(user_id=user_id),
        "standings": select(standings).filter_by(user_id=user_id),
        "matches": select(match_scores, matches.c.ended_at, matches.c.ended_early, matches.c.counts)
        .filter_by(user_id=user_id)
        .join(matches, SCORES_OF_MATCH)
        .order_by(matches.c.ended_at),
        "deals": select(deal_scores, deals.c.code, deals.c.ended_at, deals.c.counts)
        .filter_by(user_id=user_id)
        .join(deals, SCORES_OF_DEAL)
        .order_by(deals.c.ended_at),
        "moves": own_moves,
        "comings": select(comings).filter_by(user_id=user_id).order_by(comings.c.at),
        "open_tables": select(seating).filter_by(user_id=user_id),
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
    for table in (schema.preferences, names, standings, comings):
        connection.execute(delete(table).filter_by(user_id=user_id))
    nameless = {"user_id": None, "name": ""}
    connection.execute(update(deal_scores).filter_by(user_id=user_id).values(nameless))
    # The change stays, so that a match still sums to zero. The rating would link the seats.
    connection.execute(
        update(match_scores).filter_by(user_id=user_id).values(**nameless, rating_before=None)
    )


def _readable(column: str, value: object) -> object:
    match value:
        case int() if column.endswith("_id"):
            return str(value)  # Many JSON readers would round a 64-bit number.
        case int() if column.startswith("rating_"):
            return value / ratings.POINT
        case float():
            return datetime.fromtimestamp(value, UTC).isoformat(timespec="seconds")
    return value
