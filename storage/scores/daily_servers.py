"""How a community as a whole has done at the daily deal. Hidden people are left out."""

from datetime import date

from sqlalchemy import ColumnElement, Connection, Select, select

from bot.community import Community
from bot.scoring.daily import DAY, FINISHED, ServerDay, Status
from bot.scoring.results import Occupant
from storage.schema import daily_attempts, daily_deals, names
from storage.scores.removals import is_listed


def day_of(connection: Connection, community: Community, day: date) -> ServerDay | None:
    """None if nobody here finished that day's deal."""
    rows = connection.execute(_finishers(community, str(day))).all()
    if not rows:
        return None
    winners = [it for it in rows if it.status == Status.WON]
    best = max(winners, key=lambda it: (it.score, -it.user_id), default=None)
    return ServerDay(
        len(rows),
        len(winners),
        (Occupant(best.name, best.user_id, None), best.score) if best else None,
        _streak(connection, community, day),
    )


def played_in(connection: Connection, day: date) -> list[Community]:
    """The communities with somebody who played on this day or the one before."""
    recent = daily_attempts.c.day.in_([str(day), str(day - DAY)])
    players = select(daily_attempts.c.user_id).where(recent)
    query = select(names.c.guild_id).where(names.c.user_id.in_(players))
    return [*set(connection.scalars(query))]


def _streak(connection: Connection, community: Community, day: date) -> int:
    """A day on which nobody played anywhere has no deal, and is a gap too."""
    dealt = daily_deals.c.day
    days = select(dealt).where(dealt <= str(day)).order_by(dealt.desc())
    missed = connection.scalar(days.where(~_finishers(community, dealt).exists()).limit(1))
    played = connection.scalars(days.where(dealt > (missed or ""))).all()
    return sum(it == str(day - n * DAY) for n, it in enumerate(played))


def _finishers(community: Community, day: str | ColumnElement[str]) -> Select[int, str, str, int]:
    """It goes by the community's people, so the cost does not grow with the other communities."""
    it = daily_attempts.c
    return (
        select(names.c.user_id, names.c.name, it.status, it.score)
        # Adding 0 keeps SQLite from starting with all of the day's attempts.
        .join_from(names, daily_attempts, (it.user_id == names.c.user_id + 0) & (it.day == day))
        .where(names.c.guild_id == community, it.status.in_(FINISHED))
        .where(is_listed(community, names.c.user_id))
        .correlate(daily_deals)
    )
