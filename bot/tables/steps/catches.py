"""Challenging a last-card call, which is the one move that can be made off turn."""

from dataclasses import dataclass

from bot.engine.events import Events, Played, TurnEnded
from bot.engine.legality import Fault, IllegalMove, fault
from bot.engine.moves import Catch
from bot.tables.refusals import Refused, Why
from bot.tables.state.table import Table
from bot.tables.steps import seating, turns


@dataclass(frozen=True, slots=True)
class Chance:
    """What a `Catch!` button is for: one play, so that a late tap cannot challenge a later one."""

    deal: int
    seat: int
    play: int  # Its place in the deal's history.

    @classmethod
    def of(cls, deal: int, history: Events, seat: int) -> "Chance":
        """Return the chance that a seat's latest play gave."""
        plays = (n for n, it in enumerate(history) if isinstance(it, Played) and it.seat == seat)
        return cls(deal, seat, max(plays, default=-1))


def just_opened(table: Table) -> bool:
    """Whether the latest turn left its seat open to a challenge by some person."""
    if table.match is None or not table.match.deal.position.open:
        return False
    deal = table.match.deal
    last = next(it.seat for it in reversed(deal.history) if isinstance(it, TurnEnded))
    people = (number for number, seat in enumerate(table.seats) if seat.present)
    return any(not fault(deal.position, Catch(last, number)) for number in people)


def challenge(table: Table, now: float, user_id: int, chance: Chance) -> Table:
    """Raises `Refused` or `IllegalMove`, and then costs nothing."""
    number, match = seating.seat_of(table, user_id), table.match
    if match is None or table.to_move is None:
        raise IllegalMove(Fault.NOT_OPEN)
    if chance != Chance.of(match.number, match.deal.history, chance.seat):
        raise IllegalMove(Fault.NOT_OPEN)
    if table.clock.pause:
        raise Refused(Why.PAUSED)
    if not table.seats[number].present:
        raise Refused(Why.SEAT_HELD)
    match = match.after(Catch(chance.seat, number))
    return turns.take_in(turns.attending(table, number), now, match)
