"""The people and servers that the host has blocked. Discord never gives two of them one id."""

from sqlalchemy import Connection, delete, exists, select

from storage import people, schema
from storage.connections.dialects import upsert
from storage.schema import blocks


def every(connection: Connection) -> dict[int, float]:
    """Return when each was blocked, the earliest first."""
    rows = connection.execute(select(blocks).order_by(blocks.c.at))
    return {row.blocked_id: row.at for row in rows}


def block(connection: Connection, discord_id: int, now: float) -> None:
    connection.execute(upsert(connection, blocks), {"blocked_id": discord_id, "at": now})


def unblock(connection: Connection, discord_id: int) -> bool:
    """False if there was no such block."""
    return connection.execute(delete(blocks).filter_by(blocked_id=discord_id)).rowcount > 0


def kind_of(connection: Connection, discord_id: int) -> str | None:
    """Return "person" or "server", if anything else is stored under this id."""
    places = (schema.servers, schema.tables, schema.matches)
    if any(connection.scalar(select(exists().where(it.c.guild_id == discord_id))) for it in places):
        return "server"
    return "person" if people.is_known(connection, discord_id) else None
