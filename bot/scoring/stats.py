"""One person's record in one server."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from bot.scoring import ratings
from bot.scoring.results import Attendance


@dataclass(frozen=True, slots=True)
class Record:
    """Matches with at least one computer of a level at the table."""

    level: str
    matches: int
    wins: int


@dataclass(frozen=True, slots=True)
class SetupRecord:
    """Matches that were played with the same choices in the lobby."""

    setup: str  # As JSON.
    matches: int
    wins: int


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """How a person placed against the asker, in the matches that both played to the end."""

    ahead: int
    behind: int
    tied: int
    together: int = 0  # Matches as partners, which are in none of the above.
    won_together: int = 0


@dataclass(frozen=True, slots=True)
class Stats:
    name: str
    hidden: bool  # They asked to be hidden; the caller decides who is shown this.
    matches: int
    wins: int
    deals: int
    deals_won: int
    points: int
    average_penalty: float | None  # For each deal.
    streak: int  # Match wins in a row, up to now.
    best_streak: int
    rating: int | None  # None until a rated match.
    provisional: bool
    rating_history: tuple[int, ...]  # Oldest first, one a rated match.
    against_computers: tuple[Record, ...]  # The weakest level first; only levels met.
    head_to_head: HeadToHead | None  # None without an asker, or a match in common.
    titles: tuple[str, ...] = ()  # The tournaments that they have won, the latest first.
    by_setup: tuple[SetupRecord, ...] = ()
    team_matches: int = 0
    team_wins: int = 0

    @property
    def rating_line(self) -> list[int]:
        """The rating that everyone starts on, then that after each rated match."""
        return [ratings.whole_points(ratings.START), *self.rating_history]


class Played(Protocol):
    """One of a person's matches."""

    place: int
    won: bool
    attendance: str
    ended_early: bool
    solo_level: str | None


def streaks(matches: Iterable[Played]) -> tuple[int, int]:
    """The current and the best run of wins, given matches from the oldest."""
    streak = best = 0
    for match in matches:
        ends = ends_streak(match.place, match.attendance, match.ended_early, match.solo_level)
        streak = 0 if ends else streak + match.won
        best = max(best, streak)
    return streak, best


def ends_streak(place: int, attendance: str, ended_early: bool, solo_level: str | None) -> bool:
    """A withheld win ends none, nor does a match that others ended early in the first release."""
    lost = bool(solo_level) if ended_early else place > 1
    return lost or attendance == Attendance.FORFEITED
