"""Finished matches and deals. Nothing here reads a deal that is still in play."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from sqlalchemy import Connection, select

from bot.community import Community
from bot.scoring import ratings
from bot.scoring.history import Deal, Match, Page, Result
from bot.scoring.results import Attendance, DealScore, MoveMade, Mover, Occupant, Withheld
from storage import schema
from storage.connections.dialects import in_community
from storage.schema import SCORES_OF_MATCH, deal_scores, match_scores, matches, moves

PAGE_SIZE = 5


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
        occupant = Occupant(row.name, row.user_id, row.level)
        scores[row.number].append(
            DealScore(occupant, row.penalty, row.won, row.points, row.credited)
        )
    return {number: tuple(seats) for number, seats in scores.items()}


def _matches(connection: Connection, community: Community, ids: list[int]) -> tuple[Match, ...]:
    scores: defaultdict[int, list[Result]] = defaultdict(list)
    for seat in connection.execute(
        select(match_scores)
        .where(match_scores.c.guild_id == community, match_scores.c.table_id.in_(ids))
        .order_by(match_scores.c.table_id, match_scores.c.seat)
    ):
        scores[seat.table_id].append(
            Result(
                Occupant(seat.name, seat.user_id, seat.level),
                seat.total,
                seat.place,
                seat.won,
                Attendance(seat.attendance),
                *ratings.shown(seat.rating_before, seat.rating_change),
                Withheld(seat.withheld) if seat.withheld else None,
                bool(seat.protected),
            )
        )
    found = {
        row.table_id: Match(
            id=row.table_id,
            setup=row.setup,
            evening=row.evening,
            ended_at=row.ended_at,
            ended_early=row.ended_early,
            counts=row.counts,
            deals=row.deals,
            scores=tuple(scores[row.table_id]),
            played_out_from=row.played_out_deal,
            solo_level=row.solo_level,
            purpose=row.purpose,
        )
        for row in connection.execute(
            select(matches).where(matches.c.guild_id == community, matches.c.table_id.in_(ids))
        )
    }
    return tuple(found[match_id] for match_id in ids if match_id in found)
