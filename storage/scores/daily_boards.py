"""The daily deal's boards. An attempt shows in each community that has the person's name."""

from datetime import date

from sqlalchemy import Connection, Executable, Subquery, case, func, select

from bot.community import Community
from bot.scoring.daily import FINISHED, Line, Page, Span, Status
from bot.scoring.results import Occupant
from storage import servers
from storage.connections.dialects import lock_people
from storage.schema import board_removals, daily_attempts, names, preferences
from storage.scores.boards import PAGE_SIZE
from storage.scores.results import store_names


def page(
    connection: Connection, community: Community, span: Span, today: date, reader: int, number: int
) -> Page:
    """A page of a board, or its first if there is no such page. Ties share a rank."""
    board = _board(community, span, today)
    in_order = select(board).order_by(board.c.rank, board.c.user_id)
    found = _lines(connection, in_order.offset(number * PAGE_SIZE).limit(PAGE_SIZE + 1))
    if number and not found:
        return page(connection, community, span, today, reader, 0)
    own = _lines(connection, select(board).filter_by(user_id=reader))
    return Page(number, tuple(found[:PAGE_SIZE]), len(found) > PAGE_SIZE, own[0] if own else None)


def join(connection: Connection, community: Community, user_id: int, name: str) -> None:
    """Put a person on a community's daily boards, though they have played no hand there."""
    lock_people(connection, exclusive=False)
    servers.register(connection, community)
    store_names(connection, community, [Occupant(name, user_id, None)])


def _lines(connection: Connection, query: Executable) -> list[Line]:
    return [
        Line(rank, Occupant(name, user_id, None), *sums)
        for rank, user_id, name, *sums in connection.execute(query)
    ]


def _board(community: Community, span: Span, today: date) -> Subquery:
    """Over several days a loss takes nothing away, or it would pay to stay away or give up."""
    it = daily_attempts.c
    won = it.status == Status.WON.value
    wins, finished = func.count(case((won, 1))), func.count(case((it.status.in_(FINISHED), 1)))
    points = func.sum(it.score if span is Span.TODAY else case((won, it.score), else_=0))
    order = (wins, finished, points) if span is Span.TODAY else (wins, points, finished)
    rank = func.rank().over(order_by=[column.desc() for column in order])
    hidden = select(preferences).filter_by(user_id=it.user_id, hidden=True)
    taken_off = select(board_removals).filter_by(guild_id=community, user_id=it.user_id)
    return (
        select(rank.label("rank"), it.user_id, names.c.name, func.count(), finished, wins, points)
        .join(names, (names.c.guild_id == community) & (names.c.user_id == it.user_id))
        .where(it.day.between(str(span.first_day(today)), str(today)))
        .where(it.status != Status.PLAYING.value, ~hidden.exists(), ~taken_off.exists())
        .group_by(it.user_id, names.c.name)
        .subquery()
    )
