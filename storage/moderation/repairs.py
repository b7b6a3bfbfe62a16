"""Voids matches, resets scores, and undoes either. Each leaves the rest to `recounts`."""

from sqlalchemy import Connection, case, delete, exists, func, insert, select, update

from bot.community import Community
from bot.scoring.boards import Period
from bot.scoring.moderating import VOIDS, By, Deed, OneMatch, Selection, Voidable
from storage.connections.dialects import in_community, lock_people
from storage.moderation import log, recounts
from storage.schema import (
    SCORES_OF_DEAL,
    SCORES_OF_MATCH,
    deal_scores,
    deals,
    log_entries,
    match_scores,
    matches,
    names,
    resets,
    standings,
    tables,
    voided,
)
from storage.scores.history import is_voided


def voidable(
    connection: Connection, community: Community, moderator: int, selection: Selection
) -> Voidable:
    found = _finished(connection, community, moderator, selection)
    if not isinstance(selection, OneMatch):
        found += _without_result(connection, community, moderator, selection.user_id)
        found = [it for it in found if selection.since <= it[1] <= selection.until]
    allowed = {table_id: at for table_id, at, lost in found if not lost}
    return Voidable(frozenset(allowed), min(allowed.values(), default=0), len(found) - len(allowed))


def void(
    connection: Connection, community: Community, by: By, selection: Selection, chosen: Voidable
) -> int:
    """Void what `voidable` chose, and return the log entry's number."""
    lock_people(connection, exclusive=False)
    recounts.begin(connection, community, chosen.since)
    if isinstance(selection, OneMatch):
        number = log.add(connection, community, by, Deed.VOID_MATCH, amount=int(chosen.since))
    else:
        player = selection.user_id
        number = log.add(connection, community, by, Deed.VOID_PLAYER, player, len(chosen.ids))
    rows = [{"guild_id": community, "table_id": it, "entry": number} for it in chosen.ids]
    connection.execute(insert(voided), rows)
    _queue_players_of(connection, community, number)
    return number


def reset(
    connection: Connection, community: Community, by: By, user_id: int | None, asked_at: float
) -> int:
    """Start a person afresh or, given None, everyone. Return the log entry's number.

    If that has been done since the moderator was asked, as by a second tap, it is not done again.
    """
    same = select(resets.c.entry).filter_by(guild_id=community, user_id=user_id)
    if done := connection.scalar(same.where(resets.c.at >= asked_at)):
        return int(done)
    recounts.check_idle(connection, community)
    deed = Deed.RESET_PLAYER if user_id else Deed.RESET_SERVER
    number = log.add(connection, community, by, deed, user_id)
    row = {"guild_id": community, "entry": number, "user_id": user_id, "at": by.at}
    connection.execute(insert(resets), row)
    current = standings.c.period.in_([period.key(by.at) for period in Period])
    sums = delete(standings).filter_by(guild_id=community).where(current)
    connection.execute(sums.filter_by(user_id=user_id) if user_id else sums)
    return number


def undo(connection: Connection, community: Community, by: By, number: int) -> bool:
    """Undo the void or the reset of a log entry. Return False if there is none to undo."""
    lock_people(connection, exclusive=False)
    entry, key = log.entry(connection, community, number), {"guild_id": community, "entry": number}
    if entry is None or not entry.can_be_undone:
        return False
    if entry.deed in VOIDS:
        theirs = matches.c.table_id.in_(select(voided.c.table_id).filter_by(**key))
        first = select(func.min(matches.c.ended_at)).filter_by(guild_id=community).where(theirs)
        recounts.begin(connection, community, connection.scalar(first) or by.at)
        _queue_players_of(connection, community, number)
        connection.execute(delete(voided).filter_by(**key))
    else:
        recounts.begin(connection, community, entry.at)
        player = entry.player.user_id
        recounts.queue(connection, community, *([names.c.user_id == player] if player else []))
        connection.execute(delete(resets).filter_by(**key))
    done = update(log_entries).filter_by(guild_id=community, number=number)
    connection.execute(done.values(undone=True))
    log.add(connection, community, by, Deed.UNDO, amount=number)
    return True


def _queue_players_of(connection: Connection, community: Community, entry: int) -> None:
    ids = select(voided.c.table_id).filter_by(guild_id=community, entry=entry)
    for seats in (match_scores, deal_scores):
        sat = select(seats.c.user_id).filter_by(guild_id=community).where(seats.c.table_id.in_(ids))
        recounts.queue(connection, community, names.c.user_id.in_(sat))


def _finished(
    connection: Connection, community: Community, moderator: int, selection: Selection
) -> list[tuple[int, float, bool]]:
    """Each match's id, its end, and whether the moderator lost it or lost rating in it."""
    seats = match_scores.c
    lost = exists().where(
        SCORES_OF_MATCH,
        seats.user_id + 0 == moderator,
        (seats.place > 1) | (seats.rating_change < 0),
    )
    if isinstance(selection, OneMatch):
        selected = matches.c.table_id == selection.id
    else:
        sat = select(seats.table_id).filter_by(user_id=selection.user_id)
        selected = matches.c.table_id.in_(sat.where(in_community(match_scores, community)))
    query = select(matches.c.table_id, matches.c.ended_at, lost).filter_by(guild_id=community)
    rows = connection.execute(query.where(selected, matches.c.counts, ~is_voided(matches)))
    return [(table_id, at, own) for table_id, at, own in rows]


def _without_result(
    connection: Connection, community: Community, moderator: int, user_id: int
) -> list[tuple[int, float, bool]]:
    """The same for closed tables with no result, whose hands count. A lost hand is a loss."""
    seats, mine = deal_scores.c, deal_scores.alias()
    same_deal = (mine.c[column.name] == column for column in deals.primary_key)
    lost = exists().where(*same_deal, mine.c.user_id + 0 == moderator, ~mine.c.won)
    rows = connection.execute(
        select(deals.c.table_id, func.max(deals.c.ended_at), func.count(case((lost, 1))))
        .join_from(deal_scores, deals, SCORES_OF_DEAL)
        .where(seats.user_id == user_id, in_community(deal_scores, community))
        .where(deals.c.counts, ~is_voided(deals))
        .where(~exists().where(*(it == deals.c[it.name] for it in matches.primary_key)))
        .where(~exists().where(tables.c.id == deals.c.table_id))
        .group_by(deals.c.table_id)
    )
    return [(table_id, at, losses > 0) for table_id, at, losses in rows]
