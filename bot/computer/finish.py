"""Plays a deal to its end with a stand-in in every seat, for a match that people have stopped."""

from dataclasses import dataclass

from bot.computer.players import stand_in
from bot.engine.match import Match
from bot.engine.views import SeatView


@dataclass(frozen=True, slots=True, repr=False)
class Finished:
    match: Match
    movers: tuple[int, ...]  # The seat that made each of the new moves.


def finish_deal(match: Match) -> Finished:
    """Play the present deal to its end or, if it has ended, the next."""
    if match.deal.position.outcome:
        match = match.next_deal()
    movers = []
    while match.deal.position.outcome is None:
        seat = match.deal.position.turn
        match = match.after(stand_in(SeatView.of(match, seat)))
        movers.append(seat)
    return Finished(match, tuple(movers))
