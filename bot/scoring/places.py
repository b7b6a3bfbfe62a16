"""Who placed where in a match, and who won it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.scoring.results import Attendance, MatchScore, Occupant


@dataclass(frozen=True, slots=True)
class Finish:
    """A seat at the end of a match."""

    occupant: Occupant
    total: int
    late: bool
    left: bool
    kicked: bool
    turns: int
    missed: int

    @property
    def forfeits(self) -> bool:
        return self.left or self.kicked or 2 * self.missed > self.turns


def scores(seats: Sequence[Finish], *, highest_wins: bool, early: bool) -> tuple[MatchScore, ...]:
    """Equal totals share a place, and whoever forfeits comes last."""
    sign = -1 if highest_wins else 1
    ranks = [(True, 0) if seat.forfeits else (False, sign * seat.total) for seat in seats]
    found = []
    for seat, rank in zip(seats, ranks, strict=True):
        place = 1 + sum(other < rank for other in ranks)
        won = place == 1 and not early and not seat.forfeits
        found.append(MatchScore(seat.occupant, seat.total, place, won, _attendance(seat)))
    return tuple(found)


def _attendance(seat: Finish) -> Attendance:
    if seat.kicked:
        return Attendance.KICKED
    if seat.late:
        return Attendance.LATE
    return Attendance.LEFT if seat.forfeits else Attendance.STAYED
