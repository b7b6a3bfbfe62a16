"""People coming and going: joining, leaving, returning and being kicked."""

import zlib
from dataclasses import replace

from bot.engine.choices import ONE_HAND
from bot.engine.match import Match
from bot.scoring.places import Stop
from bot.tables.refusals import Refused, Why
from bot.tables.state.clock import Pause, PausedBy
from bot.tables.state.end import Ending
from bot.tables.state.outbox import News
from bot.tables.state.seats import Presence, Seat
from bot.tables.state.table import LONG_BREAK, Phase, Table, TableFacts
from bot.tables.steps.latecomers import no_room

HOST_WAITED = 60  # Seconds without a tap, after which a host may be looking elsewhere.

_NEARLY_OUT = 2  # Cards.


def join(table: Table, now: float, person: Seat) -> Table:
    """Seat a person, give them their seat back, or have them wait for the next deal.

    Joining would start a clock for somebody who has none, so that player is asked first.
    """
    if (
        person.user_id in table.door.barred
        or bar_digest(table, person.user_id) in table.door.barred_digests
    ):
        raise Refused(Why.BARRED)
    if person.user_id in (*table.present, *(seat.user_id for seat in table.door.asking)):
        return table
    if person.user_id and (number := table.seat_of(person.user_id)) is not None:
        before, table = table, _answering(table, person.user_id, News.ACCEPTED)
        if table.seats[number].presence is Presence.INVITED:  # Their name may have changed.
            table = table.with_seat(number, replace(person, presence=Presence.INVITED))
        return _telling_host(before, come_back(table, now, person.user_id), now, person)
    if why := no_room(table, table.deal_number):
        raise Refused(why)
    if table.phase is Phase.LOBBY:
        return _telling_host(table, replace(table, seats=(*table.seats, person)), now, person)
    if table.has_clock:
        return replace(table, door=table.door.letting_in(person))
    if len(table.door.asking) >= table.most_seats:
        raise Refused(Why.TABLE_FULL)
    table = replace(table, door=replace(table.door, asking=(*table.door.asking, person)))
    return table.telling(News.ASKS_TO_JOIN, table.playing, by=person.user_id)


def _telling_host(before: Table, table: Table, now: float, guest: Seat) -> Table:
    """Ping a host who has waited, once in a lobby, unless this step tells them something else."""
    waited = before.host and now - before.clock.since >= HOST_WAITED and not before.clock.nudged
    if table.phase is not Phase.LOBBY or not waited or table.outbox != before.outbox:
        return table
    table = replace(table, clock=replace(table.clock, nudged=True))
    return table.telling(News.JOINED, [table.host], by=guest.user_id)


def admit(table: Table, now: float, user_id: int, guest: int, *, welcome: bool) -> Table:
    """Answer somebody who asked to join. Whoever is turned away cannot ask again."""
    seat_of(table, user_id)
    person = next((seat for seat in table.door.asking if seat.user_id == guest), None)
    if person is None:
        raise Refused(Why.NOBODY_ASKING)
    if not welcome:
        after = replace(table, door=table.door.without(guest).barring(guest))
        return after.telling(News.NOT_ADMITTED, [guest], by=user_id)
    if why := no_room(table, table.deal_number):
        raise Refused(why)
    after = replace(table, door=table.door.letting_in(person))
    return _regroup(table, after.telling(News.ADMITTED, [guest], by=user_id), now)


def come_back(table: Table, now: float, user_id: int) -> Table:
    number = seat_of(table, user_id)
    seat = table.seats[number]
    if seat.present:
        return table
    back = table.with_seat(number, replace(seat, presence=Presence.HERE, missed_in_a_row=0))
    back = replace(back, host=table.host or user_id)
    if table.match and back.has_clock and not table.has_clock and not table.clock.pause:
        # Whoever played on without a clock may have walked away.
        back = call_back(back, user_id) if now - table.clock.touched_at >= LONG_BREAK else back
    return _regroup(table, back, now)


def call_back(table: Table, by: int | None) -> Table:
    """Ping the other players after a break, and give each more time for their next turn."""
    others = [user_id for user_id in table.playing if user_id != by]
    seats = tuple(replace(it, awaited=True) if it.user_id in others else it for it in table.seats)
    return replace(table, seats=seats).telling(News.CALLED_BACK, others) if others else table


def leave(table: Table, now: float, user_id: int) -> Table:
    if user_id not in (*table.present, *(seat.user_id for seat in table.door.asking)):
        seat_of(table, user_id)
    return vacate(_answering(table, user_id, News.DECLINED), now, user_id, Presence.LEFT)


def is_last(table: TableFacts, user_id: int) -> bool:
    """Whether nobody else is playing, so that there is nobody to play on or to ask."""
    return set(table.playing) <= {user_id}


