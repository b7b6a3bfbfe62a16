"""`hard`'s first rating of each move, which the playouts then have to overturn."""

from bot.computer.bits import Bits, ByLevel
from bot.computer.playout import Opening
from bot.computer.swaps import Urge, giver, urge_for
from bot.engine.effects import PickUp, PlayAgain, Skip
from bot.engine.facing import Facing
from bot.engine.moves import Catch, Draw, Move, Pass, Play
from bot.engine.order import others_after
from bot.engine.views import SeatView

Guessed = list[list[int]]
"""For each seat, guesses at its hand."""

# What each feature of a move is worth in deals won, at two seats and at more.
# From `python -m benchmarks.tuning ratings`.
WEIGHTS = {
    "blocks": (0.056, 0.029),
    "blocks a short hand": (0.027, 0.108),
    "blocks and can follow": (0.012, 0.019),
    "blocks later seats": (0.0, 0.123),
    "can follow": (-0.031, -0.085),
    "can follow, near": (0.562, 0.563),
    "can follow, with no wild": (-0.03, -0.03),
    "draws": (0.005, -0.062),
    "draws to keep a wild": (-0.131, -0.153),
    "draws, in danger": (0.274, 0.152),
    "draws, near": (0.182, 0.085),
    "empties a suit": (-0.012, -0.118),
    "empties a suit, near": (0.335, 0.49),
    "going out": (0.694, -0.006),
    "is answered": (-0.171, -0.133),
    "sheds": (0.015, 0.017),
    "sheds, in danger": (0.118, 0.099),
    "sheds, near": (-0.086, -0.028),
    "threatens, in danger": (0.158, 0.093),
    "wild": (-0.113, -0.176),
    "wild, against one card": (0.122, 0.159),
    "wild, and cannot follow": (0.007, -0.026),
    "wild, in danger": (0.34, 0.273),
    "wild, near": (-0.317, -0.374),
    "wild, with another, in danger": (0.129, 0.076),
}
BLOCKING = {1: 70.0, 2: 30.0}  # Leaving the next seat nothing to play, by the cards it holds.
BLOCKING_EARLY = 17.0
A_DEAL = 160.0  # The rating for going out that is worth a deal won.
# Estimates in deals won, for moves that the fitted games lack.
SWAPPING = {Urge.NOW: 0.15, Urge.IF_STUCK: -0.05, Urge.RATHER_DRAW: -0.15}
A_CARD = 0.02  # For each card fewer that a swap brings.
A_CATCH = 1.0


def rate(
    view: SeatView, bits: Bits, move: Move, after: Opening, guessed: Guessed, care: float
) -> float:
    """Rate a move that leads to `after`, in deals won. `care` is `care_for_points`."""
    if isinstance(move, Catch):
        return A_CATCH
    if isinstance(move, Play) and after.then.moved:
        gain = len(view.hand) - 1 - view.public.counts[giver(view, move)]
        return SWAPPING[urge_for(view, move)] + A_CARD * gain
    found = features(view, bits, move, after, guessed)
    for_points = sum(WEIGHTS[name][bits.seats > 2] * size for name, size in found.items())
    if bits.seats == 2:
        care /= 2  # At two seats, the mean of the two ratings chooses better than either.
    rating = care * for_points + (1 - care) * found["going out"]
    return rating + _for_special_rules(bits, move, after) / A_DEAL


