"""The people who are off a server's boards: taken off by a moderator, or gone from the server."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, delete, select, update

from bot.community import Community
from bot.scoring.results import Occupant
from storage import names, schema
from storage.connections.dialects import lock_people, upsert
from storage.schema import board_removals, preferences, standings


def take_off(connection: Connection, community: Community, user_id: int, at: float) -> str | None:
    """Return the person's name or, if they have no result in this server, None."""
    lock_people(connection, exclusive=True)
    person = {"guild_id": community, "user_id": user_id}
    if (name := names.get(connection, community, user_id)) is not None:
        removal = upsert(connection, board_removals, replace=("departed",))
        connection.execute(removal, {**person, "at": at, "departed": None})
        mark_standings(connection, user_id)
    return name


def put_back(connection: Connection, community: Community, user_id: int) -> str | None:
    """Return what `take_off` does. Somebody who has hidden themselves stays hidden."""
    lock_people(connection, exclusive=True)
    person = {"guild_id": community, "user_id": user_id}
    connection.execute(delete(board_removals).filter_by(**person, departed=None))
    mark_standings(connection, user_id)
    return names.get(connection, community, user_id)


def note_departures(
    connection: Connection, community: Community, user_ids: Collection[int], at: float
) -> None:
    """Take off the boards, until they play here again, those of these people who are on any."""
    lock_people(connection, exclusive=True)
    named = schema.names.c.user_id
    known = select(named).filter_by(guild_id=community)
    for user_id in connection.scalars(known.where(named.in_(user_ids))).all():
        row = {"guild_id": community, "user_id": user_id, "at": at, "departed": True}
        connection.execute(upsert(connection, board_removals), row)
        mark_standings(connection, user_id)


def has_departed(connection: Connection, community: Community, user_id: int) -> bool:
    query = select(board_removals).filter_by(guild_id=community, user_id=user_id, departed=True)
    return connection.execute(query).first() is not None


def note_return(connection: Connection, community: Community, user_id: int) -> None:
    lock_people(connection, exclusive=True)
    person = {"guild_id": community, "user_id": user_id}
    connection.execute(delete(board_removals).filter_by(**person, departed=True))
    mark_standings(connection, user_id)


def is_taken_off(connection: Connection, community: Community, user_id: int) -> bool:
    query = select(board_removals).filter_by(guild_id=community, user_id=user_id, departed=None)
    return connection.execute(query).first() is not None


def taken_off(connection: Connection, community: Community) -> list[Occupant]:
    """The latest first."""
    off, named = board_removals.c, schema.names.c
    rows = connection.execute(
        select(named.name, named.user_id)
        .join(board_removals, (off.guild_id == named.guild_id) & (off.user_id == named.user_id))
        .where(off.guild_id == community, off.departed.is_(None))
        .order_by(off.at.desc(), off.user_id)
    )
    return [Occupant(name, user_id, None) for name, user_id in rows]


def is_listed(community: Community, user_id: ColumnElement[int]) -> ColumnElement[bool]:
    """Whether a person is neither hidden nor off this server's boards."""
    hidden = select(preferences).filter_by(user_id=user_id, hidden=True)
    off = select(board_removals).filter_by(guild_id=community, user_id=user_id)
    return ~hidden.exists() & ~off.exists()


def unlisted(connection: Connection, community: Community, user_ids: list[int]) -> set[int]:
    """Those of these people who are hidden, or taken off this server's boards."""
    off = board_removals.c
    hidden = select(preferences.c.user_id).where(
        preferences.c.hidden, preferences.c.user_id.in_(user_ids)
    )
    removed = select(off.user_id).where(off.guild_id == community, off.user_id.in_(user_ids))
    return set(connection.scalars(hidden.union(removed)))


def mark_standings(connection: Connection, user_id: int) -> None:
    """Copy to a person's standings whether each is unlisted, since the boards' indexes need it."""
    hidden = select(preferences).filter_by(user_id=user_id, hidden=True).exists()
    servers = select(board_removals.c.guild_id).filter_by(user_id=user_id)
    off = hidden | standings.c.guild_id.in_(servers)
    connection.execute(
        update(standings)
        .where(standings.c.user_id == user_id, standings.c.hidden != off)
        .values(hidden=off)
    )
