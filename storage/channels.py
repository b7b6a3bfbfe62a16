"""The channels that a server has chosen for its tables and its announcements."""

from collections.abc import Iterable
from enum import StrEnum

from sqlalchemy import Connection, delete, select

from bot.community import Community
from storage import servers
from storage.connections.dialects import upsert
from storage.schema import chosen_channels


class Use(StrEnum):
    TABLES = "tables"
    SEASONS = "seasons"


def chosen(connection: Connection, community: Community, use: Use) -> list[int]:
    query = select(chosen_channels.c.channel_id).filter_by(guild_id=community, use=use.value)
    return sorted(connection.scalars(query))


def choose(connection: Connection, community: Community, use: Use, ids: Iterable[int]) -> None:
    """Replace the channels for one use."""
    key = {"guild_id": community, "use": use.value}
    servers.register(connection, community)
    connection.execute(delete(chosen_channels).filter_by(**key))
    for channel_id in ids:
        connection.execute(upsert(connection, chosen_channels), {**key, "channel_id": channel_id})
