"""Beating the same person again and again counts for less and less.

Only a one-sided run does, so friends who trade wins all evening get every one in full.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import permutations

from bot.scoring.results import MatchScore, Withheld

SECONDS = 24 * 3600  # How long a match is remembered.
IN_FULL = 3  # Wins in a run. Each later one moves ratings half as far as the one before.
COUNTED = 5  # Wins in a run that count on the leaderboard.

Runs = Counter[tuple[int | None, int | None]]  # By the ids of the winner and the loser.


def runs(matches: Iterable[Mapping[int, int]]) -> Runs:
    """Given recent matches as places by user id."""
    found: Runs = Counter()
    for places in matches:
        add(found, places)
    return found


def add(found: Runs, places: Mapping[int, int], times: int = 1) -> None:
    """Count a match or, given -1, forget it. A defeat takes two wins off a run."""
    for one, other in permutations(places, 2):
        if places[one] < places[other]:
            found[one, other] += times
            found[other, one] -= 2 * times


def weight(run: int) -> float:
    """The share of the usual change of rating that one more win is worth."""
    return 0.5 ** max(run + 1 - IN_FULL, 0)


def withhold(scores: Sequence[MatchScore], found: Runs) -> tuple[MatchScore, ...]:
    """Take away a win if it extends a long run against every person whom it beat."""

    def repeated(winner: MatchScore) -> bool:
        beaten = [it.occupant for it in scores if it.place > 1 and not it.occupant.level]
        lengths = (found[winner.occupant.user_id, loser.user_id] for loser in beaten)
        return winner.won and min(lengths, default=0) >= COUNTED

    return tuple(
        replace(it, won=False, withheld=Withheld.REPEATED) if repeated(it) else it for it in scores
    )