def features(
    view: SeatView, bits: Bits, move: Move, after: Opening, guessed: Guessed
) -> dict[str, float]:
    """Describe a move in the terms of `WEIGHTS`. A feature that is left out is 0."""
    counts, then, wilds = view.public.counts, after.then, bits.wilds[0]
    # How near this seat is to going out, and the nearest opponent: 1 with one card left.
    near = 1 / len(view.hand)
    danger = 1 / max(view.fewest, 1)
    found = {"going out": _for_going_out(view, bits, move, after, guessed) / A_DEAL}
    if isinstance(move, Draw | Pass):
        return found | {
            "draws": 1,
            "draws, near": near,
            "draws, in danger": danger,
            "draws to keep a wild": all(map(view.is_wild, view.offer.playable)),
        }

    rivals = view.rivals
    order = [then.turn, *others_after(then.turn, bits.seats, then.direction)]
    if then.threat:
        found["threatens, in danger"] = danger
        found["is answered"] = 1 - _lacking(guessed[then.turn], then.goes[0])
        order.append(order.pop(0))
    first, *later = [seat for seat in order if seat in rivals][:3]
    goes = _goes(bits, then.facing)[0]
    blocks = _lacking(guessed[first], goes)
    follows = bool(then.facing.suit and after.hand & bits.suits[then.facing.suit])
    suits = sum(bool(after.hand & suit) for suit in bits.suits.values())
    suits -= len({card.suit for card in view.hand if not view.is_wild(card)})
    found |= {
        "blocks": blocks,
        "blocks a short hand": blocks / max(counts[first], 1),
        "blocks later seats": sum(
            _lacking(guessed[seat], goes) / max(counts[seat], 1) for seat in later
        ),
        "blocks and can follow": blocks * follows,
        "can follow": follows,
        "can follow, near": follows * near,
        "can follow, with no wild": follows and not after.hand & wilds,
        "empties a suit": -suits,
        "empties a suit, near": -suits * near,
    }
    if not isinstance(move, Play):
        return found
    if then.facing.wild:
        return found | {
            "wild": 1,
            "wild, near": near,
            "wild, in danger": danger,
            "wild, against one card": danger == 1,
            "wild, with another, in danger": danger * bool(after.hand & wilds),
            "wild, and cannot follow": not follows,
        }
    tens = sum(map(view.public.rules.value, move.cards)) / 10
    return found | {"sheds": tens, "sheds, near": tens * near, "sheds, in danger": tens * danger}


def _for_going_out(
    view: SeatView, bits: Bits, move: Move, after: Opening, guessed: Guessed
) -> float:
    """Rate a move by what it does for going out first, whatever the cards are worth."""
    public, held = view.public, len(view.hand)
    if isinstance(move, Draw | Pass):
        return -22.0 if held <= 2 else -7.0

    turn, direction, facing, _, _, takes, _ = after.then
    hit = (*(seat for seat, _ in takes), turn, bits.following[direction][view.seat])
    rival = next(seat for seat in hit if seat in view.rivals)
    their_count, suit = public.counts[rival], facing.suit
    blocked = _lacking(guessed[rival], _goes(bits, facing)[public.level(rival)])
    length = (after.hand & bits.suits[suit]).bit_count() if suit else 0
    rating = blocked * BLOCKING.get(their_count, BLOCKING_EARLY)
    rating += length * (5.8 if held <= 3 else 0.5) + 3.6 * (suit is public.suit)
    if not isinstance(move, Play):
        return rating

    fewest = view.fewest
    effect = bits.effect[after.top]
    if facing.wild:
        # A wild is kept until an opponent has one card, or else to be a last card that must go.
        return rating - 17.0 * (fewest > 1 or held == 2) - 15.0 * (length == 0)
    # Two cards of a rank are a way from one suit to another, and worth keeping together.
    paired = bool(after.hand & bits.rank[after.top])
    return (
        rating
        - 5.0 * paired
        + 0.5 * bits.value[after.top] * (fewest <= 2)
        + 2.5 * (isinstance(effect, Skip) and (paired or length > 0))
        + 9.0 * (isinstance(effect, PickUp) and their_count <= 2)
    )


def _for_special_rules(bits: Bits, move: Move, after: Opening) -> float:
    """Estimate what the fitted games lack: bursts, playing again, and cards that cannot finish."""
    if not isinstance(move, Play):
        return 0
    stuck = bool(after.hand) and not after.hand & ~bits.cannot_finish[after.level]
    follows = bool(after.hand & (bits.rank[after.top] | bits.suit[after.top]))
    again = follows and isinstance(bits.effect[after.top], PlayAgain)
    return 10.0 * (len(move.cards) - 1) + 10.0 * again - 25.0 * stuck


def _goes(bits: Bits, facing: Facing) -> ByLevel:
    """Return the cards that go once any threat is over."""
    return bits.goes(Facing(facing.top, facing.suit, wild=facing.wild))


def _lacking(hands: list[int], cards: int) -> float:
    return sum(not hand & cards for hand in hands) / len(hands)
