"""Who placed where in a match, and whose win or gain is withheld. docs/scores.md has the rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.scoring.results import Attendance, MatchScore, Occupant, Withheld


@dataclass(frozen=True, slots=True)
class Finish:
    """A seat at the end of a match."""

    occupant: Occupant
    total: int
    gone: Attendance | None = None  # Why its person was not there when the match stopped.
    late: bool = False
    hinted: bool = False
    turns: int = 0  # That its person could have taken.
    missed: int = 0  # Of those.
    other_turns: int = 0  # Taken for it after a kick, or while the match was played out.
    rating: int | None = None  # Only of a person who has deleted their data.

    @property
    def attendance(self) -> Attendance:
        if self.gone:
            return self.gone
        if 2 * self.missed > self.turns:
            return Attendance.TIMED_OUT
        return Attendance.LATE if self.late else Attendance.STAYED

    @property
    def withheld(self) -> Withheld | None:
        if self.occupant.level:
            return None
        if self.attendance in (Attendance.LEFT, Attendance.TIMED_OUT):
            return Withheld.ABSENT
        if self.hinted:
            return Withheld.HINT
        if 2 * (self.turns - self.missed) < self.turns + self.other_turns:
            return Withheld.FEW_TURNS
        return None


def scores(seats: Sequence[Finish], *, highest_wins: bool) -> tuple[MatchScore, ...]:
    """Places follow totals and nothing else. Equal totals share one."""
    sign = -1 if highest_wins else 1
    places = [1 + sum(sign * it.total < sign * seat.total for it in seats) for seat in seats]
    return tuple(
        MatchScore(
            seat.occupant,
            seat.total,
            place,
            won=place == 1 and not seat.withheld,
            attendance=seat.attendance,
            withheld=seat.withheld,
            late=seat.late,
            rating=seat.rating,
        )
        for seat, place in zip(seats, places, strict=True)
    )


def deal_counts(*, won: bool, absent: bool, hinted: bool, played_out: bool) -> bool:
    """Whether a deal that a person was dealt goes on their record. A lost one always does."""
    return not (won and (absent or hinted or played_out))
