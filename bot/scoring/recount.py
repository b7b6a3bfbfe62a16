"""Rates a server's matches again, from the oldest, after some were voided or brought back.

The outcome depends only on what happened at the tables, so a recount can be repeated at will.
"""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.scoring import ratings, repeats
from bot.scoring.boards import Period
from bot.scoring.history import Match, Result
from bot.scoring.results import MatchScore, Withheld


class Rating(NamedTuple):
    """Of one seat, in thousandths. Both are None if it was not rated."""

    before: int | None  # Also None once its person has deleted their data.
    change: int | None


class Counted(NamedTuple):
    """A stored match that counts, or would if it were not voided."""

    match: Match  # Without its scores.
    scores: tuple[MatchScore, ...]
    ratings: tuple[Rating, ...]  # By seat.
    tapered: bool  # False if it was played before repeated wins counted for less.

    @property
    def shown(self) -> Match:
        results = (Result.of(it, *own) for it, own in zip(self.scores, self.ratings, strict=True))
        return replace(self.match, scores=tuple(results))

    @property
    def unrated(self) -> "Counted":
        return self._replace(ratings=(Rating(None, None),) * len(self.ratings))

    @property
    def people(self) -> dict[int, int]:
        """Seats by user id."""
        ids = (score.occupant.user_id for score in self.scores)
        return {user_id: seat for seat, user_id in enumerate(ids) if user_id is not None}


@dataclass(frozen=True, slots=True)
class Resets:
    """When scores were started afresh, by user id. None stands for the whole server."""

    times: Mapping[int | None, Sequence[float]] = field(default_factory=dict)

    def after(self, user_id: int, at: float) -> float | None:
        """The first reset of a person since a moment."""
        if not self.times:
            return None
        theirs = (*self.times.get(None, ()), *self.times.get(user_id, ()))
        return min((it for it in theirs if it >= at), default=None)

    def periods(self, user_id: int, at: float) -> list[Period]:
        """Those in which a result still counts. A reset spares the weeks and months before it."""
        reset = self.after(user_id, at)
        return [it for it in Period if reset is None or it.key(reset) != it.key(at)]


class Recount:
    """Give it every match that ended after `begins(since)`, in order."""

    def __init__(self, since: float, before: Mapping[int, int], resets: Resets) -> None:
        """`before` holds the ratings at `since`, by user id."""
        self.resets = resets
        self._since = since
        self._ratings = {user_id: (rating, since) for user_id, rating in before.items()}
        self._recent: deque[tuple[float, dict[int, int]]] = deque()
        self._runs = repeats.Runs()

    @staticmethod
    def begins(since: float) -> float:
        return since - repeats.SECONDS

    def rating(self, user_id: int, at: float) -> int:
        rating, since = self._ratings.get(user_id, (ratings.START, at))
        reset = self.resets.after(user_id, since)
        return ratings.START if reset is not None and reset < at else rating

    def changed(self, matches: Iterable[Counted]) -> list[tuple[Counted, Counted]]:
        """Take the next matches. Return each that comes out differently, as it was and is."""
        taken = ((old, self._take(old)) for old in matches if not old.match.voided)
        return [(old, new) for old, new in taken if new != old]

    def _take(self, old: Counted) -> Counted:
        at, new = old.match.ended_at, old
        rated = {
            it: seat for it, seat in old.people.items() if old.ratings[seat].change is not None
        }
        if not rated:
            return old
        while self._recent and self._recent[0][0] <= at - repeats.SECONDS:
            repeats.add(self._runs, self._recent.popleft()[1], -1)
        if at >= self._since:
            before = {user_id: self.rating(user_id, at) for user_id in rated}
            new = _again(old, before, self._runs)
            for user_id, seat in rated.items():
                self._ratings[user_id] = before[user_id] + (new.ratings[seat].change or 0), at
        places = {user_id: old.scores[seat].place for user_id, seat in rated.items()}
        self._recent.append((at, places))
        repeats.add(self._runs, places)
        return new


def _again(old: Counted, before: Mapping[int, int], runs: repeats.Runs) -> Counted:
    scores, stored = old.scores, old.ratings
    changes = {seat: it.change for seat, it in enumerate(stored) if it.change is not None}
    if len(changes) > len(before):
        pass  # Somebody has deleted their data. Their rating is unknown, so the result stands.
    elif old.tapered:
        scores, changes = ratings.rate([*map(_as_played, scores)], before, runs)
    else:
        # Only the difference is applied, so that an earlier release's result stays its own.
        was = {it: stored[seat].before or ratings.START for it, seat in old.people.items()}
        then, now = ratings.changes(scores, was), ratings.changes(scores, before)
        changes = {it: own + now.get(it, 0) - then.get(it, 0) for it, own in changes.items()}
    rated = tuple(
        Rating(before.get(score.occupant.user_id or 0), changes.get(seat))
        for seat, score in enumerate(scores)
    )
    return Counted(old.match, scores, rated, old.tapered)


def _as_played(score: MatchScore) -> MatchScore:
    repeated = score.withheld is Withheld.REPEATED
    return replace(score, won=True, withheld=None) if repeated else score
