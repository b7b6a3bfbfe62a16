"""The role that the bot has made for a server's monthly champions, and who has been given it."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, select, update

from bot.community import Community
from storage import servers
from storage.connections.dialects import lock_people, upsert
from storage.schema import champions, season_role_holders, season_roles


@dataclass(frozen=True, slots=True)
class SeasonRole:
    role_id: int
    holders: frozenset[int]


def get(connection: Connection, community: Community) -> SeasonRole | None:
    role_id = connection.scalar(select(season_roles.c.role_id).filter_by(guild_id=community))
    holders = select(season_role_holders.c.user_id).filter_by(guild_id=community)
    return SeasonRole(role_id, frozenset(connection.scalars(holders))) if role_id else None


def choose(connection: Connection, community: Community, role_id: int) -> None:
    """Replace any earlier role, which must have been deleted."""
    servers.register(connection, community)
    connection.execute(delete(season_role_holders).filter_by(guild_id=community))
    row = {"guild_id": community, "role_id": role_id, "month": ""}
    connection.execute(upsert(connection, season_roles, ("role_id", "month")), row)


def due(connection: Connection, month: str) -> list[Community]:
    """The servers whose role has yet to pass to this month's champions."""
    query = select(season_roles.c.guild_id).where(season_roles.c.month < month)
    return [*connection.scalars(query)]


def passed_on(connection: Connection, community: Community, month: str) -> None:
    connection.execute(update(season_roles).filter_by(guild_id=community).values(month=month))


def set_holder(connection: Connection, community: Community, user_id: int, *, holds: bool) -> None:
    lock_people(connection, exclusive=False)
    row = {"guild_id": community, "user_id": user_id}
    if holds:
        connection.execute(upsert(connection, season_role_holders), row)
    else:
        connection.execute(delete(season_role_holders).filter_by(**row))


def held_by(connection: Connection, user_id: int) -> dict[Community, int]:
    theirs = select(season_role_holders.c.guild_id).filter_by(user_id=user_id)
    rows = connection.execute(select(season_roles).where(season_roles.c.guild_id.in_(theirs)))
    return {row.guild_id: row.role_id for row in rows}


def won_by(connection: Connection, user_id: int, month: str) -> list[Community]:
    """The servers with such a role in which a person was a champion of this month."""
    won = select(champions.c.guild_id).filter_by(user_id=user_id, month=month)
    query = select(season_roles.c.guild_id).where(season_roles.c.guild_id.in_(won))
    return [*connection.scalars(query)]
