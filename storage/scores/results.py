"""Records finished deals and matches and counts them, in the transaction that ends them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import asdict

from sqlalchemy import Connection, insert, select

from bot.scoring import boards, ratings, repeats
from bot.scoring.results import DealEnded, MatchEnded
from storage import names
from storage.changes import Change
from storage.connections.dialects import lock_people
from storage.schema import deal_scores, deals, match_scores, matches
from storage.scores import achievements, standings
from storage.scores.history import is_voided


def store(connection: Connection, change: Change) -> None:
    """Store a change's results. Primary keys refuse a deal or a match that comes twice."""
    lock_people(connection, exclusive=False)
    if change.deal:
        _store_deal(connection, change, change.deal)
    if change.match:
        _store_match(connection, change, change.match)


def _store_deal(connection: Connection, change: Change, deal: DealEnded) -> None:
    key = {"guild_id": change.community, "table_id": change.table_id, "number": deal.number}
    connection.execute(
        insert(deals),
        {
            **key,
            "code": deal.code,
            "leader": deal.leader,
            "ended_at": change.at,
            "counts": change.counts,
            "record": deal.record,
        },
    )
    connection.execute(
        insert(deal_scores),
        [
            {
                **key,
                "seat": seat,
                **asdict(score.occupant),
                "penalty": score.penalty,
                "won": score.won,
                "points": score.points,
                "credited": score.credited,
            }
            for seat, score in enumerate(deal.scores)
        ],
    )
    names.store(connection, change.community, (score.occupant for score in deal.scores))
    if change.counts:
        gains = [
            (score.occupant.user_id, boards.deal_gain(score))
            for score in deal.scores
            if score.credited and score.occupant.user_id is not None
        ]
        standings.add(connection, change.community, change.at, gains)


def _store_match(connection: Connection, change: Change, match: MatchEnded) -> None:
    key = {"guild_id": change.community, "table_id": change.table_id}
    people = {
        seat: score.occupant.user_id
        for seat, score in enumerate(match.scores)
        if score.occupant.user_id is not None
    }
    played_out_deal, played_out_move = match.played_out_from or (None, None)
    runs = repeats.runs(_recent_places(connection, change, people.values()))
    solo_level = boards.solo_level(match)
    before = standings.current_ratings(connection, change.community, people.values())
    scores, changes = (
        ratings.rate(match.scores, before, runs) if change.counts else (match.scores, {})
    )
    connection.execute(
        insert(matches),
        {
            **key,
            "evening": match.evening,
            "deals": match.deals,
            "ended_at": change.at,
            "ended_early": False,
            "counts": change.counts,
            "solo_level": solo_level,
            "tapered": True,
            "setup": match.setup,
            "played_out_deal": played_out_deal,
            "played_out_move": played_out_move,
            "purpose": change.purpose,
            "purpose_key": change.purpose_key,
        },
    )
    connection.execute(
        insert(match_scores),
        [
            {
                **key,
                "seat": seat,
                **asdict(score.occupant),
                "total": score.total,
                "place": score.place,
                "won": score.won,
                "attendance": score.attendance.value,
                "withheld": score.withheld and score.withheld.value,
                "conceded": " ".join(map(str, score.conceded)) or None,
                "late": score.late or None,
                "team": score.team,
                "protected": score.protected or None,
                "rating_before": before.get(people.get(seat, 0)) if seat in changes else None,
                "rating_change": changes.get(seat),
            }
            for seat, score in enumerate(scores)
        ],
    )
    names.store(connection, change.community, (score.occupant for score in match.scores))
    if change.counts:
        gains = [
            (user_id, boards.match_gain(scores[seat], changes.get(seat), solo_level))
            for seat, user_id in people.items()
        ]
        standings.add(connection, change.community, change.at, gains)
        achievements.queue(connection, change)


def _recent_places(
    connection: Connection, change: Change, user_ids: Collection[int]
) -> Iterable[dict[int, int]]:
    """These people's places, by user id, in each of their rated matches of the last day."""
    if len(user_ids) < 2 or not change.counts:
        return ()
    seats = match_scores.c
    recent = select(matches.c.table_id).filter_by(guild_id=change.community)
    recent = recent.where(matches.c.ended_at > change.at - repeats.SECONDS, ~is_voided(matches))
    found: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for table_id, user_id, place in connection.execute(
        select(seats.table_id, seats.user_id, seats.place)
        .filter_by(guild_id=change.community)
        .where(seats.user_id.in_(list(user_ids)), seats.table_id.in_(recent))
        .where(seats.rating_change.is_not(None))
    ):
        found[table_id][user_id] = place
    return found.values()
