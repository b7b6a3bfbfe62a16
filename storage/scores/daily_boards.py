"""The daily deal's boards. An attempt shows in each community that has the person's name."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import Connection, Subquery, case, func, select

from bot.community import Community
from bot.scoring.boards import Span
from bot.scoring.daily import DAY, FINISHED, Line, Page, Status
from bot.scoring.results import Occupant
from storage import names, schema, servers
from storage.connections.dialects import lock_people, upsert
from storage.schema import (
    DAILY_SUMS,
    daily_attempts,
    daily_totals,
)
from storage.scores.boards import PAGE_SIZE
from storage.scores.removals import is_listed


def page(
    connection: Connection, community: Community, span: Span, today: date, reader: int, number: int
) -> Page:
    """A page of a board, or its first if there is no such page. Ties share a rank."""
    board, first = _board(community, span, today), number * PAGE_SIZE + 1
    on_page = range(first, first + PAGE_SIZE)
    wanted = board.c.position.between(first, on_page.stop) | (board.c.user_id == reader)
    rows = connection.execute(select(board).where(wanted).order_by(board.c.position))
    found = {
        position: Line(rank, Occupant(name, user_id, None), *sums)
        for position, rank, name, user_id, *sums in rows
    }
    if number and first not in found:
        return page(connection, community, span, today, reader, 0)
    own = next((it for it in found.values() if it.occupant.user_id == reader), None)
    lines = tuple(found[position] for position in on_page if position in found)
    return Page(number, lines, on_page.stop in found, own)


def add(connection: Connection, day: date, user_ids: Sequence[int], **gains: int) -> None:
    """Add to these people's sums for a day's month and for all time. See `DAILY_SUMS`."""
    sums = dict.fromkeys(DAILY_SUMS, 0) | gains
    rows = [
        {"period": period, "user_id": user_id, **sums}
        for user_id in user_ids
        for period in _periods(day).values()
    ]
    if rows:
        connection.execute(upsert(connection, daily_totals, add=DAILY_SUMS), rows)


def join(connection: Connection, community: Community, user_id: int, name: str) -> None:
    """Put a person on a community's daily boards, though they have played no hand there."""
    lock_people(connection, exclusive=False)
    servers.register(connection, community)
    names.store(connection, community, [Occupant(name, user_id, None)])


def _periods(day: date) -> dict[Span, str]:
    return {Span.MONTH: f"{day:%Y-%m}", Span.ALL: "all"}


def _board(community: Community, span: Span, today: date) -> Subquery:
    sums = _sums(span, today)
    it, named = sums.c, schema.names.c
    ties = (it.finished, it.points) if span is Span.TODAY else (it.points, it.finished)
    order = [column.desc() for column in (it.wins, *ties)]
    position = func.row_number().over(order_by=[*order, it.user_id]).label("position")
    return (
        select(position, func.rank().over(order_by=order), named.name, sums)
        .join_from(
            sums, schema.names, (named.guild_id == community) & (named.user_id == it.user_id)
        )
        .where(is_listed(community, it.user_id))
        .subquery()
    )


def _sums(span: Span, today: date) -> Subquery:
    """Each person's `DAILY_SUMS`. Those of a day or a week are few enough to add up each time.

    Over several days a loss takes nothing away, or it would pay to stay away or give up.
    """
    if period := _periods(today).get(span):
        stored = (daily_totals.c[name] for name in ("user_id", *DAILY_SUMS))
        return select(*stored).filter_by(period=period).subquery()
    it = daily_attempts.c
    won = it.status == Status.WON.value
    first_day = today if span is Span.TODAY else today - today.weekday() * DAY
    return (
        select(
            it.user_id,
            func.count().label("played"),
            func.count(case((it.status.in_(FINISHED), 1))).label("finished"),
            func.count(case((won, 1))).label("wins"),
            func.sum(it.score if span is Span.TODAY else case((won, it.score), else_=0)).label(
                "points"
            ),
        )
        .where(it.day.between(str(first_day), str(today)), it.status != Status.PLAYING.value)
        # Adding 0 keeps SQLite from reading every attempt ever made, in the order of its index.
        .group_by(it.user_id + 0, it.user_id)
        .subquery()
    )
