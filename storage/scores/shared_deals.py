"""Finished deals by their code, which works in every server."""

from dataclasses import dataclass

from sqlalchemy import Connection, Row, exists, select

from bot.community import Community
from bot.scoring.attempts import Attempt, Unlike
from bot.scoring.results import DealScore, Mover, Withheld
from storage.connections.dialects import in_community
from storage.schema import SCORES_OF_DEAL, SEALED_CODES, deal_scores, deals, match_scores, moves
from storage.scores import history, removals


@dataclass(frozen=True, slots=True)
class SharedDeal:
    record: str
    scores: tuple[DealScore, ...]  # By seat. They may be another server's, so show no name.


def original(connection: Connection, code: str) -> SharedDeal | None:
    """The first finished playing of a code, spelt as stored."""
    if (first := _first(connection, code)) is None:
        return None
    scores = history.sheet(connection, first.guild_id, first.table_id)[first.number]
    return SharedDeal(first.record, scores)


def attempts(
    connection: Connection, community: Community, code: str, readers: frozenset[int]
) -> list[Attempt]:
    """Every seat of the first playing, and of those in this server, from the oldest."""
    if (first := _first(connection, code)) is None:
        return []
    seats = deal_scores.c
    original, here = deals.c.table_id == first.table_id, in_community(deals, community)
    listed = here & removals.is_listed(community, seats.user_id)
    moved_for = exists().where(
        *(moves.c[it] == seats[it] for it in ("guild_id", "table_id", "seat")),
        moves.c.deal == seats.number,
        moves.c.mover.in_([Mover.CLOCK.value, Mover.STAND_IN.value]),
    )
    match_hinted = exists().where(
        *(it == seats[it.name] for it in match_scores.primary_key),
        match_scores.c.withheld == Withheld.HINT.value,
    )
    # A loss is credited whatever help was taken, so only its match tells of a hint.
    hinted = (seats.won & ~seats.credited) | (~seats.won & match_hinted)
    marks = listed.label("listed"), moved_for.label("moved_for"), hinted.label("hinted")
    rows = connection.execute(
        select(deal_scores, *marks)
        .join_from(deals, deal_scores, SCORES_OF_DEAL)
        .where(deals.c.code == code, original | here)
        .order_by(deals.c.ended_at, seats.seat)
    )
    return [
        Attempt(
            it.table_id,
            it.seat,
            history.deal_score_of(it),
            original=it.table_id == first.table_id,
            named=bool(it.listed or it.level)
            or (it.guild_id == community and it.user_id in readers),
            helped=Unlike.COMPUTER_MOVED if it.moved_for else Unlike.HINT if it.hinted else None,
        )
        for it in rows
    ]


def _first(connection: Connection, code: str) -> Row[int, int, int, str] | None:
    query = select(deals.c.guild_id, deals.c.table_id, deals.c.number, deals.c.record)
    query = query.where(deals.c.code.not_in(SEALED_CODES))
    return connection.execute(
        query.filter_by(code=code).order_by(deals.c.ended_at).limit(1)
    ).first()
