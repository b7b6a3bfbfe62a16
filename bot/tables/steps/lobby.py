"""What happens at a table before the first deal."""

from collections.abc import Callable
from dataclasses import replace

from bot.computer.levels import Level
from bot.computer.names import COMPUTER_NAMES
from bot.engine.match import Deal, Match
from bot.engine.rules import MIN_SEATS
from bot.tables.refusals import Refused, Why
from bot.tables.state.outbox import News
from bot.tables.state.seats import Presence, Seat
from bot.tables.state.setup import Setup
from bot.tables.state.table import Phase, Table

HOST_AWAY_AFTER = 5 * 60

Edit = Callable[[Setup], Setup]


def check_host(table: Table, user_id: int) -> None:
    """Refuse unless this is the host, and the match has not begun."""
    if table.phase is not Phase.LOBBY:
        raise Refused(Why.ALREADY_STARTED)
    if user_id != table.host:
        raise Refused(Why.NOT_HOST)


def with_computer(table: Table, level: Level | None = None) -> Table:
    """By default it has the table's level or, in a shared deal, the one that its seat first had."""
    if len(table.seats) >= table.most_seats:
        raise Refused(Why.TABLE_FULL)
    if (chosen := table.origin.chosen) and chosen.levels:
        level = level or chosen.levels[(chosen.host_seat + len(table.seats)) % chosen.seats]
    taken = {seat.name for seat in table.seats}
    name = next(name for name in COMPUTER_NAMES if name not in taken)
    return replace(table, seats=(*table.seats, Seat(name, level=level or table.setup.level)))


def invite(table: Table, person: Seat) -> Table:
    """Keep a seat for somebody. `seating.join` takes it, and `seating.leave` declines it."""
    if len(table.seats) >= table.most_seats:
        raise Refused(Why.TABLE_FULL)
    return replace(table, seats=(*table.seats, replace(person, presence=Presence.INVITED)))


def check_may_start(table: Table, now: float, user_id: int) -> None:
    """The host starts; so may any guest, once the host has been silent for long enough."""
    host_is_away = user_id in table.playing and now - table.clock.since >= HOST_AWAY_AFTER
    check_host(table, table.host if host_is_away else user_id)


def add_computer(table: Table, now: float, user_id: int) -> Table:
    check_host(table, user_id)
    return with_computer(table.timed_from(now))


def set_computer(table: Table, now: float, user_id: int, name: str, level: Level | None) -> Table:
    """Change a computer's level or, given none, take it away."""
    check_host(table, user_id)
    table = table.timed_from(now)
    for number, seat in enumerate(table.seats):
        if seat.level and seat.name == name:
            if level:
                return table.with_seat(number, replace(seat, level=level))
            return replace(table, seats=table.seats[:number] + table.seats[number + 1 :])
    raise Refused(Why.NO_SUCH_PLAYER)


def set_up(table: Table, now: float, user_id: int, edit: Edit) -> Table:
    """Change the setup as it now stands, so that two quick taps both take effect."""
    check_host(table, user_id)
    setup = edit(table.setup)
    if table.origin.chosen and setup.rules != table.setup.rules:
        raise Refused(Why.RULES_FIXED)
    if len(table.seats) > setup.rules.most_seats:
        raise Refused(Why.TOO_MANY_SEATED)
    before, table = table.setup, replace(table, setup=setup).timed_from(now)
    new_clock = setup.turn_seconds != before.turn_seconds
    if setup.rules == before.rules and not new_clock:
        return table
    seats = tuple(
        replace(seat, setup_changes=seat.setup_changes + 1)
        if seat.present and seat.user_id != user_id
        else seat
        for seat in table.seats
    )
    # House rules change a tap at a time, so the rest of those changes are told at the start.
    guests = [it.user_id for it in seats if it.present and (it.setup_changes == 1 or new_clock)]
    return _tell_of_setup(replace(table, seats=seats), guests, user_id)


def _tell_of_setup(table: Table, to: list[int | None], host: int) -> Table:
    guests = [user_id for user_id in to if user_id and user_id != host]
    return table.telling(News.SETUP_CHANGED, guests) if guests else table


def start(table: Table, now: float, user_id: int, secret: str) -> Table:
    """Deal the first hand, without the invited, and with computers in seats that must be filled."""
    check_may_start(table, now, user_id)
    come = tuple(seat for seat in table.seats if seat not in table.invited)
    fewest = len(table.seats) if table.teams else MIN_SEATS
    if table.teams:
        come = tuple(replace(it, team=table.team_of(table.seats.index(it))) for it in come)
    table = replace(table.telling_lapsed(), seats=come)
    if table.host not in (0, user_id):
        table = table.telling(News.STARTED, [table.host], by=user_id)
    rules, chosen = table.setup.rules, table.origin.chosen
    while len(table.seats) < (chosen.seats if chosen else fewest):
        table = with_computer(table)
    seats, opener = table.seats, table.seats[0]
    if table.teams:  # Partners never sit side by side.
        seats = tuple(seats[number] for pair in zip(*table.teams, strict=True) for number in pair)
    table = _tell_of_setup(table, [it.user_id for it in seats if it.setup_changes > 1], user_id)
    if chosen:
        # Whoever opened the lobby sits first in it, and gets the chosen seat.
        first = seats.index(opener) - chosen.host_seat
        seats = seats[first:] + seats[:first]
        deal = Deal.begin(chosen.code, rules, len(seats), chosen.dealer, chosen.number)
        match = Match(secret, deal, (0,) * len(seats))
    else:
        match = Match.begin(secret, rules, len(seats))
    return replace(
        table,
        phase=Phase.PLAYING,
        host=user_id,
        seats=seats,
        match=match,
        origin=replace(table.origin, tally=()),
        clock=replace(table.clock, since=now, nudged=False),
    )
