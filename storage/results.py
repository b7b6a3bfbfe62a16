"""Records finished deals and matches and counts them, in the transaction that ends them."""

from collections.abc import Iterable
from itertools import groupby

from sqlalchemy import Connection, insert, select, update

from storage import ratings, standings
from storage.changes import Change, DealEnded, MatchEnded, Occupant
from storage.dialects import lock_people, upsert
from storage.schema import LEVELS, SCORES_OF_DEAL, deal_scores, deals, match_scores, matches, names


def store(connection: Connection, change: Change) -> None:
    """Store a change's results. Primary keys refuse a deal or a match that comes twice."""
    lock_people(connection, exclusive=False)
    if change.withdraws:
        _withdraw(connection, change)
    if change.deal:
        _store_deal(connection, change, change.deal)
    if change.match:
        _store_match(connection, change, change.match)


def _withdraw(connection: Connection, change: Change) -> None:
    counted = (deals.c.guild_id == change.guild_id, deals.c.table_id == change.table_id)
    scores = connection.execute(
        select(deals.c.ended_at, deal_scores.c.user_id, deal_scores.c.won, deal_scores.c.points)
        .join_from(deals, deal_scores, SCORES_OF_DEAL)
        .where(*counted, deals.c.counts, deal_scores.c.credited, deal_scores.c.user_id.is_not(None))
        .order_by(deals.c.number)
    ).all()
    for ended_at, rows in groupby(scores, lambda row: row.ended_at):
        losses = [(row.user_id, _deal_gain(row.won, row.points, sign=-1)) for row in rows]
        standings.add(connection, change.guild_id, ended_at, losses)
    standings.drop_empty(connection, change.guild_id, {row.user_id for row in scores})
    connection.execute(update(deals).where(*counted).values(counts=False))


def _store_deal(connection: Connection, change: Change, deal: DealEnded) -> None:
    key = {"guild_id": change.guild_id, "table_id": change.table_id, "number": deal.number}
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
                **_seat(seat, score.occupant),
                "penalty": score.penalty,
                "won": score.won,
                "points": score.points,
                "credited": score.credited,
            }
            for seat, score in enumerate(deal.scores)
        ],
    )
    _store_names(connection, change.guild_id, (score.occupant for score in deal.scores))
    if change.counts:
        gains = [
            (score.occupant.user_id, _deal_gain(score.won, score.points))
            for score in deal.scores
            if score.credited and score.occupant.user_id is not None
        ]
        standings.add(connection, change.guild_id, change.at, gains)


def _store_match(connection: Connection, change: Change, match: MatchEnded) -> None:
    key = {"guild_id": change.guild_id, "table_id": change.table_id}
    people = {
        seat: score.occupant.user_id
        for seat, score in enumerate(match.scores)
        if score.occupant.user_id is not None
    }
    winners = [score.won and not match.ended_early for score in match.scores]
    solo_level = _solo_level(match)
    before, changes = (
        _rate(connection, change.guild_id, match, people) if change.counts else ({}, {})
    )
    connection.execute(
        insert(matches),
        {
            **key,
            "evening": match.evening,
            "deals": match.deals,
            "ended_at": change.at,
            "ended_early": match.ended_early,
            "counts": change.counts,
            "solo_level": solo_level,
            "setup": match.setup,
        },
    )
    connection.execute(
        insert(match_scores),
        [
            {
                **key,
                **_seat(seat, score.occupant),
                "total": score.total,
                "place": score.place,
                "won": winners[seat],
                "attendance": score.attendance.value,
                "rating_before": before.get(seat),
                "rating_change": changes.get(seat),
            }
            for seat, score in enumerate(match.scores)
        ],
    )
    _store_names(connection, change.guild_id, (score.occupant for score in match.scores))
    if change.counts:
        gains = [
            (user_id, _match_gain(winners[seat], changes.get(seat), solo_level))
            for seat, user_id in people.items()
        ]
        standings.add(connection, change.guild_id, change.at, gains)


def _rate(
    connection: Connection, guild_id: int, match: MatchEnded, people: dict[int, int]
) -> tuple[dict[int, int], dict[int, int]]:
    """The ratings before the match and their changes, by rated seat."""
    current = standings.current_ratings(connection, guild_id, people.values())
    finishers = [
        ratings.Finisher(current[user_id], match.scores[seat].place, match.scores[seat].attendance)
        for seat, user_id in people.items()
    ]
    found = zip(people, ratings.changes(finishers, ended_early=match.ended_early), strict=True)
    changes = {seat: change for seat, change in found if change is not None}
    return {seat: current[people[seat]] for seat in changes}, changes


def _solo_level(match: MatchEnded) -> str | None:
    """The weakest computer's level, if one person played only computers."""
    levels = [score.occupant.level for score in match.scores if score.occupant.user_id is None]
    if len(match.scores) - len(levels) != 1 or None in levels:
        return None
    return next((level for level in LEVELS if level in levels), None)


def _deal_gain(won: bool, points: int, sign: int = 1) -> dict[str, int]:
    return {"deals": sign, "deals_won": sign * won, "points": sign * points}


def _match_gain(won: bool, rating_change: int | None, solo_level: str | None) -> dict[str, int]:
    gain = {"matches": 1, "wins": int(won)}
    if rating_change is not None:
        gain |= {"rated_matches": 1, "rating_change": rating_change}
    if solo_level is not None:
        gain |= {"solo_matches": 1, f"{solo_level}_wins": int(won)}
    return gain


def _seat(seat: int, occupant: Occupant) -> dict[str, str | int | None]:
    return {
        "seat": seat,
        "name": occupant.name,
        "user_id": occupant.user_id,
        "level": occupant.level,
    }


def _store_names(connection: Connection, guild_id: int, occupants: Iterable[Occupant]) -> None:
    rows = [
        {"guild_id": guild_id, "user_id": occupant.user_id, "name": occupant.name}
        for occupant in occupants
        if occupant.user_id is not None
    ]
    if rows:
        connection.execute(upsert(connection, names, replace=("name",)), rows)
