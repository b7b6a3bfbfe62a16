"""The people whom a moderator has taken off a server's boards."""

from sqlalchemy import Connection, delete, select, update

from bot.community import Community
from bot.scoring.results import Occupant
from storage.connections.dialects import lock_people, upsert
from storage.schema import board_removals, names, preferences, standings


def take_off(connection: Connection, community: Community, user_id: int, at: float) -> str | None:
    """Return the person's name or, if they have no result in this server, None."""
    lock_people(connection, exclusive=True)
    person = {"guild_id": community, "user_id": user_id}
    name: str | None = connection.scalar(select(names.c.name).filter_by(**person))
    if name is not None:
        connection.execute(upsert(connection, board_removals), {**person, "at": at})
        mark_standings(connection, user_id)
    return name


def put_back(connection: Connection, community: Community, user_id: int) -> str | None:
    """Return what `take_off` does. Somebody who has hidden themselves stays hidden."""
    lock_people(connection, exclusive=True)
    person = {"guild_id": community, "user_id": user_id}
    connection.execute(delete(board_removals).filter_by(**person))
    mark_standings(connection, user_id)
    name: str | None = connection.scalar(select(names.c.name).filter_by(**person))
    return name


def is_taken_off(connection: Connection, community: Community, user_id: int) -> bool:
    query = select(board_removals).filter_by(guild_id=community, user_id=user_id)
    return connection.execute(query).first() is not None


def taken_off(connection: Connection, community: Community) -> list[Occupant]:
    """The latest first."""
    off = board_removals.c
    rows = connection.execute(
        select(names.c.name, names.c.user_id)
        .join(board_removals, (off.guild_id == names.c.guild_id) & (off.user_id == names.c.user_id))
        .where(off.guild_id == community)
        .order_by(off.at.desc(), off.user_id)
    )
    return [Occupant(name, user_id, None) for name, user_id in rows]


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
