"""`hard`'s first rating of each move, which the playouts then have to overturn.

Only differences matter. The weights were fitted by simulated play against `normal`, but for those
of playing again and of being left with no card that can finish, which are estimates.
"""

from bot.computer.bits import Bits
from bot.computer.playout import Opening
from bot.engine.effects import PickUp, PlayAgain, Skip
from bot.engine.facing import Facing
from bot.engine.moves import Draw, Move, Pass, Play
from bot.engine.views import SeatView

BLOCKING = {1: 70.0, 2: 30.0}  # Leaving the next seat nothing that goes, by the cards it holds.
BLOCKING_EARLY = 17.0


def rate(
    view: SeatView, bits: Bits, move: Move, after: Opening, rival: int, theirs: list[int]
) -> float:
    """Rate a move that leads to `after`. `theirs` are guesses at the hand of `rival`."""
    public, held = view.public, len(view.hand)
    if isinstance(move, Draw | Pass):
        return -22.0 if held <= 2 else -7.0

    their_count, facing = theirs[0].bit_count(), after.then.facing
    goes = bits.goes(Facing(facing.top, facing.suit, wild=facing.wild))[public.level(rival)]
    blocked = sum(not hand & goes for hand in theirs) / len(theirs)
    suit = facing.suit
    length = (after.hand & bits.suits[suit]).bit_count() if suit else 0
    rating = blocked * BLOCKING.get(their_count, BLOCKING_EARLY)
    rating += length * (5.8 if held <= 3 else 0.5) + 3.6 * (suit is public.suit)
    if not isinstance(move, Play):
        return rating

    fewest = min(count for seat, count in enumerate(public.counts) if seat != view.seat)
    if after.hand and not after.hand & ~bits.cannot_finish[after.level]:
        rating -= 25.0
    effect = bits.effect[after.top]
    if facing.wild:
        return rating - 17.0 * (fewest > 1) - 15.0 * (length == 0)
    # Two cards of a rank are a way from one suit to another, and worth keeping together.
    paired = bool(after.hand & bits.rank[after.top])
    return (
        rating
        - 5.0 * paired
        + 10.0 * (len(move.cards) - 1)
        + 0.5 * bits.value[after.top] * (fewest <= 2)
        + 2.5 * (isinstance(effect, Skip) and (paired or length > 0))
        + 10.0 * (isinstance(effect, PlayAgain) and (paired or length > 0))
        + 9.0 * (isinstance(effect, PickUp) and their_count <= 2)
    )
