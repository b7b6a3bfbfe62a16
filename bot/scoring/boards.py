"""The leaderboards, and what a deal or a match adds to a person's sums on them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

from bot.scoring import ratings
from bot.scoring.results import LEVELS, DealScore, MatchEnded, MatchScore, Occupant

PROVISIONAL_UNDER = 5


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    def key(self, at: float) -> str:
        """The stored name of the period around a moment, by the UTC calendar."""
        day = datetime.fromtimestamp(at, UTC)
        match self:
            case Period.WEEK:
                return f"{day:%G-W%V}"
            case Period.MONTH:
                return f"{day:%Y-%m}"
            case Period.ALL:
                return self.value


class Span(StrEnum):
    """The days that a board covers. Only an add-on's board can be of today."""

    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    @property
    def period(self) -> Period:
        """The same days on the other boards, which have none for today and so show all time."""
        return Period.ALL if self is Span.TODAY else Period(self)


class Board(StrEnum):
    RATING = "rating"  # By rating; for a week or a month, by its change.
    WINS = "wins"  # By matches won. Within a shared rank, more deals won are listed first.
    POINTS = "points"
    SOLO = "solo"  # By wins against hard computers, then normal ones, then easy ones.


@dataclass(frozen=True, slots=True)
class Line:
    """One person on a board. Sums are for the period; `rating` is today's."""

    rank: int
    user_id: int
    name: str
    provisional: bool  # Under five matches in all; on the rating board, five rated ones.
    rating: int
    rating_change: int
    matches: int
    wins: int
    deals: int
    deals_won: int
    points: int
    solo_matches: int
    solo_wins: tuple[tuple[str, int], ...]  # (level, wins), the hardest first.

    @property
    def occupant(self) -> Occupant:
        return Occupant(self.name, self.user_id, None)

    def score(self, board: Board) -> int:
        """What this person has earned on a board in the period."""
        return {
            Board.RATING: self.rating_change,
            Board.WINS: self.wins,
            Board.POINTS: self.points,
            Board.SOLO: sum(wins for _, wins in self.solo_wins),
        }[board]


@dataclass(frozen=True, slots=True)
class Page:
    number: int  # From 0.
    lines: tuple[Line, ...]  # Empty past the end.
    more: bool  # Whether a page follows.


def solo_level(match: MatchEnded) -> str | None:
    """The weakest rival computer's level, if the match counts for the solo leaderboard.

    It does if one person began it. If a guest joined, it goes there only as a loss, so that
    inviting somebody is no way to avoid one.
    """
    people = [score for score in match.scores if not score.occupant.level]
    began = [score for score in people if not score.late]
    if len(began) != 1 or (len(people) > 1 and began[0].place == 1):
        return None
    met = {it.occupant.level for it in match.scores if not it.is_partner_of(began[0])}
    return next((level for level in LEVELS if level in met), None)


def deal_gain(score: DealScore) -> dict[str, int]:
    return {"deals": 1, "deals_won": int(score.won), "points": score.points}


def in_period(gain: Mapping[str, int], period: Period, rating: int | None) -> Mapping[str, int]:
    """What a gain adds to the sums of a period, given the rating before it."""
    if "rating_change" not in gain:
        return gain
    return {**gain, "rating_change": rating_gain(period, rating, gain["rating_change"])}


def rating_gain(period: Period, before: int | None, change: int | None) -> int:
    """A week or a month sums the changes of rating as results show them, in whole points.

    Rounding the exact sum could differ by a point from those results.
    """
    if period is Period.ALL:
        return change or 0
    return (ratings.shown(before, change)[1] or 0) * ratings.POINT


def match_gain(score: MatchScore, rating_change: int | None, solo: str | None) -> dict[str, int]:
    gain = {"matches": 1, "wins": int(score.won)}
    if rating_change is not None:
        gain |= {"rated_matches": 1, "rating_change": rating_change}
    if solo is not None and not score.late:
        gain |= {"solo_matches": 1, f"{solo}_wins": int(score.won)}
    return gain
