"""Takes people off a server's boards and puts them back, with a line in the log.

Each returns the person's name or, if they have no result in this server, None.
"""

from sqlalchemy import Connection

from bot.community import Community
from bot.scoring.moderating import By, Deed
from storage.moderation import log
from storage.scores import removals


def take_off(connection: Connection, community: Community, by: By, user_id: int) -> str | None:
    was_off = removals.is_taken_off(connection, community, user_id)
    name = removals.take_off(connection, community, user_id, by.at)
    if name is not None and not was_off:
        log.add(connection, community, by, Deed.TAKE_OFF, user_id)
    return name


def put_back(connection: Connection, community: Community, by: By, user_id: int) -> str | None:
    if removals.is_taken_off(connection, community, user_id):
        log.add(connection, community, by, Deed.PUT_BACK, user_id)
    return removals.put_back(connection, community, user_id)
