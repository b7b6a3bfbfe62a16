"""Who may not play in a server. A ban outlasts the deletion of its person's data."""

from sqlalchemy import Connection, delete, select

from bot.community import Community
from bot.scoring.moderating import Ban, By, Deed
from storage.connections.dialects import upsert
from storage.moderation import log
from storage.schema import bans


def ban(
    connection: Connection, community: Community, by: By, user_id: int, seconds: int | None
) -> None:
    """Ban for so many seconds, or for good. It replaces any earlier ban."""
    row = {"guild_id": community, "user_id": user_id, "until": seconds and by.at + seconds}
    connection.execute(upsert(connection, bans, replace=("until",)), row)
    log.add(connection, community, by, Deed.BAN, user_id, seconds)


def unban(connection: Connection, community: Community, by: By, user_id: int) -> None:
    expire(connection, by.at)
    if connection.execute(delete(bans).filter_by(guild_id=community, user_id=user_id)).rowcount:
        log.add(connection, community, by, Deed.UNBAN, user_id)


def find(connection: Connection, community: Community, user_id: int, now: float) -> Ban | None:
    row = connection.execute(
        select(bans.c.until).filter_by(guild_id=community, user_id=user_id)
    ).first()
    if row is None or (row.until is not None and row.until <= now):
        return None
    return Ban(row.until)


def expire(connection: Connection, now: float) -> None:
    connection.execute(delete(bans).where(bans.c.until <= now))
