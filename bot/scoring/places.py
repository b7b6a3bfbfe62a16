"""Who placed where in a match, and whose win or gain is withheld. docs/scores.md has the rule."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.match import side_totals
from bot.engine.rules import Rules
from bot.scoring.results import WITHOUT_GAIN, Attendance, MatchScore, Occupant, Withheld


@dataclass(frozen=True, slots=True)
class Stop:
    """Where a seat stood on finished hands when its match was stopped, or at a kick."""

    own: bool  # Whether its person asked for it, or forced it.
    ahead: bool = False  # Nobody is while all are level, as they are until a hand is finished.
    behind: tuple[int, ...] = ()  # These seats.

    @classmethod
    def at(cls, places: Sequence[int], seat: int, *, own: bool) -> "Stop":
        better = tuple(other for other, place in enumerate(places) if place < places[seat])
        return cls(own, ahead=not better and max(places) > 1, behind=better)


@dataclass(frozen=True, slots=True)
class Finish:
    """A seat at the end of a match."""

    occupant: Occupant
    place: int
    total: int
    gone: Attendance | None = None  # Why its person was not there at the end.
    late: bool = False
    hinted: bool = False
    moved: bool = True  # Whether its person made any move themselves.
    turns: int = 0  # That its person could have taken.
    missed: int = 0  # Of those.
    stop: Stop | None = None
    rating: int | None = None  # Only of a person who has deleted their data.
    team: int | None = None
    deserted: bool = False  # A partner went for good before their team was losing.

    @property
    def attendance(self) -> Attendance:
        if self.gone:
            return self.gone
        if 2 * self.missed > self.turns:
            return Attendance.TIMED_OUT
        return Attendance.LATE if self.late else Attendance.STAYED


def ranked(rules: Rules, totals: Sequence[int]) -> list[int]:
    """Places follow totals and nothing else. Partners share one, as do equal totals."""
    sides = side_totals(rules, totals)
    best_first = sorted(sides, reverse=rules.winner_collects)
    return [1 + best_first.index(sides[seat % len(sides)]) for seat in range(len(totals))]


def scores(seats: Sequence[Finish]) -> tuple[MatchScore, ...]:
    played = any(seat.moved for seat in seats)
    return tuple(_score(seat, _withheld(seat, played=played)) for seat in seats)


def _withheld(seat: Finish, *, played: bool) -> Withheld | None:
    stop = None if seat.stop and seat.stop.ahead else seat.stop
    if seat.occupant.level:
        return None
    if seat.attendance in (Attendance.LEFT, Attendance.TIMED_OUT):
        return Withheld.ABSENT
    if stop and stop.own:
        return Withheld.STOPPED
    if stop and stop.behind:
        return Withheld.BEHIND
    if not played or (stop and not seat.moved):
        return Withheld.NO_MOVE
    return Withheld.HINT if seat.hinted else None


def _score(seat: Finish, withheld: Withheld | None) -> MatchScore:
    stop = seat.stop
    spared = seat.deserted or bool(stop and stop.ahead)
    return MatchScore(
        seat.occupant,
        seat.total,
        seat.place,
        won=seat.place == 1 and not withheld,
        attendance=seat.attendance,
        withheld=withheld,
        late=seat.late,
        rating=seat.rating,
        conceded=stop.behind if stop and stop.own else (),
        protected=spared and not (stop and stop.own) and withheld not in WITHOUT_GAIN,
        team=seat.team,
    )


def deal_counts(*, won: bool, absent: bool, hinted: bool, moved: bool, played_out: bool) -> bool:
    """Whether a deal in which some person made a move goes on this person's record."""
    if played_out:
        return moved and not won
    return not (won and (absent or hinted))
