"""Comparing what people made of the same deal."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from bot.scoring.results import DealScore

BEST_SHOWN = 5
MOST_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Attempt:
    """How one seat fared in one playing of a deal."""

    table_id: int
    seat: int
    score: DealScore
    original: bool  # Whether it is from the playing that gave the deal its code.
    named: bool  # False if its player is hidden, or played it in another server.


@dataclass(frozen=True, slots=True)
class Ranked:
    rank: int | None  # None in another seat, whose cards were different.
    attempt: Attempt


def compare(attempts: Iterable[Attempt], seat: int, readers: Container[int]) -> list[Ranked]:
    """Rank a seat's first attempts, given all attempts from the oldest.

    The best few are kept, and always those of the readers and of the deal's first players.
    """
    firsts: dict[object, Attempt] = {}
    for it in attempts:
        firsts.setdefault(it.score.occupant.user_id or (it.table_id, it.seat), it)
    same_seat = [it for it in firsts.values() if it.seat == seat and (it.named or it.original)]
    same_seat.sort(key=_merit)

    def always(it: Attempt) -> bool:
        return it.original or it.score.occupant.user_id in readers

    ranked = [
        Ranked(1 + sum(_merit(other) < _merit(it) for other in same_seat), it)
        for place, it in enumerate(same_seat)
        if place < BEST_SHOWN or always(it)
    ]
    others = (it for it in firsts.values() if it.seat != seat and not it.score.occupant.level)
    return [*ranked, *(Ranked(None, it) for it in others if always(it))][:MOST_SHOWN]


def _merit(attempt: Attempt) -> tuple[bool, int, int]:
    """Sort wins first, the most points first; then losses, the fewest points held first."""
    score = attempt.score
    return not score.won, -score.points, score.penalty
