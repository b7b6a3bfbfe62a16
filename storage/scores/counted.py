"""Reads stored results exactly, for counting them again.

Rows become results only as they are gone through, which a caller can do off the event loop.
"""

from collections import defaultdict
from collections.abc import Iterator

from sqlalchemy import ColumnElement, Connection, Table, exists, func, select, tuple_

from bot.community import Community
from bot.scoring import ratings
from bot.scoring.careers import Career, OwnHand
from bot.scoring.recount import Counted, Rating, Recount, Resets
from bot.scoring.results import DealScore, Occupant
from storage.connections.dialects import in_community
from storage.schema import (
    SCORES_OF_DEAL,
    SCORES_OF_MATCH,
    deal_scores,
    deals,
    match_scores,
    matches,
    resets,
)
from storage.scores import history
from storage.scores.history import is_voided

Position = tuple[float, int]  # When a match ended, and its id.

_IN_ORDER = (matches.c.ended_at, matches.c.table_id)


def stands(results: Table, user_id: ColumnElement[int] | int) -> ColumnElement[bool]:
    """Whether one of `matches` or `deals` counts for a person, and was neither voided nor reset."""
    return results.c.counts & ~is_voided(results) & ~_is_reset(results, user_id)


def page(connection: Connection, community: Community, after: Position, size: int) -> list[Counted]:
    """The next matches that count or are voided, the oldest first."""
    later = matches.c.guild_id == community, tuple_(*_IN_ORDER) > after
    return [*_counted(connection, community, *later, most=size)]


def recount_from(connection: Connection, community: Community, since: float) -> Recount:
    seats = match_scores.c
    earlier = matches.c.ended_at < since, matches.c.counts, ~is_voided(matches)
    gains = connection.execute(
        select(seats.user_id, func.sum(seats.rating_change))
        .join_from(matches, match_scores, SCORES_OF_MATCH)
        .where(matches.c.guild_id == community, *earlier, seats.rating_before.is_not(None))
        .where(~_is_reset(matches, seats.user_id, resets.c.at < since))
        .group_by(seats.user_id)
    )
    before = {user_id: ratings.START + int(gain) for user_id, gain in gains}
    return Recount(since, before, _resets(connection, community))


def career(connection: Connection, community: Community, user_id: int) -> Career:
    seats = match_scores.c
    sat = select(seats.table_id).filter_by(user_id=user_id)
    theirs = matches.c.table_id.in_(sat.where(in_community(match_scores, community)))
    played = _counted(
        connection, community, matches.c.guild_id == community, theirs, ~is_voided(matches)
    )
    rows = connection.execute(
        select(
            *deals.c["table_id", "ended_at"],
            *deal_scores.c["feats", "penalty", "won", "points", "credited"],
        )
        .join_from(deal_scores, deals, SCORES_OF_DEAL)
        .where(deal_scores.c.user_id == user_id, in_community(deal_scores, community))
        .where(deals.c.counts, ~is_voided(deals))
    ).all()
    who = Occupant("", user_id, None)
    hands = (
        OwnHand(table_id, at, DealScore(who, *score), frozenset((feats or "").split()))
        for table_id, at, feats, *score in rows
    )
    return Career(user_id, played, hands, _resets(connection, community))


def _is_reset(
    results: Table, user_id: ColumnElement[int] | int, *more: ColumnElement[bool]
) -> ColumnElement[bool]:
    since = exists().where(
        resets.c.guild_id == results.c.guild_id, resets.c.at >= results.c.ended_at, *more
    )
    # Asked as one, the two would not use the index.
    return since.where(resets.c.user_id.is_(None)) | since.where(resets.c.user_id == user_id)


def _resets(connection: Connection, community: Community) -> Resets:
    times: defaultdict[int | None, list[float]] = defaultdict(list)
    query = select(resets.c.user_id, resets.c.at).filter_by(guild_id=community)
    for user_id, at in connection.execute(query):
        times[user_id].append(at)
    return Resets(dict(times))


def _counted(
    connection: Connection,
    community: Community,
    *conditions: ColumnElement[bool],
    most: int | None = None,
) -> Iterator[Counted]:
    chosen = select(matches.c.table_id).where(matches.c.counts, *conditions)
    chosen = chosen.order_by(*_IN_ORDER).limit(most)
    heads = connection.execute(chosen.with_only_columns(*history.MATCHES.selected_columns)).all()
    rows = connection.execute(
        select(match_scores)
        .where(match_scores.c.guild_id == community, match_scores.c.table_id.in_(chosen))
        .order_by(match_scores.c.table_id, match_scores.c.seat)
    ).all()

    def results() -> Iterator[Counted]:
        seats = defaultdict(list)
        for row in rows:
            rating = Rating(row.rating_before, row.rating_change)
            seats[row.table_id].append((history.score_of(row), rating))
        for head in heads:
            match = history.match_of(head)
            if found := seats.pop(match.id, None):  # A server's data is deleted in parts.
                scores, rated = zip(*found, strict=True)
                yield Counted(match, scores, rated, bool(head.tapered))

    return results()
