"""What may not be repeated for a day: a challenge not accepted, and a rematch's mention."""

import zlib
from collections.abc import Iterable

from sqlalchemy import Connection, delete, select

from bot.community import Community
from storage.connections.dialects import upsert
from storage.schema import challenges

WAIT = 24 * 3600


def claim(connection: Connection, challenger: int, user_id: int, now: float) -> float | None:
    """Note a challenge. If an earlier one forbids it, return the time when that runs out."""
    expire(connection, now)
    key = {"user_id": user_id, "digest": _digest(challenger, user_id)}
    adding = upsert(connection, challenges).execution_options(preserve_rowcount=True)
    if not connection.execute(adding, {**key, "until": now + WAIT}).rowcount:
        until: float | None = connection.scalar(select(challenges.c.until).filter_by(**key))
        return until
    release(connection, [user_id], challenger)  # Challenging back shows that it was welcome.
    return None


def release(connection: Connection, challengers: Iterable[int], user_id: int) -> None:
    """Let these people challenge somebody again."""
    digests = [_digest(challenger, user_id) for challenger in challengers]
    theirs = delete(challenges).filter_by(user_id=user_id)
    connection.execute(theirs.where(challenges.c.digest.in_(digests)))


def note_rematch(
    connection: Connection, community: Community, user_ids: Iterable[int], now: float
) -> None:
    """Note that these people are being mentioned. The community stands in for a challenger."""
    expire(connection, now)
    for user_id in user_ids:
        row = {"user_id": user_id, "digest": _digest(community, user_id), "until": now + WAIT}
        connection.execute(upsert(connection, challenges, replace=("until",)), row)


def may_mention(
    connection: Connection, community: Community, user_id: int, match_ended: float, now: float
) -> bool:
    """No, if a rematch here has mentioned them both since that match and within the day."""
    key = {"user_id": user_id, "digest": _digest(community, user_id)}
    until: float | None = connection.scalar(select(challenges.c.until).filter_by(**key))
    return until is None or until <= now or until < match_ended + WAIT


def expire(connection: Connection, now: float) -> None:
    connection.execute(delete(challenges).where(challenges.c.until <= now))


def _digest(challenger: int, user_id: int) -> int:
    """Sixteen bits identify nobody, so the row can outlast the challenger's deleting their data."""
    return zlib.crc32(f"{challenger} {user_id}".encode()) & 0xFFFF
