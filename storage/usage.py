"""How much the bot is used, for its host: counts that name nobody."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, distinct, func, select, text

from storage.schema import SCORES_OF_MATCH, match_scores, matches, tables

WEEK = 7 * 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class Activity:
    """Of finished matches. DMs are no servers, and computers and deleted people no players."""

    servers: int
    players: int
    matches: int


@dataclass(frozen=True, slots=True)
class Usage:
    weeks: dict[float, Activity]  # By their start, the oldest first.
    ever: Activity
    by_setup: dict[str, int]  # Matches, by their setup as it is stored.
    open_tables: int
    size: int  # In bytes.


def usage(connection: Connection, week_starts: list[float]) -> Usage:
    ended = matches.c.ended_at
    by_setup = select(matches.c.setup, func.count()).group_by(matches.c.setup)
    size = (
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if connection.dialect.name == "sqlite"
        else "SELECT pg_database_size(current_database())"
    )
    return Usage(
        {at: _activity(connection, ended >= at, ended < at + WEEK) for at in week_starts},
        _activity(connection),
        dict(connection.execute(by_setup).all()),
        connection.execute(select(func.count()).select_from(tables)).scalar_one(),
        connection.execute(text(size)).scalar_one(),
    )


def _activity(connection: Connection, *when: ColumnElement[bool]) -> Activity:
    community = matches.c.guild_id
    counts = select(func.count(distinct(community)).filter(community > 0), func.count())
    servers, played = connection.execute(counts.select_from(matches).where(*when)).one()
    people = select(func.count(distinct(match_scores.c.user_id))).select_from(matches)
    players = connection.execute(people.join(match_scores, SCORES_OF_MATCH).where(*when))
    return Activity(servers, players.scalar_one(), played)
