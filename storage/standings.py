"""Keeps each person's running sums for a week, a month and all time, which the boards read."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, select

from bot.community import Community
from bot.scoring import ratings
from bot.scoring.boards import Period
from storage.dialects import upsert
from storage.schema import SUMS, preferences, standings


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
    hidden = set(
        connection.scalars(
            select(preferences.c.user_id).where(
                preferences.c.hidden, preferences.c.user_id.in_([user for user, _ in gains])
            )
        )
    )
    periods = [period.key(at) for period in Period]
    connection.execute(
        upsert(connection, standings, add=SUMS),
        [
            {"guild_id": community, "user_id": user, "period": period, "hidden": user in hidden}
            | {name: amounts.get(name, 0) for name in SUMS}
            for user, amounts in gains
            for period in periods
        ],
    )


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
