"""The channels that a server has chosen for its tables and its announcements."""

from collections.abc import Iterable
from enum import StrEnum

from sqlalchemy import Connection, delete, select

from bot.community import Community
from storage.connections.dialects import upsert
from storage.schema import chosen_channels, servers


class Use(StrEnum):
    TABLES = "tables"
    SEASONS = "seasons"


def chosen(connection: Connection, community: Community, use: Use) -> list[int]:
    query = select(chosen_channels.c.channel_id).filter_by(guild_id=community, use=use.value)
    return sorted(connection.scalars(query))


def choose(connection: Connection, community: Community, use: Use, ids: Iterable[int]) -> None:
    """Replace the channels for one use."""
    key = {"guild_id": community, "use": use.value}
    # A server without a row in `servers` would be missed if it removed the bot during downtime.
    connection.execute(upsert(connection, servers), {"guild_id": community})
    connection.execute(delete(chosen_channels).filter_by(**key))
    for channel_id in ids:
        connection.execute(upsert(connection, chosen_channels), {**key, "channel_id": channel_id})
