"""The recount that follows a void or an undo, in steps short enough not to hold up a move.

It is noted in the transaction that calls for it, and stays until it is done. After every step, a
person's rating is the sum of their stored changes unless they are queued, so a recount that was
cut short can simply begin again.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from bot.community import Community
from bot.scoring import careers
from bot.scoring.careers import Career, Totals
from bot.scoring.recount import Counted, Resets
from storage.connections.dialects import in_community, lock_people
from storage.schema import (
    SUMS,
    achievements,
    deal_scores,
    match_scores,
    names,
    recount_queue,
    recounts,
    standings,
    unawarded,
)
from storage.scores import counted, removals

_RATE = update(match_scores).where(
    match_scores.c.guild_id == bindparam("community"),
    match_scores.c.table_id == bindparam("match"),
    match_scores.c.seat == bindparam("number"),
    match_scores.c.user_id.is_not(None),  # They may have deleted their data since it was read.
)
_SHIFT = (
    update(standings)
    .filter_by(guild_id=bindparam("community"), user_id=bindparam("who"), period=bindparam("key"))
    .values(rating_change=standings.c.rating_change + bindparam("amount"))
)


class Recounting(Exception):
    """A server's scores take one repair at a time."""


@dataclass(frozen=True, slots=True)
class Queued:
    career: Career
    stamp: tuple[int, ...] | None  # Differs once the career is outdated. None if it is already.


def begin(connection: Connection, community: Community, since: float) -> None:
    check_idle(connection, community)
    connection.execute(insert(recounts), {"guild_id": community, "since": since})


def check_idle(connection: Connection, community: Community) -> None:
    if due_since(connection, community) is not None:
        raise Recounting


def due_since(connection: Connection, community: Community) -> float | None:
    since: float | None = connection.scalar(select(recounts.c.since).filter_by(guild_id=community))
    return since


def unfinished(connection: Connection) -> list[Community]:
    return [*connection.scalars(select(recounts.c.guild_id))]


def finish(connection: Connection, community: Community) -> None:
    connection.execute(delete(recounts).filter_by(guild_id=community))


def queue(connection: Connection, community: Community, *whom: ColumnElement[bool]) -> None:
    """Have the careers added up anew of the people whom these conditions on `names` pick."""
    waiting = exists().where(*(it == names.c[it.name] for it in recount_queue.primary_key))
    people = select(*names.primary_key).filter_by(guild_id=community).where(*whom, ~waiting)
    connection.execute(insert(recount_queue).from_select(["guild_id", "user_id"], people))


def next_queued(connection: Connection, community: Community) -> Queued | None:
    first = select(func.min(recount_queue.c.user_id)).filter_by(guild_id=community)
    if (user_id := connection.scalar(first)) is None:
        return None
    stamp = _stamp(connection, community, user_id)
    return Queued(counted.career(connection, community, user_id), stamp)


def store_totals(
    connection: Connection, community: Community, queued: Queued, totals: Totals
) -> bool:
    """Replace a person's sums and achievements. False if they have played since it was read."""
    lock_people(connection, exclusive=False)
    user_id = queued.career.user_id
    if queued.stamp is None or queued.stamp != _stamp(connection, community, user_id):
        return False
    person = {"guild_id": community, "user_id": user_id}
    hidden = bool(removals.unlisted(connection, community, [user_id]))
    sums = [
        {**person, "period": key, "hidden": hidden, **dict.fromkeys(SUMS, 0), **amounts}
        for key, amounts in totals.sums.items()
    ]
    progress = [
        {**person, "key": key, "progress": it.amount, "earned_at": it.earned_at}
        | {"table_id": totals.earned_in.get(key)}
        for key, it in totals.progress.items()
    ]
    for table, rows in ((standings, sums), (achievements, progress), (recount_queue, [])):
        connection.execute(delete(table).filter_by(**person))
        if rows:
            connection.execute(insert(table), rows)
    return True


def store_ratings(
    connection: Connection,
    community: Community,
    changed: Sequence[tuple[Counted, Counted]],
    resets: Resets,
) -> None:
    """Store matches that were rated again, each given as it was and as it is."""
    lock_people(connection, exclusive=False)
    seats, upset = [], set()
    shifts: Counter[tuple[int, str]] = Counter()
    for old, new in changed:
        for seat in new.people.values():
            score, rating = new.scores[seat], new.ratings[seat]
            if (rating, score) != (old.ratings[seat], old.scores[seat]):
                seats.append(
                    {"community": community, "match": new.match.id, "number": seat}
                    | {"rating_before": rating.before, "rating_change": rating.change}
                    | {"won": score.won, "withheld": score.withheld and score.withheld.value}
                )
        for user_id, key, amount in careers.rating_shifts(old, new, resets):
            shifts[user_id, key] += amount
        upset.update(careers.upset_careers(old, new))
    sums = [
        {"community": community, "who": user_id, "key": key, "amount": amount}
        for (user_id, key), amount in shifts.items()
    ]
    for statement, rows in ((_RATE, seats), (_SHIFT, sums)):
        if rows:
            connection.execute(statement, rows)
    if upset:
        queue(connection, community, names.c.user_id.in_(upset))


def _stamp(connection: Connection, community: Community, user_id: int) -> tuple[int, ...] | None:
    """How many results a person has. None while one of them waits for its achievements."""
    awaited = exists().where(
        unawarded.c.guild_id == community,
        match_scores.c.guild_id == community,
        match_scores.c.table_id == unawarded.c.table_id,
        match_scores.c.user_id == user_id,
    )
    if connection.scalar(select(awaited)):
        return None
    return tuple(
        connection.execute(
            select(func.count()).where(it.c.user_id == user_id, in_community(it, community))
        ).scalar_one()
        for it in (match_scores, deal_scores)
    )
