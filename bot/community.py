"""The people whose scores a match joins: those of a server, of a DM or of a group DM."""

from typing import NewType

# A server's id or, negated, the channel id of a DM or group DM. It is stored as `guild_id`.
Community = NewType("Community", int)


def community_of(guild_id: int | None, channel_id: int) -> Community:
    return Community(guild_id or -channel_id)


def is_server(community: Community) -> bool:
    return community > 0
