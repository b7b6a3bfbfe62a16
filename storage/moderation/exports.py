"""A server's standings and matches for its moderators, without anyone hidden or removed."""

from sqlalchemy import Connection, select

from bot.community import Community
from bot.scoring.boards import Period
from storage.schema import SUMS, board_removals, names, preferences, standings


def all_time(connection: Connection, community: Community) -> list[tuple[str, dict[str, int]]]:
    """The name and the sums of everyone on the leaderboards, the best rated first."""
    it = standings.c
    rows = connection.execute(
        select(names.c.name, *it[SUMS])
        .join(names, (names.c.guild_id == it.guild_id) & (names.c.user_id == it.user_id))
        .where(it.guild_id == community, it.period == Period.ALL.value, ~it.hidden)
        .order_by(it.rated_matches == 0, it.rating_change.desc(), it.wins.desc(), it.user_id)
    )
    return [(name, dict(zip(SUMS, sums, strict=True))) for name, *sums in rows]


def left_out(connection: Connection, community: Community) -> set[int]:
    hidden = select(preferences.c.user_id).filter_by(hidden=True)
    removed = select(board_removals.c.user_id).filter_by(guild_id=community, departed=None)
    return set(connection.scalars(hidden.union(removed)))
