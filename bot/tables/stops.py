"""Pausing, setting aside and ending a table, and who may."""

from dataclasses import replace

from bot.tables import seating
from bot.tables.refusals import Refused, Why
from bot.tables.state import Ending, Pause, PausedBy, Phase, Table, TableFacts

SET_ASIDE_AFTER = 10 * 60
MOST_SET_ASIDE = 10  # Of one person's own tables in a server.


def pause(table: Table, now: float, user_id: int) -> Table:
    number = seating.seat_of(table, user_id)
    seat = table.seats[number]
    if table.phase is Phase.LOBBY:
        raise Refused(Why.NOT_STARTED)
    if not seat.present:
        raise Refused(Why.NOT_SEATED)
    if table.pause:
        raise Refused(Why.PAUSED)
    if seat.has_paused:
        raise Refused(Why.PAUSE_USED)
    return _paused(table.with_seat(number, replace(seat, has_paused=True)), now, PausedBy.PLAYER)


def resume(table: Table, now: float, user_id: int) -> Table:
    """Go on with the time that was left. A player who was away is back."""
    return _unpaused(seating.come_back(table, now, user_id), now)


def pause_for(table: Table, now: float, by: PausedBy) -> Table:
    """Pause because the bot cannot post in the channel."""
    return _paused(table, now, by) if table.holds_channel else table


def regain_access(table: Table, now: float) -> Table:
    if not table.lost_access:
        return table
    return _unpaused(table, now) if table.playing else _paused(table, now, PausedBy.NOBODY_HERE)


def may_set_aside(table: TableFacts, now: float, user_id: int) -> bool:
    """A match may make way if it is only this person's, or if nobody has been at it of late."""
    if table.phase is Phase.LOBBY:
        return False
    if table.seat_of(user_id) is not None and not table.has_clock:
        return set(table.present) <= {user_id}
    all_missing = all(seat.missed_in_a_row for seat in table.seats if seat.present)
    unattended = table.pause is not None or not table.has_clock or all_missing
    return unattended and now - table.touched_at >= SET_ASIDE_AFTER


def set_aside(table: Table, now: float, user_id: int) -> Table:
    """Free the channel, and keep the match for its players to take up again."""
    if not may_set_aside(table, now, user_id):
        raise Refused(Why.IN_USE)
    return _paused(table, now, PausedBy.SET_ASIDE)


def end(table: Table, now: float, user_id: int, *, moderator: bool) -> Table:
    """End the table or, for a host with company, propose to. Another player's call agrees."""
    others = [other for other in table.playing if other != user_id]
    if user_id == table.host and not moderator and others and table.phase is not Phase.LOBBY:
        return replace(table, end_proposed=True)
    if moderator or user_id == table.host or (table.end_proposed and user_id in table.playing):
        return close(table, now, Ending.STOPPED)
    raise Refused(Why.NOT_HOST_OR_MODERATOR)


def answer_proposal(table: Table, now: float, user_id: int, *, agree: bool) -> Table:
    if user_id not in table.playing:
        raise Refused(Why.NOT_SEATED)
    if not table.end_proposed:
        raise Refused(Why.NO_END_PROPOSED)
    if agree:
        return end(table, now, user_id, moderator=False)
    return replace(table, end_proposed=False)


def close(table: Table, now: float, ending: Ending) -> Table:
    if table.phase is Phase.OVER:
        return table
    return replace(table, phase=Phase.OVER, ending=ending, since=now, pause=None)


def _paused(table: Table, now: float, by: PausedBy) -> Table:
    return replace(table, pause=Pause(by, table.pause.at if table.pause else now))


def _unpaused(table: Table, now: float) -> Table:
    if table.pause is None:
        return table
    return replace(table, pause=None, since=table.since + now - table.pause.at)