def leave_as_warned(table: Table, now: float, user_id: int, *, last: bool) -> Table:
    """Leave a match, unless others have come or gone so that the warning is no longer true."""
    return leave(table, now, user_id) if last == is_last(table, user_id) else table


def has_left(table: TableFacts, user_id: int) -> bool:
    return any(it.user_id == user_id and it.presence is Presence.LEFT for it in table.seats)


def _answering(table: Table, user_id: int, answer: News) -> Table:
    """Tell the host the answer, if this person was challenged."""
    challenged = table.is_challenged(user_id)
    return table.telling(answer, [table.host], by=user_id) if challenged else table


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
        return vacate(table.telling_lapsed(), now, target, Presence.LEFT)
    table = _note_kick(table, user_id, target)
    table = replace(table, door=table.door.barring(target)).telling(News.KICKED, [target], user_id)
    return vacate(table, now, target, Presence.KICKED)


def _note_kick(table: Table, by: int, target: int) -> Table:
    """A kick stops the match for the kicked, and for a rival who kicks without being ahead."""
    kicked = table.seat_of(target)
    if table.match is None or kicked is None:
        return table
    places = table.places(table.match.totals)
    for number, seat in enumerate(table.seats):
        stop = Stop.at(places, number, own=seat.user_id == by)
        if not seat.kick and (number == kicked or (stop.own and not stop.ahead)):
            table = table.with_seat(number, replace(seat, kick=stop))
    return table


def seat_of(table: Table, user_id: int) -> int:
    number = table.seat_of(user_id)
    if number is not None:
        return number
    if user_id in table.present:
        raise Refused(Why.NOT_DEALT_IN)
    if any(seat.user_id == user_id for seat in table.door.asking):
        raise Refused(Why.STILL_ASKING)
    raise Refused(Why.BARRED if user_id in table.door.barred else Why.NOT_SEATED)


def vacate(table: Table, now: float, user_id: int, presence: Presence) -> Table:
    """Take a person out of the lobby or the queue, or have a computer hold their seat."""
    after = replace(table, door=table.door.without(user_id))
    if table.phase is Phase.LOBBY:
        after = replace(after, seats=tuple(it for it in table.seats if it.user_id != user_id))
    elif (number := table.seat_of(user_id)) is not None:
        seat = replace(table.seats[number], presence=presence, awaited=False)
        if table.match and table.teams and table.seats[number].present:
            seat = replace(seat, went_behind=_is_losing(table, table.match, number))
        after = after.with_seat(number, seat)
        if presence is not Presence.AWAY:
            if not after.playing:
                by = user_id if presence is Presence.LEFT else None
                return after.closed(now, Ending.ABANDONED, by)
            if (proposal := after.end.proposal) and proposal.agreed[0] == number:
                after = after.proposing(None)
    return _regroup(table, after, now)


def _is_losing(table: Table, match: Match, seat: int) -> bool:
    """Behind on finished hands or, in a match of one hand, facing a rival who is nearly out."""
    hands, rules = match.deal.position.hands, match.deal.position.rules
    if rules.length == ONE_HAND:
        return any(len(hands[it]) <= _NEARLY_OUT for it in rules.rivals(seat, len(hands)))
    return bool(Stop.at(table.places(match.totals), seat, own=False).behind)


def _regroup(before: Table, table: Table, now: float) -> Table:
    """Keep a host who is here, and play only while somebody is."""
    playing = table.playing
    if table.phase is Phase.OVER:
        return table
    # A rematch may wait for the first of the invited, and an add-on's table has no host at all.
    hostless = not table.host and (table.invited or table.origin.key)
    if playing and table.host not in playing and not hostless:
        table = replace(table, host=playing[0]).telling(News.NEW_HOST, by=playing[0])
    if table.phase is Phase.LOBBY:
        if not playing:
            return table.closed(now, Ending.STOPPED)
        if table.host == before.host:
            return table
        # The old host's challenge is withdrawn.
        seats = tuple(it for it in table.seats if not (it.challenged and it in table.invited))
        return replace(table.telling_lapsed(), seats=seats).timed_from(now)
    if not playing and not table.clock.pause:
        return replace(
            table,
            clock=replace(table.clock, pause=Pause(PausedBy.NOBODY_HERE, now), touched_at=now),
        )
    if playing and table.paused_by(PausedBy.NOBODY_HERE):
        return replace(table, clock=table.clock.resumed(now))
    was_thinking = before.to_move is not None and before.seats[before.to_move].present
    if was_thinking and table.has_clock and not before.has_clock:
        return table.timed_from(now)
    return table


def bar_digest(table: Table, user_id: int | None) -> int:
    """Sixteen bits: enough to know somebody at one table, and far too few to identify them."""
    return zlib.crc32(f"{table.id} {user_id}".encode()) & 0xFFFF
