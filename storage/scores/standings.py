"""Keeps each person's running sums for a week, a month and all time, which the boards read."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, select

from bot.community import Community
from bot.scoring import ratings
from bot.scoring.boards import Period, in_period
from storage.connections.dialects import upsert
from storage.schema import SUMS, standings
from storage.scores import removals


def add(
    connection: Connection,
    community: Community,
    at: float,
    gains: Iterable[tuple[int, Mapping[str, int]]],
) -> None:
    """Add each (user id, amounts by column) to that person's sums for the periods around `at`."""
    gains = list(gains)
    if not gains:
        return
    unlisted = removals.unlisted(connection, community, [user for user, _ in gains])
    rated = [user for user, amounts in gains if "rating_change" in amounts]
    before = current_ratings(connection, community, rated) if rated else {}
    rows = [
        {"guild_id": community, "user_id": user, "period": it.key(at), "hidden": user in unlisted}
        | {**dict.fromkeys(SUMS, 0), **in_period(amounts, it, before.get(user))}
        for user, amounts in gains
        for it in Period
    ]
    connection.execute(upsert(connection, standings, add=SUMS), rows)


def all_time(connection: Connection, community: Community, user_id: int) -> dict[str, int]:
    """A person's sums by column. Empty if nothing of theirs counts."""
    sums = select(*standings.c[SUMS]).filter_by(guild_id=community, user_id=user_id)
    row = connection.execute(sums.filter_by(period=Period.ALL.value)).first()
    return dict(zip(SUMS, row, strict=True)) if row else {}


def current_ratings(
    connection: Connection, community: Community, user_ids: Iterable[int]
) -> dict[int, int]:
    """Each person's rating in this server, in thousandths."""
    found = dict.fromkeys(user_ids, ratings.START)
    rows = connection.execute(
        select(standings.c.user_id, standings.c.rating_change)
        .filter_by(guild_id=community, period=Period.ALL.value)
        .where(standings.c.user_id.in_(list(found)))
    )
    return found | {user_id: ratings.START + change for user_id, change in rows}


def ratings_of(connection: Connection, user_id: int) -> dict[Community, int]:
    """A person's rating, in thousandths, by each server in which they have a result."""
    rows = connection.execute(
        select(standings.c.guild_id, standings.c.rating_change).filter_by(
            user_id=user_id, period=Period.ALL.value
        )
    )
    return {community: ratings.START + change for community, change in rows}
