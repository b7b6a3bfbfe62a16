"""Finds `hard`'s move, by playing each candidate out on the same guessed deals."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from heapq import nlargest
from itertools import islice
from math import sqrt
from operator import mul, sub
from random import Random

from bot.computer.bits import Bits, bits_for
from bot.computer.guesses import guesses
from bot.computer.heuristics import features, rate
from bot.computer.normal import normal_move
from bot.computer.playout import Playout, opening
from bot.computer.utility import care_for_points, result, utility_of_winning
from bot.engine.moves import Move, Play, TurnMove
from bot.engine.views import SeatView

MOST_PLAYOUTS = 300  # For each seat at the table.
MOST_TURNS = 20_000  # In all playouts together. Fewer beyond four seats, where each costs more.
MOST_TRIALS = 24  # Of more moves, those with the best first ratings are played out.
FIRST_LOOK = 48  # Deals guessed for the first ratings.
ROUND = 24  # Deals played out between two looks at the standings.
RATING_WEIGHT = 120  # The first rating counts as much as so many playouts.
RATING_VARIANCE = 60.0
# With two sides, and with more, where choices are fewer and closer.
EFFORT = (1, 2)  # Multiplies `MOST_PLAYOUTS` and `MOST_TURNS`.
MARGIN = (1.6, 2.2)  # A move is dropped once it trails the best by this many standard errors.


class Simulation:
    """Plays moves out from one view. The search and the coach both judge by its results."""

    def __init__(self, view: SeatView, bits: Bits, chance: Random) -> None:
        self._view, self._bits, self._chance = view, bits, chance
        hand = bits.pick(view.hand, bits.all)
        unseen = bits.all ^ hand ^ bits.pick(view.public.discards, bits.all ^ hand)
        self._opening = cache(partial(opening, view, bits, hand))
        self._deals = guesses(view, bits, unseen, chance)
        self._waiting = list(islice(self._deals, FIRST_LOOK))
        self._guessed = [[hands[seat] for hands, _ in self._waiting] for seat in range(bits.seats)]
        self._pack = bits.split(bits.all)
        missing = [_missing_suit(bits, hands) for hands in self._guessed]
        self._playout = Playout(view, bits, self._pack, missing)
        win = utility_of_winning(view)
        self._value, self._care = cache(partial(result, view, win)), care_for_points(view, win)

    @classmethod
    def of(cls, view: SeatView, chance: Random) -> "Simulation | None":
        """None if the cards are those of no packs, as in a hand record that was made up."""
        public = view.public
        hidden = sum(public.counts) - len(view.hand) + public.stock
        bits = bits_for(public.rules, len(public.counts), view.hand + public.discards, hidden)
        return cls(view, bits, chance) if bits else None

    @property
    def turns(self) -> int:
        """How many turns have been played out so far."""
        return self._playout.turns

    def rating(self, move: Move) -> float:
        """Return the first rating of a move, before any playout, in deals won."""
        return rate(self._view, self._bits, move, self._opening(move), self._guessed, self._care)

    def features(self, move: Move) -> dict[str, float]:
        """Return what the first rating is made of."""
        return features(self._view, self._bits, move, self._opening(move), self._guessed)

    def play_round(self, moves: Iterable[Move]) -> list[list[float]]:
        """Play each move out on the same `ROUND` fresh guesses. Return its results, in deals won.

        The mean of a move's results is its worth. Two moves' differences, guess by guess, show
        how sure the gap between them is.
        """
        self._chance.shuffle(self._pack)  # In place, for the playout's reshuffles.
        batch = self._waiting[:ROUND] or list(islice(self._deals, ROUND))
        del self._waiting[:ROUND]
        run, value = self._playout.run, self._value
        return [[value(run(it, *deal)) for deal in batch] for it in map(self._opening, moves)]


@dataclass(slots=True)
class _Trial:
    move: TurnMove
    score: float  # The first rating, plus the results.
    results: list[float] = field(default_factory=list)

    def trails(self, best: "_Trial", margin: float) -> bool:
        gaps = list(map(sub, best.results, self.results))
        return best.score - self.score > margin * sqrt(RATING_VARIANCE + sum(map(mul, gaps, gaps)))


def best_move(view: SeatView, moves: tuple[TurnMove, ...], chance: Random) -> TurnMove:
    """Return the move that does most for the match. Bounded by playouts, never by the clock."""
    moves = candidates(view, moves)
    if len(moves) == 1:
        return moves[0]
    simulation = Simulation.of(view, chance)
    if simulation is None:
        return normal_move(view, moves)
    trials = [_Trial(move, RATING_WEIGHT * simulation.rating(move)) for move in moves]
    if len(trials) > MOST_TRIALS:
        trials = nlargest(MOST_TRIALS, trials, key=lambda trial: trial.score)

    spent, seats = 0, len(view.public.counts)
    rules = view.public.rules
    # A turn costs more to play out with the party roles, so they get the shorter search.
    longer = len(rules.sides(seats)) > 2 and not rules.has_party_roles
    effort, margin = EFFORT[longer], MARGIN[longer]
    most_playouts = effort * MOST_PLAYOUTS * seats
    most_turns = effort * MOST_TURNS * min(4 / seats, 1)
    while True:
        best = max(trials, key=lambda trial: trial.score)
        trials = [trial for trial in trials if not trial.trails(best, margin)]
        if len(trials) == 1 or spent >= most_playouts or simulation.turns >= most_turns:
            return best.move
        played = simulation.play_round(trial.move for trial in trials)
        for trial, results in zip(trials, played, strict=True):
            trial.results += results
            trial.score += sum(results)
        spent += ROUND * len(trials)


def candidates(view: SeatView, moves: tuple[TurnMove, ...]) -> tuple[TurnMove, ...]:
    """Return a move that wins, or else all moves, with one wild standing for those like it."""
    wilds = [card for card in dict.fromkeys(view.offer.playable) if view.is_wild(card)]
    kept = {(view.public.rules.effects[card], view.choices(card)): card for card in reversed(wilds)}
    spare = set(wilds) - set(kept.values())
    for move in moves:
        if view.wins_with(move):
            return (move,)
    return tuple(it for it in moves if not (isinstance(it, Play) and it.cards[0] in spare))


def _missing_suit(bits: Bits, hands: list[int]) -> int:
    """Return the suit that most of these guesses at a hand lack, or 0."""
    lacking = {suit: sum(not hand & suit for hand in hands) for suit in bits.suits.values()}
    suit = max(lacking, key=lacking.__getitem__)
    return suit if lacking[suit] > 0.7 * len(hands) else 0
