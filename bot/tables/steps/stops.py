"""Pausing a table, putting it on hold and closing it."""

from dataclasses import replace

from bot.tables.refusals import Refused, Why
from bot.tables.state.clock import Pause, PausedBy
from bot.tables.state.end import Ending
from bot.tables.state.outbox import News
from bot.tables.state.seats import Presence
from bot.tables.state.table import RETURN_WITHIN, Phase, Table, TableFacts
from bot.tables.steps import seating

HOLD_AFTER = 10 * 60
LEAST_AFTER_PAUSE = 60  # Seconds left on the clock, if a whole turn has that many.
MOST_ON_HOLD = 10  # Of one person's own tables in a server.


def pause(table: Table, now: float, user_id: int) -> Table:
    number = seating.seat_of(table, user_id)
    seat = table.seats[number]
    if table.phase is Phase.LOBBY:
        raise Refused(Why.NOT_STARTED)
    if not seat.present:
        raise Refused(Why.SEAT_HELD)
    if not table.mode.may_pause:
        raise Refused(Why.NOT_IN_THIS_MODE)
    if table.clock.pause:
        raise Refused(Why.PAUSED)
    if seat.has_paused:
        raise Refused(Why.PAUSE_USED)
    table = _paused(table.with_seat(number, replace(seat, has_paused=True)), now, PausedBy.PLAYER)
    return table.telling(News.PAUSED, by=user_id) if len(table.present) > 1 else table


def resume(table: Table, now: float, user_id: int) -> Table:
    """Go on, with time enough to move. A player who was away is back."""
    return _unpaused(seating.come_back(table, now, user_id), now, user_id)


def pause_for(table: Table, now: float, by: PausedBy) -> Table:
    """Pause because the bot cannot post in the channel."""
    return _paused(table, now, by) if table.holds_channel else table


def regain_access(table: Table, now: float) -> Table:
    if not table.lost_access:
        return table
    return _unpaused(table, now) if table.playing else _paused(table, now, PausedBy.NOBODY_HERE)


def may_put_on_hold(table: TableFacts, now: float, user_id: int) -> bool:
    """A match may make way if it is only this person's, or if nobody has been at it of late."""
    if table.phase is Phase.LOBBY or not table.mode.may_pause:
        return False
    if user_id in table.present and not table.playing:
        return True  # A latecomer, whose players are all away.
    if table.seat_of(user_id) is not None and not table.has_clock:
        return set(table.present) <= {user_id}
    all_missing = all(seat.missed_in_a_row for seat in table.seats if seat.present)
    unattended = table.clock.pause is not None or not table.has_clock or all_missing
    return unattended and now - table.clock.touched_at >= HOLD_AFTER


def put_on_hold(table: Table, now: float, user_id: int) -> Table:
    """Free the channel, and keep the match for its players to take up again."""
    if not may_put_on_hold(table, now, user_id):
        raise Refused(Why.IN_USE)
    table = _paused(table, now, PausedBy.ON_HOLD)
    staying = (it for it in table.seats if it.presence in (Presence.HERE, Presence.AWAY))
    others = [seat.user_id for seat in staying if seat.user_id and seat.user_id != user_id]
    return table.telling(News.ON_HOLD, others, by=user_id) if others else table


def close(table: Table, now: float, ending: Ending) -> Table:
    return table if table.phase is Phase.OVER else table.closed(now, ending)


def _paused(table: Table, now: float, by: PausedBy) -> Table:
    since = table.clock.pause.at if table.clock.pause else now
    return replace(table, clock=replace(table.clock, pause=Pause(by, since)))


def _unpaused(table: Table, now: float, by: int | None = None) -> Table:
    if table.clock.pause is None:
        return table
    used = min(
        table.clock.pause.at - table.clock.since, table.setup.turn_seconds - LEAST_AFTER_PAUSE
    )
    resumed = replace(table, clock=table.clock.resumed(now - max(used, 0)))
    if proposal := table.end.proposal:  # The pause held it, and now people get time to answer.
        until = now + table.setup.turn_seconds + RETURN_WITHIN * table.long_paused(now)
        resumed = resumed.proposing(replace(proposal, until=until))
    if len(table.present) < 2:
        return resumed
    if table.long_paused(now):
        return seating.call_back(resumed, by)
    return resumed.telling(News.RESUMED, by=by) if by else resumed
