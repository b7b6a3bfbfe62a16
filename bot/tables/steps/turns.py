"""Moves at a table, by a person, a computer or the clock, and the deal that follows."""

from dataclasses import dataclass, replace

from bot.computer.players import stand_in
from bot.engine.cards import Cards
from bot.engine.choices import LastCard
from bot.engine.events import HandsMoved, Played
from bot.engine.legality import CHOICE_NEEDED, IllegalMove, fault
from bot.engine.match import Match
from bot.engine.moves import Catch, Move, Play
from bot.engine.position import Outcome
from bot.engine.views import SeatView
from bot.tables.refusals import Refused, Why
from bot.tables.state.end import Ending
from bot.tables.state.outbox import DealResult
from bot.tables.state.seats import Presence
from bot.tables.state.table import Phase, Table
from bot.tables.steps import forced, latecomers, seating

MISSES_UNTIL_AWAY = 2


@dataclass(frozen=True, slots=True)
class Stamp:
    """Which hand a button was drawn for: whose, in which deal, after how many moves and swaps."""

    seat: int
    deal: int
    moves: int


def check_turn(table: Table, user_id: int, stamp: Stamp) -> Match:
    """Return the match if this person may move now with a button of this stamp, or refuse."""
    number = seating.seat_of(table, user_id)
    if not table.match or stamp != Stamp(number, table.deal_number, table.seats[number].moves):
        raise Refused(Why.STALE)
    if table.phase is not Phase.PLAYING:
        raise Refused(Why.DEAL_OVER)
    if table.clock.pause:
        raise Refused(Why.PAUSED)
    if table.to_move != number or not table.seats[number].present:
        raise Refused(Why.NOT_YOUR_TURN)
    return table.match


def needs_another_tap(table: Table, user_id: int, stamp: Stamp, chosen: Cards) -> bool:
    """Whether these cards need a choice or may grow into a burst. Raises if they are illegal."""
    match = check_turn(table, user_id, stamp)
    found = fault(match.deal.position, Play(chosen))
    if found and found not in CHOICE_NEEDED:
        raise IllegalMove(found)
    if found or len(chosen) > 1:
        return True
    return match.rules.bursts and bool(SeatView.of(match, stamp.seat).next_cards(chosen))


def person_moves(table: Table, now: float, user_id: int, stamp: Stamp, move: Move) -> Table:
    """Raises `Refused` or `IllegalMove`. Draws on, then passes, while there is no other move."""
    match = check_turn(table, user_id, stamp)
    if isinstance(move, Play):
        move = move.calling(table.seats[stamp.seat].armed)
    return _own_move(attending(table, stamp.seat), now, stamp.seat, match.after(move))


def attending(table: Table, number: int) -> Table:
    """Note that a seat's person is making a move themselves."""
    seat = table.seats[number]
    if seat.moved and not seat.missed_in_a_row and table.clock.timed_out is None:
        return table
    table = table.with_seat(number, replace(seat, moved=True, missed_in_a_row=0))
    return replace(table, clock=replace(table.clock, timed_out=None))


def move_automatically(table: Table, now: float) -> Table:
    """It counts as the person's own move, but does not show that they are still there."""
    if table.match and table.to_move is not None and (move := forced.automatic_move(table)):
        return _own_move(table, now, table.to_move, table.match.after(move))
    return table


def _own_move(table: Table, now: float, number: int, match: Match) -> Table:
    while match.deal.mid_turn and (move := forced.only_move(match.deal.position)):
        match = match.after(move)
    if table.clock.timed_out is not None:
        table = replace(table, clock=replace(table.clock, timed_out=None))
    return _moved(table, now, number, match, missed=False)


def arm(table: Table, now: float, user_id: int, stamp: Stamp) -> Table:
    """Call last card with the play that ends this turn."""
    off_turn = table.to_move not in (None, seating.seat_of(table, user_id))
    if off_turn and table.setup.rules.last_card is LastCard.CAUGHT:
        raise Refused(Why.CALL_ON_TURN)
    check_turn(table, user_id, stamp)
    armed = table.setup.rules.last_card.needs_call
    return table.with_seat(stamp.seat, replace(table.seats[stamp.seat], armed=armed))


def hint_has_a_price(table: Table, user_id: int, stamp: Stamp) -> bool:
    """Whether a hint would keep a win from counting. Refuses if there is no hint to be had."""
    check_turn(table, user_id, stamp)
    if not table.mode.hints:
        raise Refused(Why.NO_HINTS_IN_THIS_MODE)
    if not table.solo:
        raise Refused(Why.NO_HINTS)
    return table.mode.counts and not table.seats[stamp.seat].hinted


