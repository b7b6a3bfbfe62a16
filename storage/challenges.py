"""What keeps people from being pestered: by challenges, and by a rematch's mention."""

import zlib
from collections.abc import Iterable

from sqlalchemy import Connection, delete, exists, select

from bot.community import Community
from storage.connections.dialects import upsert
from storage.schema import SCORES_OF_MATCH, challenges, match_scores, matches

WAIT = 24 * 3600
RETRY_AFTER = 3600


def claim(connection: Connection, challenger: int, user_id: int, now: float) -> float | None:
    """Note a challenge. If an earlier one forbids it, return the time when that runs out.

    One that lapsed may have been missed, so it can be sent once more, an hour later. That second
    one, or a refusal, is the last for a day.
    """
    expire(connection, now)
    first, last = (_until(connection, user_id, it) for it in _digests(challenger, user_id))
    if (until := last or first) and _have_played(connection, challenger, user_id, until - WAIT):
        release(connection, challenger, user_id)
        first = last = None
    if last:
        return last
    if first and now < first - WAIT + RETRY_AFTER:
        return first - WAIT + RETRY_AFTER
    _note(connection, user_id, _digests(challenger, user_id)[bool(first)], now)
    release(connection, user_id, challenger)  # Challenging back shows that it was welcome.
    return None


def decline(connection: Connection, challenger: int, user_id: int, now: float) -> None:
    _note(connection, user_id, _digests(challenger, user_id)[1], now)


def withdraw(connection: Connection, challenger: int, user_id: int) -> None:
    """Take back the latest claim, of a challenge that was never sent."""
    for digest in reversed(_digests(challenger, user_id)):
        claimed = delete(challenges).filter_by(user_id=user_id, digest=digest)
        if connection.execute(claimed).rowcount:
            return


def release(connection: Connection, challenger: int, user_id: int) -> None:
    """Let one person challenge another again."""
    theirs = delete(challenges).filter_by(user_id=user_id)
    connection.execute(theirs.where(challenges.c.digest.in_(_digests(challenger, user_id))))


def note_rematch(
    connection: Connection, community: Community, user_ids: Iterable[int], now: float
) -> None:
    """Note that these people are being mentioned. The community stands in for a challenger."""
    expire(connection, now)
    for user_id in user_ids:
        _note(connection, user_id, _digest(community, user_id), now)


def may_mention(
    connection: Connection, community: Community, user_id: int, match_ended: float, now: float
) -> bool:
    """No, if a rematch here has mentioned them both since that match and within the day."""
    until = _until(connection, user_id, _digest(community, user_id))
    return until is None or until <= now or until < match_ended + WAIT


def expire(connection: Connection, now: float) -> None:
    connection.execute(delete(challenges).where(challenges.c.until <= now))


def _note(connection: Connection, user_id: int, digest: int, now: float) -> None:
    row = {"user_id": user_id, "digest": digest, "until": now + WAIT}
    connection.execute(upsert(connection, challenges, replace=("until",)), row)


def _until(connection: Connection, user_id: int, digest: int) -> float | None:
    query = select(challenges.c.until).filter_by(user_id=user_id, digest=digest)
    until: float | None = connection.scalar(query)
    return until


def _have_played(connection: Connection, one: int, other: int, since: float) -> bool:
    theirs = match_scores.alias()
    same_match = (theirs.c[it.name] == it for it in matches.primary_key)
    together = exists().where(
        SCORES_OF_MATCH,
        *same_match,
        match_scores.c.user_id == one,
        theirs.c.user_id == other,
        matches.c.ended_at > since,
    )
    return bool(connection.scalar(select(together)))


def _digests(challenger: int, user_id: int) -> tuple[int, int]:
    """Of a first challenge, and of the day's last."""
    first = _digest(challenger, user_id)
    return first, first ^ 1


def _digest(challenger: int, user_id: int) -> int:
    """Sixteen bits identify nobody, so the row can outlast the challenger's deleting their data."""
    return zlib.crc32(f"{challenger} {user_id}".encode()) & 0xFFFF
