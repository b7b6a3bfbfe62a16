"""One person's record in one server, worked out from their results that count."""

from collections import Counter
from itertools import accumulate

from sqlalchemy import Connection, Select, and_, case, func, select

from bot.community import Community
from bot.scoring import ratings
from bot.scoring.boards import PROVISIONAL_UNDER
from bot.scoring.results import LEVELS, Attendance
from bot.scoring.stats import HeadToHead, Record, SetupRecord, Stats, streaks
from storage import names, people, tournaments
from storage.connections.dialects import in_community
from storage.schema import (
    SCORES_OF_DEAL,
    SCORES_OF_MATCH,
    deal_scores,
    deals,
    match_scores,
    matches,
)
from storage.scores.counted import stands

_others = match_scores.alias("others")
_SAME_MATCH = (_others.c.guild_id == match_scores.c.guild_id) & (
    _others.c.table_id == match_scores.c.table_id
)
_PARTNERS = match_scores.c.team.is_not(None) & (match_scores.c.team == _others.c.team)


def of(
    connection: Connection, community: Community, user_id: int, asker_id: int | None = None
) -> Stats | None:
    """A person's statistics, or None if nothing of theirs counts in this server."""
    played, won, points, penalties = connection.execute(
        select(
            func.count(),
            func.count(case((deal_scores.c.won, 1))),
            func.coalesce(func.sum(deal_scores.c.points), 0),
            func.coalesce(func.sum(deal_scores.c.penalty), 0),
        )
        .select_from(deal_scores)
        .where(in_community(deal_scores, community), deal_scores.c.user_id == user_id)
        .join(deals, SCORES_OF_DEAL)
        .where(stands(deals, user_id), deal_scores.c.credited)
    ).one()
    theirs = (
        select()
        .select_from(match_scores.join(matches, SCORES_OF_MATCH))
        .where(in_community(match_scores, community), match_scores.c.user_id == user_id)
        .where(stands(matches, user_id))
    )
    columns = (
        *match_scores.c["rating_change", "team", "won", "place", "attendance"],
        *matches.c["setup", "ended_early", "solo_level"],
    )
    oldest_first = theirs.order_by(matches.c.ended_at, matches.c.table_id)
    results = connection.execute(oldest_first.add_columns(*columns)).all()
    if not played and not results:
        return None

    streak, best_streak = streaks(results)
    changes = (change for change, *_ in results if change is not None)
    _start, *history = map(ratings.whole_points, accumulate(changes, initial=ratings.START))
    in_teams = [result.won for result in results if result.team is not None]
    won_with = [result.setup for result in results if result.won]

    return Stats(
        name=names.get(connection, community, user_id) or "",
        hidden=people.preferences(connection, user_id).hidden,
        titles=tuple(tournaments.titles(connection, community, user_id)),
        matches=len(results),
        wins=len(won_with),
        deals=played,
        deals_won=won,
        points=points,
        average_penalty=penalties / played if played else None,
        streak=streak,
        best_streak=best_streak,
        rating=history[-1] if history else None,
        provisional=len(history) < PROVISIONAL_UNDER,
        rating_history=tuple(history),
        against_computers=_against_computers(connection, theirs),
        team_matches=len(in_teams),
        team_wins=sum(in_teams),
        by_setup=_by_setup(Counter(result.setup for result in results), Counter(won_with)),
        head_to_head=None
        if asker_id is None or asker_id == user_id
        else _head_to_head(connection, theirs, asker_id),
    )


def _by_setup(played: Counter[str], won: Counter[str]) -> tuple[SetupRecord, ...]:
    return tuple(SetupRecord(setup, played[setup], won[setup]) for setup in sorted(played))


def _against_computers(connection: Connection, theirs: Select[()]) -> tuple[Record, ...]:
    rows = connection.execute(
        theirs.add_columns(match_scores.c.table_id, match_scores.c.won, _others.c.level)
        .distinct()
        .join(_others, _SAME_MATCH)
        .where(_others.c.level.is_not(None), ~_PARTNERS)
    ).all()
    outcomes = {level: [row.won for row in rows if row.level == level] for level in LEVELS}
    return tuple(Record(level, len(won), sum(won)) for level, won in outcomes.items() if won)


def _head_to_head(connection: Connection, theirs: Select[()], asker_id: int) -> HeadToHead | None:
    seats = (match_scores.c, _others.c)
    rated = and_(*(seat.rating_change.is_not(None) for seat in seats))
    not_kicked = and_(*(seat.attendance != Attendance.KICKED.value for seat in seats))
    shared = connection.execute(
        theirs.add_columns(_others.c.place - match_scores.c.place, _PARTNERS, match_scores.c.won)
        .join(_others, _SAME_MATCH)
        .where(_others.c.user_id == asker_id)
        .where(rated | (not_kicked & ~matches.c.ended_early))
    ).all()
    if not shared:
        return None
    leads = [lead for lead, partners, _ in shared if not partners]
    together = [won for _, partners, won in shared if partners]
    return HeadToHead(
        ahead=sum(lead > 0 for lead in leads),
        behind=sum(lead < 0 for lead in leads),
        tied=leads.count(0),
        together=len(together),
        won_together=sum(together),
    )
