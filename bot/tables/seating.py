"""People coming and going: joining, leaving, returning and being kicked."""

from dataclasses import replace

from bot.tables.refusals import Refused, Why
from bot.tables.state import Ending, Pause, PausedBy, Phase, Presence, Seat, Table, TableFacts


def join(table: Table, now: float, person: Seat) -> Table:
    """Seat a person, give them their seat back, or have them wait for the next deal."""
    if person.user_id in table.barred:
        raise Refused(Why.BARRED)
    if person.user_id in table.present:
        return table
    if person.user_id and (number := table.seat_of(person.user_id)) is not None:
        if table.seats[number].presence is Presence.INVITED:  # Their name may have changed.
            table = table.with_seat(number, replace(person, presence=Presence.INVITED))
        return come_back(table, now, person.user_id)
    if why := no_room(table, table.deal_number):
        raise Refused(why)
    if table.phase is Phase.LOBBY:
        return replace(table, seats=(*table.seats, person))
    waiting = (*table.waiting, replace(person, late=True))
    return _regroup(table, replace(table, waiting=waiting), now)


def no_room(table: TableFacts, deal: int) -> Why | None:
    """Return why nobody new can join during this deal, or None if they can."""
    length = table.setup.rules.length
    if len(table.seats) + len(table.waiting) >= table.most_seats:
        return Why.TABLE_FULL
    if not table.playing or table.paused_by(PausedBy.SET_ASIDE):
        return Why.NOBODY_PLAYING
    return Why.LAST_DEAL if length.unit == "hands" and deal >= length.count else None


def come_back(table: Table, now: float, user_id: int) -> Table:
    number = seat_of(table, user_id)
    seat = table.seats[number]
    if seat.present:
        return table
    back = table.with_seat(number, replace(seat, presence=Presence.HERE, missed_in_a_row=0))
    return _regroup(table, replace(back, host=table.host or user_id), now)


def leave(table: Table, now: float, user_id: int) -> Table:
    if user_id not in table.present:
        seat_of(table, user_id)
    return vacate(table, now, user_id, Presence.LEFT)


def kick(table: Table, now: float, user_id: int, target: int, *, moderator: bool) -> Table:
    if not moderator and table.phase is not Phase.LOBBY:
        raise Refused(Why.NOT_MODERATOR)
    if not moderator and user_id != table.host:
        raise Refused(Why.NOT_HOST_OR_MODERATOR)
    if target not in table.present and table.seat_of(target) is None:
        raise Refused(Why.NO_SUCH_PLAYER)
    if target == user_id:
        return leave(table, now, user_id)  # Or a moderator could dodge a loss.
    if table.is_invited(target):  # They have done nothing wrong, and may still join.
        return vacate(table, now, target, Presence.LEFT)
    return vacate(replace(table, barred=(*table.barred, target)), now, target, Presence.KICKED)


def forget(table: Table, now: float, user_id: int) -> Table:
    """Take out every trace of a person. A computer plays on with their cards."""
    if table.phase is not Phase.OVER:
        table = vacate(table, now, user_id, Presence.KICKED)
    nobody = Seat("", presence=Presence.KICKED)
    return replace(
        table,
        seats=tuple(nobody if seat.user_id == user_id else seat for seat in table.seats),
        waiting=tuple(seat for seat in table.waiting if seat.user_id != user_id),
        tally=tuple(line for line in table.tally if line[0].user_id != user_id),
        barred=tuple(barred for barred in table.barred if barred != user_id),
        host=0 if table.host == user_id else table.host,
    )


def prefer(table: Table, now: float, user_id: int, *, pings: bool, words_only: bool) -> Table:
    def changed(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return tuple(
            replace(seat, pings=pings, words_only=words_only) if seat.user_id == user_id else seat
            for seat in seats
        )

    return replace(table, seats=changed(table.seats), waiting=changed(table.waiting))


def seat_of(table: Table, user_id: int) -> int:
    number = table.seat_of(user_id)
    if number is None:
        raise Refused(Why.BARRED if user_id in table.barred else Why.NOT_SEATED)
    return number


def vacate(table: Table, now: float, user_id: int, presence: Presence) -> Table:
    """Take a person out of the lobby or the queue, or have a computer hold their seat."""

    def without(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return tuple(seat for seat in seats if seat.user_id != user_id)

    after = replace(table, waiting=without(table.waiting))
    if table.phase is Phase.LOBBY:
        after = replace(after, seats=without(table.seats))
    elif (number := table.seat_of(user_id)) is not None:
        seat = table.seats[number]
        has_left = seat.has_left or presence is Presence.LEFT
        after = after.with_seat(number, replace(seat, presence=presence, has_left=has_left))
    return _regroup(table, after, now)


def _regroup(before: Table, table: Table, now: float) -> Table:
    """Keep a host who is here, and play only while somebody is."""
    playing = table.playing
    host_is_to_come = not table.host and table.invited  # The first of the invited to come.
    if playing and table.host not in playing and not host_is_to_come:
        table = replace(table, host=playing[0], end_proposed=False)
    if table.phase is Phase.LOBBY and not playing:
        return replace(table, phase=Phase.OVER, ending=Ending.STOPPED, since=now)
    if table.phase in (Phase.LOBBY, Phase.OVER):
        return table if table.host == before.host else replace(table, since=now)
    if not playing and (not table.pause or table.paused_by(PausedBy.PLAYER)):
        pause = Pause(PausedBy.NOBODY_HERE, now)
        return replace(table, pause=pause, touched_at=now, end_proposed=False)
    if playing and table.paused_by(PausedBy.NOBODY_HERE):
        return replace(table, pause=None, since=now, nudged=False)
    was_thinking = before.to_move is not None and before.seats[before.to_move].present
    if was_thinking and table.has_clock and not before.has_clock:
        return replace(table, since=table.pause.at if table.pause else now)
    return table
