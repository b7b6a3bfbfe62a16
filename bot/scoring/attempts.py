"""Comparing what people made of the same deal."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.scoring.results import DealScore

BEST_SHOWN = 5
MOST_SHOWN = 10


class Unlike(Enum):
    """Why an attempt is not ranked with the others."""

    COMPUTER_MOVED = auto()
    HINT = auto()
    OPPONENTS = auto()


@dataclass(frozen=True, slots=True)
class Attempt:
    """How one seat fared in one playing of a deal."""

    table_id: int
    seat: int
    score: DealScore
    original: bool  # Whether it is from the playing that gave the deal its code.
    named: bool  # False if its player is hidden, or played it in another server.
    helped: Unlike | None = None


@dataclass(frozen=True, slots=True)
class Ranked:
    rank: int | None  # None if it is unlike the others, or from another seat.
    attempt: Attempt
    unlike: Unlike | None = None


def compare(
    attempts: Sequence[Attempt], table_id: int, seat: int, readers: Container[int]
) -> list[Ranked]:
    """Rank the first attempts that were made from this table's seat, against its opponents.

    `attempts` has every seat of every playing, from the oldest. The best few are kept, and
    always those of the readers and of the deal's first players.
    """
    opponents: dict[int, list[str | int | None]] = {}  # A computer's level, or a person's id.
    firsts: dict[object, Attempt] = {}
    for it in attempts:
        who = it.score.occupant
        if it.seat != seat:
            opponents.setdefault(it.table_id, []).append(who.level or who.user_id)
        if who.user_id or it.original:
            firsts.setdefault(who.user_id or it.seat, it)

    def unlike(it: Attempt) -> Unlike | None:
        same = opponents[it.table_id] == opponents.get(table_id)
        return it.helped or (None if same else Unlike.OPPONENTS)

    def always(it: Attempt) -> bool:
        return it.original or it.score.occupant.user_id in readers

    same_seat = [it for it in firsts.values() if it.seat == seat and (it.named or it.original)]
    alike = sorted((it for it in same_seat if not unlike(it)), key=_merit)
    ranked = [
        Ranked(1 + sum(_merit(other) < _merit(it) for other in alike), it)
        for place, it in enumerate(alike)
        if place < BEST_SHOWN or always(it)
    ]
    ranked += [Ranked(None, it, unlike(it)) for it in same_seat if unlike(it) and always(it)]
    others = (it for it in firsts.values() if it.seat != seat and not it.score.occupant.level)
    return [*ranked, *(Ranked(None, it, it.helped) for it in others if always(it))][:MOST_SHOWN]


def _merit(attempt: Attempt) -> tuple[bool, int, int]:
    """Sort wins first, the most points first; then losses, the fewest points held first."""
    score = attempt.score
    return not score.won, -score.points, score.penalty
