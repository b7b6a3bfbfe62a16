"""Pairwise Elo by finishing place. Ratings are whole thousandths of a point, so sums are exact."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from bot.scoring.results import MatchScore, Withheld

POINT = 1000
START = 1000 * POINT
K = 32 * POINT


def changes(scores: Sequence[MatchScore], ratings: Mapping[int, int]) -> dict[int, int]:
    """The change of rating by rated seat, given the ratings by user id before the match."""
    rated = {
        seat: ratings.get(score.occupant.user_id or 0, score.rating or START)
        for seat, score in enumerate(scores)
        if not score.occupant.level and not score.late
    }
    gains: Counter[int] = Counter()
    for one, other in combinations(rated, 2):
        surprise = _surprise(rated[one] - rated[other], scores[other].place - scores[one].place)
        gain = round(K / (len(rated) - 1) * surprise)
        gains[one] += gain
        gains[other] -= gain
    return {
        seat: min(gain, 0) if scores[seat].withheld is Withheld.ABSENT else gain
        for seat, gain in gains.items()
    }


def whole_points(rating: int) -> int:
    """A rating or a change as players see it, halves rounded up."""
    return (rating + POINT // 2) // POINT


def shown(before: int | None, change: int | None) -> tuple[int | None, int | None]:
    if change is None:
        return None, None
    if before is None:
        return None, whole_points(change)
    shown = whole_points(before)
    return shown, whole_points(before + change) - shown


def _surprise(rating_lead: int, places_ahead: int) -> float:
    """The result less the expected result, both measured from a draw.

    1 / (1 + 10 ** (-d / 400)) - 1/2 is written as a tanh, which is exactly odd in floating
    point, so that the order of seats never changes a rounding.
    """
    result = ((places_ahead > 0) - (places_ahead < 0)) / 2
    return result - math.tanh(rating_lead * math.log(10) / (800 * POINT)) / 2