def take_hint(table: Table, now: float, user_id: int, stamp: Stamp) -> Table:
    """Note it also where no leaderboard counts, since attempts at one deal are compared."""
    if not hint_has_a_price(table, user_id, stamp) and table.seats[stamp.seat].hinted:
        return table
    return table.with_seat(stamp.seat, replace(table.seats[stamp.seat], hinted=True))


def computer_moves(table: Table, now: float, seen: Match, move: Move, paused: float) -> Table:
    """Make a computer's move, unless the table has changed since it saw the match."""
    number = table.to_move
    if (
        number is None
        or table.match is not seen
        or table.clock.pause
        or table.seats[number].present
    ):
        return table
    if isinstance(move, Catch):
        return take_in(table, now, seen.after(move))
    took = table.clock.computers_took + paused
    table = replace(table, clock=replace(table.clock, computers_took=took))
    return _moved(table, now, number, seen.after(move), missed=table.seats[number].level is None)


def time_out(table: Table, now: float) -> Table:
    """Play the whole turn of a person whose time has run out."""
    match, number = table.match, table.to_move
    if match is None or number is None:
        return table
    match = match.after(stand_in(SeatView.of(match, number)))
    while match.deal.mid_turn:
        match = match.after(stand_in(SeatView.of(match, number)))
    seat = table.seats[number]
    seat = replace(seat, missed_in_a_row=seat.missed_in_a_row + 1)
    table = replace(table.with_seat(number, seat), clock=replace(table.clock, timed_out=number))
    table = _moved(table, now, number, match, missed=True)
    if seat.user_id and seat.missed_in_a_row >= MISSES_UNTIL_AWAY:
        return seating.vacate(table, now, seat.user_id, Presence.AWAY)
    return table


def get_ready(table: Table, now: float, user_id: int, deal: int) -> Table:
    """Cut short the wait after this deal, once everyone who is playing has asked to."""
    number = seating.seat_of(table, user_id)
    if table.phase is not Phase.BETWEEN or deal != table.deal_number:
        return table
    if table.clock.pause:
        raise Refused(Why.PAUSED)
    table = table.with_seat(number, replace(table.seats[number], ready=True))
    return deal_again(table, now) if all(it.ready for it in table.seats if it.present) else table


def deal_again(table: Table, now: float) -> Table:
    if table.match is None:
        return table
    seats = latecomers.seated_for_next_deal(table, table.match)
    return replace(
        table,
        phase=Phase.PLAYING,
        match=table.match.next_deal(len(seats) - len(table.seats)),
        seats=tuple(
            replace(seat, moves=0, moved=False, ready=False, has_paused=False) for seat in seats
        ),
        door=replace(table.door, waiting=()),
        clock=replace(table.clock, since=now, computers_took=0, timed_out=None),
    )


def _moved(table: Table, now: float, number: int, match: Match, *, missed: bool) -> Table:
    seat = table.seats[number]
    moves = seat.moves + 1
    if match.deal.mid_turn:
        return take_in(table.with_seat(number, replace(seat, moves=moves)), now, match)
    if seat.presence is Presence.KICKED:
        seat = replace(seat, moves=moves, armed=False)
    else:
        turns, misses = seat.turns + 1, seat.missed + missed
        seat = replace(seat, moves=moves, armed=False, awaited=False, turns=turns, missed=misses)
    position = match.deal.position
    table = replace(
        table,
        seats=table.seats_with(number, seat),
        clock=replace(
            table.clock,
            turn=table.clock.turn + 1,
            since=now,
            nudged=False,
            computers_took=0 if table.seats[position.turn].present else table.clock.computers_took,
        ),
    )
    return take_in(table, now, match)


def take_in(table: Table, now: float, match: Match) -> Table:
    """Put the match after some moves on the table, and end the deal if they did."""
    told = len(table.match.deal.history) if table.match else 0
    for event in match.deal.history[told:]:
        for number in event.receivers if isinstance(event, HandsMoved) else ():
            seat = table.seats[number]  # The buttons of the hand that it gave up stop working.
            table = table.with_seat(number, replace(seat, moves=seat.moves + 1))
    table = replace(table, match=match)
    if (outcome := match.deal.position.outcome) is None:
        return table
    if not table.mode.sealed:
        results = (*table.outbox.results, _result(match, outcome))
        table = replace(table, outbox=replace(table.outbox, results=results))
    if match.over:
        return table.closed(now, Ending.FINISHED)
    return replace(table, phase=Phase.BETWEEN)


def _result(match: Match, outcome: Outcome) -> DealResult:
    deal = match.deal
    plays = (event for event in reversed(deal.history) if isinstance(event, Played))
    went_out = (
        () if outcome.blocked else next(it.cards for it in plays if it.seat in outcome.winners)
    )
    return DealResult(
        match.number, deal.code, deal.position.hands, went_out, outcome, match.sheet, match.totals
    )
