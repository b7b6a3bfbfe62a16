"""Finds `hard`'s move, by playing each candidate out on the same guessed deals."""

from functools import cache, partial
from itertools import islice
from math import sqrt
from operator import mul, sub
from random import Random

from bot.computer.bits import bits_for
from bot.computer.guesses import guesses
from bot.computer.playout import opening, playout
from bot.computer.stakes import worth
from bot.computer.thumb import rule_of_thumb
from bot.engine.moves import Move, Play
from bot.engine.views import SeatView

MOST_PLAYOUTS = 1000
ROUND = 24  # Deals between two looks at the standings.
DOUBT = 1.6  # A move is dropped once it trails the best by this many standard errors.


def best_move(view: SeatView, chance: Random) -> Move:
    """Return the move that does most for the match. Bounded by playouts, never by the clock."""
    public, usual = view.public, rule_of_thumb(view)
    moves = sorted(view.moves(), key=lambda move: move != usual)
    for move in moves:
        if isinstance(move, Play) and len(move.cards) == len(view.hand):
            return move
    hidden = sum(public.counts) - len(view.hand) + public.stock
    bits = bits_for(public.rules, len(public.counts), view.hand + public.discards, hidden)
    if bits is None:
        return usual
    hand = bits.pick(view.hand, bits.all)
    unseen = bits.all ^ hand ^ bits.pick(public.discards, bits.all ^ hand)

    deals = guesses(view, bits, unseen, chance)
    pack = bits.split(bits.all)
    play, penalty, value = (
        playout(view, bits, pack),
        cache(bits.penalty),
        cache(partial(worth, view)),
    )
    openings = {move: opening(view, bits, hand, move) for move in moves}
    results: dict[Move, list[float]] = {move: [] for move in moves}
    spent = 0
    while len(results) > 1 and spent < MOST_PLAYOUTS:
        chance.shuffle(pack)
        batch = list(islice(deals, ROUND))
        for move, found in results.items():
            start = openings[move]
            found += [value(tuple(map(penalty, play(start, *deal)))) for deal in batch]
        spent += ROUND * len(results)
        best = max(results.values(), key=sum)
        results = {m: found for m, found in results.items() if not _trails(found, best)}
    return max(results, key=lambda move: sum(results[move]))


def _trails(results: list[float], best: list[float]) -> bool:
    gaps = list(map(sub, best, results))
    return sum(gaps) > DOUBT * sqrt(sum(map(mul, gaps, gaps)))
