"""Past months: fixing their champions, reading them, and keeping track of their announcement."""

from dataclasses import dataclass

from sqlalchemy import Connection, Select, func, insert, literal_column, select, update

from bot.community import Community
from bot.scoring.boards import Board, Line, Period
from bot.scoring.champions import Champion, Page, Season, last_month, start_of
from bot.scoring.results import Occupant
from storage import channels
from storage.connections.dialects import lock_people, upsert
from storage.schema import BOARDS, champions, seasons, servers, standings
from storage.scores import boards, removals

PAGE_SIZE = 4
_MOST_CHAMPIONS = 100  # Of one board, all tied.


@dataclass(frozen=True, slots=True)
class Announcement:
    season: Season
    channel_id: int
    tried_at: float | None  # When it was sent without a sure answer from Discord.


def due(connection: Connection, now: float) -> list[Community]:
    """The communities that have a season to close, or last month's to announce."""
    here = servers.c.guild_id
    latest = select(func.coalesce(func.max(seasons.c.month), "")).where(seasons.c.guild_id == here)
    after = latest.correlate(servers).scalar_subquery()
    unannounced = select(seasons).filter_by(guild_id=here, month=last_month(now), to_announce=True)
    ended = _next_month(here, after, now).scalar_subquery().is_not(None)
    return [*connection.scalars(select(here).where(ended | unannounced.exists()))]


def unclosed(connection: Connection, community: Community, now: float) -> list[str]:
    """The past months, since the last season, in which somebody on the boards played."""
    latest = select(func.max(seasons.c.month)).filter_by(guild_id=community)
    after, months = connection.scalar(latest) or "", []
    # Asking for one month after another skips along the index. DISTINCT would read all of it.
    while after := connection.scalar(_next_month(community, after, now)):
        months.append(after)
    return months


def _next_month(community: object, after: object, now: float) -> Select[str]:
    """`community` and `after` are values, or columns of an outer query."""
    return select(func.min(standings.c.period)).where(
        standings.c.guild_id == community,
        standings.c.period.like("____-__"),
        standings.c.period > after,
        standings.c.period < Period.MONTH.key(now),
        literal_column(BOARDS[Board.WINS].condition),
    )


def leaders(connection: Connection, community: Community, month: str) -> set[int]:
    """Who would be champions if the month were closed now."""
    return {it.user_id for _, it in _firsts(connection, community, month)}


def _firsts(connection: Connection, community: Community, month: str) -> list[tuple[Board, Line]]:
    found = []
    for board in Board:
        top = boards.page(
            connection, community, board, Period.MONTH, start_of(month), size=_MOST_CHAMPIONS
        )
        found += [(board, it) for it in top.lines if it.rank == 1 and it.score(board) > 0]
    return found


def close(connection: Connection, community: Community, month: str) -> None:
    """Fix the champions of a month that has ended, unless that has been done."""
    lock_people(connection, exclusive=False)
    key = {"guild_id": community, "month": month}
    found = _firsts(connection, community, month)
    to_announce = bool(found and channels.chosen(connection, community, channels.Use.SEASONS))
    added = upsert(connection, seasons).returning(seasons.c.month)
    if connection.scalar(added, {**key, "to_announce": to_announce}) and found:
        rows = [
            {"board": board.value, "name": it.name, "user_id": it.user_id, "score": it.score(board)}
            for board, it in found
        ]
        connection.execute(
            insert(champions), [{**key, "number": n, **row} for n, row in enumerate(rows)]
        )


def page(connection: Connection, community: Community, number: int = 0) -> Page:
    months = connection.scalars(
        select(seasons.c.month)
        .filter_by(guild_id=community)
        .order_by(seasons.c.month.desc())
        .offset(number * PAGE_SIZE)
        .limit(PAGE_SIZE + 1)
    ).all()
    found = tuple(season(connection, community, month) for month in months[:PAGE_SIZE])
    return Page(number, found, len(months) > PAGE_SIZE)


def announcement(connection: Connection, community: Community, month: str) -> Announcement | None:
    """What is still to be announced of a month, if anything."""
    query = select(seasons.c.tried_at).filter_by(guild_id=community, month=month, to_announce=True)
    if (row := connection.execute(query).first()) is None:
        return None
    if not (chosen := channels.chosen(connection, community, channels.Use.SEASONS)):
        return None
    return Announcement(season(connection, community, month), chosen[0], row.tried_at)


def trying(connection: Connection, community: Community, month: str, at: float | None) -> None:
    """Note that the announcement is about to be sent or, given None, that it was surely not."""
    row = update(seasons).filter_by(guild_id=community, month=month)
    connection.execute(row.values(tried_at=at))


def announced(connection: Connection, community: Community, month: str) -> None:
    row = update(seasons).filter_by(guild_id=community, month=month)
    connection.execute(row.values(to_announce=False))


def season(connection: Connection, community: Community, month: str) -> Season:
    rows = connection.execute(
        select(champions).filter_by(guild_id=community, month=month).order_by(champions.c.number)
    ).all()
    unlisted = removals.unlisted(connection, community, [it.user_id for it in rows if it.user_id])
    return Season(
        month,
        tuple(
            Champion(
                Board(it.board),
                Occupant(it.name, it.user_id, None),
                it.score,
                it.user_id in unlisted,
            )
            for it in rows
        ),
    )
