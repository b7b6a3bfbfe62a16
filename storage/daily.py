"""The daily deal: one for all communities, with one attempt for each person."""

import zlib
from dataclasses import dataclass, field
from datetime import date

from sqlalchemy import Connection, delete, select, update

from bot.community import Community
from bot.scoring.daily import FINISHED, Attempt, Finished, Status
from storage.connections.dialects import lock_people, upsert
from storage.schema import daily_attempts, daily_deals, daily_deletions, daily_shares, deals
from storage.scores import daily_boards


@dataclass(frozen=True, slots=True)
class DailyDeal:
    day: date
    code: str = field(repr=False)
    rules: str
    par: int
    sealed: bool = True  # While it is, no query gives out its code, record or moves.


def deal(connection: Connection, day: date) -> DailyDeal | None:
    row = connection.execute(select(daily_deals).filter_by(day=str(day))).first()
    return DailyDeal(day, *row[1:]) if row else None


def propose(connection: Connection, new: DailyDeal) -> DailyDeal:
    """Return the day's deal: this one, unless another process has stored its own first."""
    row = {"day": str(new.day), "code": new.code, "rules": new.rules, "par": new.par}
    connection.execute(upsert(connection, daily_deals), row | {"sealed": True})
    return deal(connection, new.day) or new


def sealed_days(connection: Connection) -> list[date]:
    days = connection.scalars(select(daily_deals.c.day).filter_by(sealed=True))
    return [*map(date.fromisoformat, days)]


def last_revealed(connection: Connection) -> date | None:
    days = select(daily_deals.c.day).filter_by(sealed=False)
    day = connection.scalar(days.order_by(daily_deals.c.day.desc()).limit(1))
    return date.fromisoformat(day) if day else None


def reveal(connection: Connection, day: date, *, wait_for_players: bool) -> None:
    """Unseal a day's deal. An attempt that is still open is then unfinished."""
    playing = daily_attempts.c.day == str(day), daily_attempts.c.status == Status.PLAYING.value
    if wait_for_players and connection.execute(select(daily_attempts).where(*playing)).first():
        return
    lock_people(connection, exclusive=False)
    closed = {"status": Status.UNFINISHED.value, "playing_in": None}
    closing = update(daily_attempts).where(*playing).values(closed)
    left = connection.scalars(closing.returning(daily_attempts.c.user_id)).all()
    daily_boards.add(connection, day, left, played=1)
    connection.execute(update(daily_deals).filter_by(day=str(day)).values(sealed=False))
    connection.execute(delete(daily_deletions).filter_by(day=str(day)))


def attempt(connection: Connection, user_id: int, day: date) -> Attempt | None:
    query = select(daily_attempts).filter_by(user_id=user_id, day=str(day))
    if (it := connection.execute(query).first()) is None:
        return None
    return Attempt(day, it.table_id, it.playing_in, Status(it.status), it.score, it.story)


def claim(
    connection: Connection, user_id: int, day: date, community: Community, table_id: int, now: float
) -> None:
    """Begin a person's attempt, unless they have had it or the deal is no longer secret."""
    lock_people(connection, exclusive=False)
    if day in sealed_days(connection) and not was_deleted(connection, user_id, day):
        row = {"day": str(day), "user_id": user_id, "table_id": table_id, "playing_in": community}
        row |= {"status": Status.PLAYING.value, "score": 0, "story": ""}
        row |= {"begun_at": now, "seen_at": now}
        connection.execute(upsert(connection, daily_attempts), row)


def came_back(connection: Connection, user_id: int, day: date, now: float) -> None:
    """Note that a person came for a deal that they had already played, which keeps a streak."""
    theirs = update(daily_attempts).filter_by(day=str(day), user_id=user_id)
    connection.execute(theirs.values(seen_at=now))


def share(connection: Connection, community: Community, user_id: int, name: str, day: date) -> bool:
    """Note that a result is being posted in a community. False if it has been already."""
    daily_boards.join(connection, community, user_id, name)
    adding = upsert(connection, daily_shares).returning(daily_shares.c.day)
    row = {"guild_id": community, "user_id": user_id, "day": str(day)}
    return connection.scalar(adding, row) is not None


def unshare(connection: Connection, community: Community, user_id: int, day: date) -> None:
    row = {"guild_id": community, "user_id": user_id, "day": str(day)}
    connection.execute(delete(daily_shares).filter_by(**row))


def sealed_record(connection: Connection, community: Community, table_id: int) -> str | None:
    """The record of an attempt, to score it by. It must not be shown."""
    query = select(deals.c.record).filter_by(guild_id=community, table_id=table_id)
    record: str | None = connection.scalar(query)
    return record


def finish(connection: Connection, ended: Attempt) -> None:
    """Store an attempt's result, also if `reveal` got there first and called it unfinished."""
    lock_people(connection, exclusive=False)
    key, it = {"day": str(ended.day), "table_id": ended.table_id}, daily_attempts.c
    was = connection.execute(
        select(it.user_id, it.status).filter_by(**key).with_for_update()
    ).first()
    if was is None:
        return  # They have deleted their data.
    result = {"status": ended.status.value, "score": ended.score, "story": ended.story}
    connection.execute(update(daily_attempts).filter_by(**key).values(playing_in=None, **result))
    won = ended.status is Status.WON
    daily_boards.add(
        connection,
        ended.day,
        [was.user_id],
        played=int(was.status == Status.PLAYING),
        finished=int(ended.status in FINISHED),
        wins=int(won),
        points=ended.score * won,
    )


def finished_days(connection: Connection, user_id: int, today: date) -> list[Finished]:
    mine = daily_attempts.c
    rows = connection.execute(
        select(mine.day, mine.begun_at, mine.seen_at).where(
            mine.user_id == user_id, mine.status.in_(FINISHED), mine.day <= str(today)
        )
    )
    return [Finished(date.fromisoformat(day), *times) for day, *times in rows]


def note_deletion(connection: Connection, user_id: int) -> None:
    """Remember that somebody who deletes their data has seen the cards of a sealed deal."""
    for day in sealed_days(connection):
        if attempt(connection, user_id, day):
            connection.execute(upsert(connection, daily_deletions), _deletion(user_id, day))


def was_deleted(connection: Connection, user_id: int, day: date) -> bool:
    query = select(daily_deletions).filter_by(**_deletion(user_id, day))
    return connection.execute(query).first() is not None


def _deletion(user_id: int, day: date) -> dict[str, object]:
    """Keep only 24 bits of a hash: too few to identify an account, enough to tell players apart."""
    return {"day": str(day), "digest": zlib.crc32(f"{day} {user_id}".encode()) & 0xFFFFFF}
