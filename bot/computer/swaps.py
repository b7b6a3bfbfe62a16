"""When to play a card that moves hands, for `normal` and for the seats of a playout."""

from collections.abc import Sequence
from enum import IntEnum

from bot.engine.moves import Play
from bot.engine.views import SeatView

SHORT_HAND = 2  # Cards. Such a hand is taken at once, before it goes out.
CLEAR_GAIN = 2  # Cards.


class Urge(IntEnum):
    RATHER_DRAW = -1
    IF_STUCK = 0
    NOW = 1


def urge(kept: int, taken: int, goes_on_anything: bool) -> Urge:
    """Judge handing over `kept` cards for `taken`. A card that goes on anything can wait."""
    gain = kept - taken
    if not kept or (gain > 0 and taken <= SHORT_HAND):
        return Urge.NOW
    if gain >= CLEAR_GAIN and not goes_on_anything:
        return Urge.NOW
    return Urge.RATHER_DRAW if gain < goes_on_anything - 1 else Urge.IF_STUCK


def shortest(seats: Sequence[int], counts: Sequence[int]) -> int:
    return min(seats, key=counts.__getitem__)


def giver(view: SeatView, play: Play) -> int:
    """Return the seat whose hand this play brings."""
    return view.after(play).giver(view.seat)


def urge_for(view: SeatView, play: Play) -> Urge:
    seat, anything = giver(view, play), view.public.rules.goes_under(play.cards[-1])
    found = urge(len(view.hand) - 1, view.public.counts[seat], anything)
    # A swap with a partner gains the team nothing, and loses it nothing.
    return found if seat in view.rivals or len(view.hand) == 1 else Urge.IF_STUCK
