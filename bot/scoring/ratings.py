"""Pairwise Elo by finishing place. Ratings are whole thousandths of a point, so sums are exact."""

import math
from collections.abc import Mapping, Sequence

from bot.scoring import repeats
from bot.scoring.results import WITHOUT_GAIN, MatchScore

POINT = 1000
START = 1000 * POINT
K = 32 * POINT


def rate(
    scores: Sequence[MatchScore], ratings: Mapping[int, int], runs: repeats.Runs
) -> tuple[tuple[MatchScore, ...], dict[int, int]]:
    """A match's scores without any win that was repeated too often, and its `changes`."""
    counted = repeats.withhold(scores, runs)
    return counted, changes(counted, ratings, runs)


def changes(
    scores: Sequence[MatchScore], ratings: Mapping[int, int], runs: repeats.Runs | None = None
) -> dict[int, int]:
    """The change of rating by rated seat, given the ratings by user id before the match."""
    rated = {
        seat: ratings.get(score.occupant.user_id or 0, score.rating or START)
        for seat, score in enumerate(scores)
        if not score.occupant.level and not score.late
    }
    rivals = {
        seat: [it for it in rated if it != seat and not scores[seat].is_partner_of(scores[it])]
        for seat in rated
    }
    # The same for everyone, so that the changes sum to zero between teams of unequal size too.
    games = max(map(len, rivals.values()), default=0)

    def gain(seat: int, other: int, places_ahead: int) -> int:
        pair = scores[seat].occupant.user_id, scores[other].occupant.user_id
        run = runs[pair if places_ahead > 0 else pair[::-1]] if runs and places_ahead else 0
        surprise = _surprise(rated[seat] - rated[other], places_ahead)
        return round(K / games * surprise * repeats.weight(run))

    def change(seat: int, score: MatchScore) -> int:
        leads = {other: scores[other].place - score.place for other in rivals[seat]}
        total = sum(
            gain(seat, other, -1 if other in score.conceded else lead)
            for other, lead in leads.items()
        )
        if score.withheld in WITHOUT_GAIN:
            total = min(total, 0)
        return max(total, 0) if score.protected else total

    return {seat: change(seat, scores[seat]) for seat in rated} if games else {}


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
