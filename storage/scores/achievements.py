"""Each person's achievements in a server, advanced in the transaction that ends a match.

Matches are taken in the order in which they ended. Those from before achievements existed are a
backlog, in `unawarded`. While a server has a backlog, its new matches join the end of it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select

from bot.community import Community
from bot.scoring import achievements as scoring
from bot.scoring.achievements import OwnMatch, Progress, StoredDeal
from bot.scoring.results import DealEnded, MoveMade, Mover
from storage.changes import Change
from storage.connections.dialects import lock_people, upsert
from storage.schema import achievements, deal_scores, deals, moves, preferences, unawarded
from storage.scores import history

FeatsBySeat = Mapping[int, frozenset[str]]


@dataclass(frozen=True, slots=True)
class UnawardedMatch:
    table_id: int
    ended_at: float
    deals: tuple[StoredDeal, ...]


def feats(connection: Connection, change: Change, deal: DealEnded) -> dict[int, str]:
    """The `feats` column of each person's seat in a deal whose moves have been stored."""
    if deal.played is None:
        return {}
    made_for = _made_for_people(connection, change.community, change.table_id, deal.number)
    return {
        seat: " ".join(sorted(scoring.feats(deal.played, seat, made_for)))
        for seat, score in enumerate(deal.scores)
        if score.occupant.user_id is not None
    }


def match_ended(connection: Connection, change: Change) -> None:
    """Award a match that counts, whose results have been stored."""
    if has_backlog(connection, change.community):
        row = {"guild_id": change.community, "ended_at": change.at, "table_id": change.table_id}
        connection.execute(insert(unawarded), row)
    else:
        _award(connection, change.community, change.table_id)


def progress(connection: Connection, community: Community, user_id: int) -> dict[str, Progress]:
    return _progress(connection, community, [user_id])[user_id]


def earned_in(
    connection: Connection,
    community: Community,
    table_id: int,
    user_ids: Iterable[int],
    *,
    public: bool,
) -> dict[int, list[str]]:
    """The keys that each of these people earned in a match. If `public`, none of the hidden."""
    rows = achievements.c
    query = select(rows.user_id, rows.key).filter_by(guild_id=community, table_id=table_id)
    query = query.where(rows.user_id.in_(list(user_ids)))
    if public:
        query = query.where(
            ~select(preferences).filter_by(user_id=rows.user_id, hidden=True).exists()
        )
    earned: defaultdict[int, list[str]] = defaultdict(list)
    for user_id, key in connection.execute(query):
        earned[user_id].append(key)
    return dict(earned)


def has_backlog(connection: Connection, community: Community) -> bool:
    query = select(unawarded.c.table_id).filter_by(guild_id=community).limit(1)
    return connection.execute(query).first() is not None


def next_with_backlog(connection: Connection, after: Community | None) -> Community | None:
    """The next community, by number, that has a backlog."""
    query = select(unawarded.c.guild_id).order_by(unawarded.c.guild_id).limit(1)
    found: Community | None = connection.scalar(
        query if after is None else query.where(unawarded.c.guild_id > after)
    )
    return found


def backlog(connection: Connection, community: Community, most: int) -> list[UnawardedMatch]:
    """The oldest of a community's matches that have yet to be awarded."""
    rows = connection.execute(
        select(unawarded.c.table_id, unawarded.c.ended_at)
        .filter_by(guild_id=community)
        .order_by(unawarded.c.ended_at, unawarded.c.table_id)
        .limit(most)
    ).all()
    return [
        UnawardedMatch(table_id, ended_at, _stored_deals(connection, community, table_id))
        for table_id, ended_at in rows
    ]


def award_backlog(
    connection: Connection,
    community: Community,
    found: Sequence[tuple[UnawardedMatch, FeatsBySeat]],
) -> None:
    """Award matches with the feats found in them, unless that has been done already."""
    lock_people(connection, exclusive=False)
    for match, its_feats in found:
        row = {"guild_id": community, "ended_at": match.ended_at, "table_id": match.table_id}
        if connection.execute(delete(unawarded).filter_by(**row)).rowcount:
            _award(connection, community, match.table_id, its_feats)


def _award(
    connection: Connection, community: Community, table_id: int, found: FeatsBySeat | None = None
) -> None:
    if (match := history.match(connection, community, table_id)) is None:
        return  # Its server's data is being deleted.
    people = {seat: it.occupant.user_id for seat, it in enumerate(match.scores)}
    seats = deal_scores.c
    sheet = connection.execute(
        select(seats.seat, seats.won & seats.credited, seats.feats)
        .filter_by(guild_id=community, table_id=table_id)
        .where(seats.user_id.is_not(None))
    ).all()
    deals_won = Counter(seat for seat, won, _ in sheet if won)
    if found is None and any(keys is None for _, _, keys in sheet):
        # Some deals ended before feats were stored, so replay the match to find them.
        found = scoring.stored_feats(_stored_deals(connection, community, table_id))
    done = defaultdict(frozenset, found or {})
    for seat, _, keys in sheet:
        done[seat] |= frozenset((keys or "").split())
    before = _progress(connection, community, filter(None, people.values()))
    rows = [
        {
            "guild_id": community,
            "user_id": user_id,
            "key": key,
            "progress": now.amount,
            "earned_at": now.earned_at,
            "table_id": None if now.earned_at is None else table_id,
        }
        for seat, user_id in people.items()
        if user_id is not None
        for key, now in scoring.advance(
            before[user_id], OwnMatch(match, seat, deals_won[seat], done[seat])
        ).items()
    ]
    if rows:
        changing = ("progress", "earned_at", "table_id")
        connection.execute(upsert(connection, achievements, replace=changing), rows)


def _progress(
    connection: Connection, community: Community, user_ids: Iterable[int]
) -> dict[int, dict[str, Progress]]:
    found: dict[int, dict[str, Progress]] = {user_id: {} for user_id in user_ids}
    rows = achievements.c
    for user_id, key, amount, earned_at in connection.execute(
        select(rows.user_id, rows.key, rows.progress, rows.earned_at).where(
            rows.guild_id == community, rows.user_id.in_(list(found))
        )
    ):
        found[user_id][key] = Progress(amount, earned_at)
    return found


def _stored_deals(
    connection: Connection, community: Community, table_id: int
) -> tuple[StoredDeal, ...]:
    query = select(deals.c.number, deals.c.record).filter_by(guild_id=community, table_id=table_id)
    return tuple(
        StoredDeal(record, _made_for_people(connection, community, table_id, number))
        for number, record in connection.execute(query).all()
    )


def _made_for_people(
    connection: Connection, community: Community, table_id: int, deal: int
) -> tuple[MoveMade, ...]:
    rows = connection.execute(
        select(moves.c.number, moves.c.seat, moves.c.notation, moves.c.mover)
        .filter_by(guild_id=community, table_id=table_id, deal=deal)
        .where((moves.c.mover == Mover.CLOCK.value) | (moves.c.mover == Mover.STAND_IN.value))
    )
    return tuple(MoveMade(deal, number, seat, move, Mover(by)) for number, seat, move, by in rows)
