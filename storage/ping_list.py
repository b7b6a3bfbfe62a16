"""The members who have asked to be pinged in a server, and how often each of them may be."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, Connection, Select, case, delete, func, select, update

from bot.community import Community
from storage import servers
from storage.connections.dialects import lock_people, upsert
from storage.schema import bans, blocks, ping_list, pings, seating, tables

_HOUR, _DAY = 3600, 24 * 3600
MOST_A_DAY = 3  # For one person, from all servers together.
LEAST_GAP = _HOUR  # Likewise.
# After so many pings in a row to which somebody has not come, a server waits so long.
SLOWER = ((10, 30 * _DAY), (6, 6 * _DAY), (3, _DAY))
PLAYING_FOR = _HOUR / 2  # After the last change to one of a person's tables.
SEARCH_GAP = 10 * 60  # For one searcher, and for one channel.
MOST_SEARCHES_A_DAY = 6  # By one person, in all servers together.


def topics(connection: Connection, community: Community, user_id: int) -> set[str]:
    query = select(ping_list.c.topic).filter_by(guild_id=community, user_id=user_id)
    return set(connection.scalars(query))


def join(connection: Connection, community: Community, user_id: int, new: Collection[str]) -> None:
    lock_people(connection, exclusive=False)
    servers.register(connection, community)
    rows = [{"guild_id": community, "user_id": user_id, "topic": it, "unanswered": 0} for it in new]
    connection.execute(upsert(connection, ping_list), rows)


def leave(connection: Connection, community: Community, user_id: int, old: Collection[str]) -> None:
    theirs = delete(ping_list).filter_by(guild_id=community, user_id=user_id)
    connection.execute(theirs.where(ping_list.c.topic.in_(old)))


def drop(connection: Connection, community: Community, user_ids: Collection[int]) -> None:
    """Take off the list people who have left the server."""
    here = delete(ping_list).filter_by(guild_id=community)
    connection.execute(here.where(ping_list.c.user_id.in_(user_ids)))


def candidates(
    connection: Connection, community: Community, topic: str, now: float, most: int
) -> list[int]:
    """Those who may be pinged now. Whoever comes is first, and then whoever has waited longest."""
    it = ping_list.c
    order = it.unanswered, func.coalesce(it.pinged_at, 0), func.random()
    return [*connection.scalars(_pingable(community, topic, now).order_by(*order).limit(most))]


def claim(
    connection: Connection,
    community: Community,
    topic: str,
    user_ids: Sequence[int],
    now: float,
    most: int,
) -> tuple[int, ...]:
    """Count a ping for the first so many of these who may still have one, and return them."""
    lock_people(connection, exclusive=True)  # Or two processes could each give somebody's last.
    it = ping_list.c
    allowed = {
        *connection.scalars(_pingable(community, topic, now).where(it.user_id.in_(user_ids)))
    }
    chosen = tuple(user_id for user_id in user_ids if user_id in allowed)[:most]
    if chosen:
        theirs = update(ping_list).filter_by(guild_id=community, topic=topic)
        counted = {"unanswered": it.unanswered + 1, "pinged_at": now}
        connection.execute(theirs.where(it.user_id.in_(chosen)).values(counted))
        _log(connection, community, chosen, now, None)
    return chosen


def next_search(connection: Connection, channel_id: int, user_id: int, now: float) -> float:
    """Return when this person may next have players pinged to this channel."""
    it = pings.c
    searches = select(it.at).where(it.searched_in.is_not(None)).order_by(it.at.desc())
    own = connection.scalars(searches.filter_by(user_id=user_id).limit(MOST_SEARCHES_A_DAY)).all()
    here = connection.scalars(searches.filter_by(searched_in=channel_id).limit(1)).all()
    waits = [at + SEARCH_GAP for at in (*own, *here)]
    return max(now, *waits, own[-1] + _DAY if len(own) == MOST_SEARCHES_A_DAY else now)


def note_search(
    connection: Connection, community: Community, channel_id: int, user_id: int, now: float
) -> None:
    lock_people(connection, exclusive=False)
    _log(connection, community, [user_id], now, channel_id)


def awaited(connection: Connection, community: Community, user_ids: Collection[int]) -> bool:
    """Whether any of these people has been pinged here since they last came."""
    return (
        connection.execute(select(ping_list).where(*_awaited(community, user_ids))).first()
        is not None
    )


def came(connection: Connection, community: Community, user_ids: Collection[int]) -> None:
    connection.execute(update(ping_list).where(*_awaited(community, user_ids)).values(unanswered=0))


def _awaited(community: Community, user_ids: Collection[int]) -> list[ColumnElement[bool]]:
    it = ping_list.c
    return [it.guild_id == community, it.user_id.in_(user_ids), it.unanswered > 0]


def _pingable(community: Community, topic: str, now: float) -> Select[int]:
    it = ping_list.c
    gap = case(*((it.unanswered >= count, seconds) for count, seconds in SLOWER), else_=0)
    got = select(func.count()).where(pings.c.user_id == it.user_id, pings.c.searched_in.is_(None))
    playing = (
        select(seating)
        .join(tables, tables.c.id == seating.c.table_id)
        .where(seating.c.user_id == it.user_id, tables.c.changed_at > now - PLAYING_FOR)
    )
    banned = select(bans).filter_by(guild_id=community, user_id=it.user_id)
    return select(it.user_id).where(
        it.guild_id == community,
        it.topic == topic,
        func.coalesce(it.pinged_at, 0) + gap <= now,
        got.where(pings.c.at > now - LEAST_GAP).scalar_subquery() == 0,
        got.where(pings.c.at > now - _DAY).scalar_subquery() < MOST_A_DAY,
        ~playing.exists(),
        ~banned.where(bans.c.until.is_(None) | (bans.c.until > now)).exists(),
        ~select(blocks).filter_by(blocked_id=it.user_id).exists(),
    )


def _log(
    connection: Connection,
    community: Community,
    user_ids: Sequence[int],
    now: float,
    searched_in: int | None,
) -> None:
    connection.execute(delete(pings).where(pings.c.at <= now - _DAY))
    row = {"guild_id": community, "at": now, "searched_in": searched_in}
    connection.execute(upsert(connection, pings), [row | {"user_id": it} for it in user_ids])
