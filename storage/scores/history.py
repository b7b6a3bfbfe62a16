"""Finished matches and deals. Nothing here reads a deal that is still in play."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, Connection, Row, Table, exists, select

from bot.community import Community
from bot.scoring.history import Deal, Match, Page, Result
from bot.scoring.results import (
    Attendance,
    DealScore,
    MatchScore,
    MoveMade,
    Mover,
    Occupant,
    Withheld,
)
from storage import schema
from storage.connections.dialects import in_community
from storage.schema import SCORES_OF_MATCH, deal_scores, match_scores, matches, moves, voided

PAGE_SIZE = 5


def is_voided(results: Table) -> ColumnElement[bool]:
    """Whether a moderator has voided the table of one of `matches` or `deals`."""
    return exists().where(*(it == results.c[it.name] for it in voided.primary_key))


MATCHES = select(matches, is_voided(matches).label("voided"))


@dataclass(frozen=True, slots=True)
class Tally:
    occupant: Occupant
    wins: int


def page(
    connection: Connection,
    community: Community,
    user_id: int | None = None,
    number: int = 0,
    size: int = PAGE_SIZE,
) -> Page:
    """A page of the server's finished matches, or of one player's."""
    number = max(number, 0)
    query = select(matches.c.table_id)
    if user_id is None:
        query = query.where(matches.c.guild_id == community)
    else:
        query = query.join(match_scores, SCORES_OF_MATCH).where(
            match_scores.c.user_id == user_id, in_community(match_scores, community)
        )
    ids = connection.scalars(
        query.order_by(matches.c.ended_at.desc(), matches.c.table_id.desc())
        .offset(number * size)
        .limit(size + 1)
    ).all()
    return Page(number, _matches(connection, community, list(ids[:size])), len(ids) > size)


def match(connection: Connection, community: Community, match_id: int) -> Match | None:
    return next(iter(_matches(connection, community, [match_id])), None)


def tally(connection: Connection, evening: int) -> list[Tally]:
    """Everyone who sat in a run of rematches, the most match wins first."""
    seats = match_scores.c
    rows = connection.execute(
        select(seats.name, seats.user_id, seats.level, seats.won)
        .join_from(matches, match_scores, SCORES_OF_MATCH)
        .where(matches.c.evening == evening)
        .order_by(matches.c.ended_at, seats.seat)
    )
    wins: Counter[int | Occupant] = Counter()
    latest: dict[int | Occupant, Occupant] = {}
    for name, user_id, level, won in rows:
        if user_id is None and level is None:
            continue  # Deleted people cannot be told apart.
        occupant = Occupant(name, user_id, level)
        who = occupant if user_id is None else user_id  # A person may change their name.
        latest[who] = occupant
        wins[who] += won
    return [Tally(latest[who], count) for who, count in wins.most_common()]


def deal(connection: Connection, community: Community, table_id: int, number: int) -> Deal | None:
    """A finished deal with all its cards. None for a daily deal that is still sealed."""
    table = {"guild_id": community, "table_id": table_id}
    unsealed = select(schema.deals).where(schema.deals.c.code.not_in(schema.SEALED_CODES))
    row = connection.execute(unsealed.filter_by(**table, number=number)).first()
    if row is None:
        return None
    made = connection.execute(
        select(moves).filter_by(**table, deal=number).order_by(moves.c.number)
    )
    return Deal(
        table_id=table_id,
        number=number,
        code=row.code,
        record=row.record,
        counts=row.counts,
        moves=tuple(
            MoveMade(number, move.number, move.seat, move.notation, Mover(move.mover))
            for move in made
        ),
        scores=sheet(connection, community, table_id).get(number, ()),
    )


def is_sealed(connection: Connection, community: Community, table_id: int) -> bool:
    sealed = select(schema.deals.c.number).where(schema.deals.c.code.in_(schema.SEALED_CODES))
    found = connection.execute(sealed.filter_by(guild_id=community, table_id=table_id))
    return found.first() is not None


def sheet(
    connection: Connection, community: Community, table_id: int
) -> dict[int, tuple[DealScore, ...]]:
    """The scores, by seat, of each of a table's finished deals, by number and in order."""
    rows = connection.execute(
        select(deal_scores)
        .filter_by(guild_id=community, table_id=table_id)
        .order_by(deal_scores.c.number, deal_scores.c.seat)
    )
    scores: defaultdict[int, list[DealScore]] = defaultdict(list)
    for row in rows:
        scores[row.number].append(deal_score_of(row))
    return {number: tuple(seats) for number, seats in scores.items()}


def deal_score_of(row: Row[*tuple[object, ...]]) -> DealScore:
    """Given a row of `deal_scores`."""
    occupant = Occupant(row.name, row.user_id, row.level)
    return DealScore(occupant, row.penalty, row.won, row.points, row.credited)


def score_of(row: Row[*tuple[object, ...]]) -> MatchScore:
    """Given a row of `match_scores`."""
    return MatchScore(
        Occupant(row.name, row.user_id, row.level),
        row.total,
        row.place,
        row.won,
        Attendance(row.attendance),
        Withheld(row.withheld) if row.withheld else None,
        late=bool(row.late),
        conceded=tuple(map(int, row.conceded.split())) if row.conceded else (),
        protected=bool(row.protected),
        team=row.team,
    )


def match_of(row: Row[*tuple[object, ...]], scores: tuple[Result, ...] = ()) -> Match:
    """Given a row of `MATCHES`. A voided match keeps its ratings only for an undo."""
    if row.voided:
        scores = tuple(replace(it, rating_before=None, rating_change=None) for it in scores)
    return Match(
        id=row.table_id,
        setup=row.setup,
        evening=row.evening,
        ended_at=row.ended_at,
        ended_early=row.ended_early,
        counts=row.counts,
        deals=row.deals,
        scores=scores,
        played_out_from=row.played_out_deal,
        solo_level=row.solo_level,
        purpose=row.purpose,
        voided=row.voided,
    )


def _matches(connection: Connection, community: Community, ids: list[int]) -> tuple[Match, ...]:
    scores: defaultdict[int, list[Result]] = defaultdict(list)
    for seat in connection.execute(
        select(match_scores)
        .where(match_scores.c.guild_id == community, match_scores.c.table_id.in_(ids))
        .order_by(match_scores.c.table_id, match_scores.c.seat)
    ):
        result = Result.of(score_of(seat), seat.rating_before, seat.rating_change)
        scores[seat.table_id].append(result)
    rows = connection.execute(
        MATCHES.where(matches.c.guild_id == community, matches.c.table_id.in_(ids))
    )
    found = {row.table_id: match_of(row, tuple(scores[row.table_id])) for row in rows}
    return tuple(found[match_id] for match_id in ids if match_id in found)
