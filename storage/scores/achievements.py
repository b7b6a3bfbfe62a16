"""Each person's achievements in a community, and the matches that have yet to be awarded.

A match joins `unawarded` in the transaction that ends it, and leaves in the one that awards it.
"""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import Connection, delete, insert, select, update

from bot.community import Community
from bot.scoring.achievements import Progress
from bot.scoring.awarding import Awarded, StoredDeal, Unawarded
from bot.scoring.history import Match
from bot.scoring.results import MoveMade, Mover
from storage.changes import Change
from storage.connections.dialects import lock_people, upsert
from storage.schema import (
    achievements,
    deal_scores,
    deals,
    match_scores,
    moves,
    preferences,
    unawarded,
)
from storage.scores import history


def queue(connection: Connection, change: Change) -> None:
    row = {"guild_id": change.community, "ended_at": change.at, "table_id": change.table_id}
    connection.execute(insert(unawarded), row)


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


def waiting_communities(connection: Connection) -> list[Community]:
    return list(connection.scalars(select(unawarded.c.guild_id).distinct()))


def next_unawarded(connection: Connection, community: Community) -> Unawarded | None:
    """The oldest match that waits. None too if the community's data is being deleted."""
    query = select(unawarded.c.table_id).filter_by(guild_id=community)
    table_id = connection.scalar(query.order_by(*unawarded.c["ended_at", "table_id"]).limit(1))
    match = None if table_id is None else history.match(connection, community, table_id)
    if match is None:
        return None
    people = filter(None, (score.occupant.user_id for score in match.scores))
    before = _progress(connection, community, people)
    return Unawarded(match, _stored_deals(connection, community, match.id), before)


def store(connection: Connection, community: Community, match: Match, awarded: Awarded) -> None:
    """Store what a match gave, once, to those who have not deleted their data meanwhile."""
    lock_people(connection, exclusive=False)
    table = {"guild_id": community, "table_id": match.id}
    waiting = delete(unawarded).filter_by(**table, ended_at=match.ended_at)
    if not connection.execute(waiting).rowcount:
        return
    for (number, seat), feats in awarded.feats.items():
        score = update(deal_scores).filter_by(**table, number=number, seat=seat)
        connection.execute(score.values(feats=" ".join(sorted(feats))))
    rows = [
        {
            "guild_id": community,
            "user_id": user_id,
            "key": key,
            "progress": now.amount,
            "earned_at": now.earned_at,
            "table_id": None if now.earned_at is None else match.id,
        }
        for user_id in connection.scalars(select(match_scores.c.user_id).filter_by(**table)).all()
        for key, now in awarded.progress.get(user_id, {}).items()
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
    table = {"guild_id": community, "table_id": table_id}
    made_for: defaultdict[int, list[MoveMade]] = defaultdict(list)
    for deal, number, seat, notation, mover in connection.execute(
        select(*moves.c["deal", "number", "seat", "notation", "mover"])
        .filter_by(**table)
        .where(moves.c.mover.in_([Mover.CLOCK.value, Mover.STAND_IN.value]))
    ):
        made_for[deal].append(MoveMade(deal, number, seat, notation, Mover(mover)))
    seats = history.sheet(connection, community, table_id)
    records = connection.execute(select(deals.c.number, deals.c.record).filter_by(**table))
    return tuple(
        StoredDeal(
            number,
            record,
            tuple(made_for[number]),
            seats.get(number, ()),
        )
        for number, record in records
    )
