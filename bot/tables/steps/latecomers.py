"""Whether a table has room for somebody new, and which seat they get."""

from dataclasses import replace
from itertools import takewhile

from bot.engine.match import Match
from bot.tables.refusals import Why
from bot.tables.state.clock import PausedBy
from bot.tables.state.seats import Predecessor, Seat
from bot.tables.state.table import Phase, TableFacts


def no_room(table: TableFacts, deal: int) -> Why | None:
    """Return why nobody new can join during this deal, or None if they can."""
    length = table.setup.rules.length
    if not table.mode.may_join:
        return Why.NOT_IN_THIS_MODE
    if len(table.door.waiting) >= new_seats(table) + len(seats_to_take_over(table)):
        full = len(table.seats) + len(table.door.waiting) >= table.most_seats
        return Why.TABLE_FULL if full else Why.TEAMS_FIXED
    if not table.playing or table.paused_by(PausedBy.ON_HOLD):
        return Why.NOBODY_PLAYING
    return Why.LAST_DEAL if length.unit == "hands" and deal >= length.count else None


def new_seats(table: TableFacts) -> int:
    """Return how many seats can be added. During a match, none that would make or unmake teams."""
    counts = range(len(table.seats) + 1, table.most_seats + 1)
    if table.phase is Phase.LOBBY:
        return len(counts)
    rules = table.setup.rules
    return 0 if table.teams else len([*takewhile(lambda it: not rules.has_teams(it), counts)])


def seats_to_take_over(table: TableFacts) -> list[int]:
    """Return the computers' seats that latecomers can have, because new ones would upset teams."""
    if table.phase is Phase.LOBBY or not table.setup.rules.teams:
        return []
    return [number for number, seat in enumerate(table.seats) if seat.level]


def takes_over(table: TableFacts, user_id: int) -> bool:
    """Whether a latecomer is to get a computer's seat."""
    return any(seat.user_id == user_id for seat in table.door.waiting[new_seats(table) :])


def seated_for_next_deal(table: TableFacts, match: Match) -> tuple[Seat, ...]:
    """Seat the latecomers: in new seats, and then in the worst placed of the computers'."""
    room, places = new_seats(table), table.places(match.totals)
    seats = [*table.seats, *table.door.waiting[:room]]
    worst_first = sorted(seats_to_take_over(table), key=places.__getitem__, reverse=True)
    for number, person in zip(worst_first, table.door.waiting[room:], strict=False):
        computer = Predecessor(seats[number].name, seats[number].level, match.number)
        seats[number] = replace(person, took_over=computer)
    return tuple(seats)
