"""Pairwise Elo by finishing place. Ratings are whole thousandths of a point, so sums are exact."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from bot.scoring.results import Attendance, MatchEnded

POINT = 1000
START = 1000 * POINT
K = 32 * POINT


@dataclass(frozen=True, slots=True)
class Finisher:
    """A person at the end of a match, with the rating they brought to it."""

    rating: int
    place: int
    attendance: Attendance = Attendance.STAYED


def of_match(match: MatchEnded, before: Mapping[int, int]) -> dict[int, int]:
    """The changes of rating by rated seat, given the ratings by user id."""
    people = {
        seat: Finisher(before[score.occupant.user_id], score.place, score.attendance)
        for seat, score in enumerate(match.scores)
        if score.occupant.user_id is not None
    }
    found = zip(people, changes([*people.values()], ended_early=match.ended_early), strict=True)
    return {seat: change for seat, change in found if change is not None}


def changes(people: Sequence[Finisher], *, ended_early: bool = False) -> list[int | None]:
    """Each person's change of rating, or None for whoever is in no rated pair."""
    rated = [
        number
        for number, person in enumerate(people)
        if person.attendance in (Attendance.STAYED, Attendance.LEFT)
    ]
    gains: dict[int, int] = {}
    for one, other in combinations(rated, 2):
        if ended_early and people[one].attendance is people[other].attendance:
            continue
        gain = round(K / (len(rated) - 1) * _surprise(people[one], people[other]))
        gains[one] = gains.get(one, 0) + gain
        gains[other] = gains.get(other, 0) - gain
    return [gains.get(number) for number in range(len(people))]


def whole_points(rating: int) -> int:
    """A rating or a change as players see it, halves rounded up."""
    return (rating + POINT // 2) // POINT


def _surprise(one: Finisher, other: Finisher) -> float:
    """The result less the expected result, both measured from a draw.

    1 / (1 + 10 ** (-d / 400)) - 1/2 is written as a tanh, which is exactly odd in floating
    point, so that the order of seats never changes a rounding.
    """
    result = ((_finish(one) < _finish(other)) - (_finish(one) > _finish(other))) / 2
    expected = math.tanh((one.rating - other.rating) * math.log(10) / (800 * POINT)) / 2
    return result - expected


def _finish(person: Finisher) -> float:
    return math.inf if person.attendance is Attendance.LEFT else person.place


def shown(before: int | None, change: int | None) -> tuple[int | None, int | None]:
    if change is None:
        return None, None
    if before is None:
        return None, whole_points(change)
    shown = whole_points(before)
    return shown, whole_points(before + change) - shown
