"""Where each server's home post is, what it shows, and which servers have been greeted."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, select, update

from bot.community import Community
from storage import servers
from storage.connections.dialects import upsert
from storage.schema import greetings, home_posts, names


@dataclass(frozen=True, slots=True)
class HomePost:
    channel_id: int
    message_id: int
    shown: str | None  # A digest of what it shows. None if an edit may have got through.
    edited_at: float


def every(connection: Connection) -> dict[Community, HomePost]:
    return {community: HomePost(*it) for community, *it in connection.execute(select(home_posts))}


def put(connection: Connection, community: Community, post: HomePost) -> None:
    servers.register(connection, community)
    row = asdict(post)
    connection.execute(upsert(connection, home_posts, tuple(row)), {"guild_id": community, **row})


def note_edit(connection: Connection, community: Community, post: HomePost) -> None:
    """This changes nothing if the post has been deleted or replaced meanwhile."""
    it = update(home_posts).filter_by(guild_id=community, message_id=post.message_id)
    connection.execute(it.values(shown=post.shown, edited_at=post.edited_at))


def remove(connection: Connection, community: Community, message_id: int) -> None:
    connection.execute(delete(home_posts).filter_by(guild_id=community, message_id=message_id))


def knowing(connection: Connection, user_id: int) -> list[Community]:
    """The communities that have a person's name, and so could show it."""
    return [*connection.scalars(select(names.c.guild_id).filter_by(user_id=user_id))]


def claim_greeting(connection: Connection, community: Community) -> bool:
    """False if the server has had its greeting."""
    servers.register(connection, community)
    adding = upsert(connection, greetings).returning(greetings.c.guild_id)
    return connection.scalar(adding, {"guild_id": community}) is not None
