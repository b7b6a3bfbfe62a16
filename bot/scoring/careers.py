"""Adds up one person's leaderboard sums and achievements anew, from all their results."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from bot.scoring import boards, ratings
from bot.scoring.achievements import OwnMatch, Progress, advance
from bot.scoring.recount import Counted, Resets
from bot.scoring.results import DealScore

Sums = Mapping[str, Mapping[str, int]]  # By the key of a period, then by column.


@dataclass(frozen=True, slots=True)
class OwnHand:
    table_id: int
    ended_at: float
    score: DealScore
    feats: frozenset[str]


@dataclass(frozen=True, slots=True)
class Career:
    """A person's results in one server that are not voided. Each can be gone through once."""

    user_id: int
    matches: Iterable[Counted]  # The oldest first.
    hands: Iterable[OwnHand]
    resets: Resets


@dataclass(frozen=True, slots=True)
class Totals:
    sums: Sums
    progress: Mapping[str, Progress]
    earned_in: Mapping[str, int]  # The match's id, by achievement.


def add_up(career: Career) -> Totals:
    sums: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def count(at: float, gain: Mapping[str, int], rating: int | None = None) -> None:
        for period in career.resets.periods(career.user_id, at):
            sums[period.key(at)].update(boards.in_period(gain, period, rating))

    hands_won: Counter[int] = Counter()
    feats: defaultdict[int, frozenset[str]] = defaultdict(frozenset)
    for hand in career.hands:
        feats[hand.table_id] |= hand.feats
        if hand.score.credited:
            hands_won[hand.table_id] += hand.score.won
            count(hand.ended_at, boards.deal_gain(hand.score))

    progress: dict[str, Progress] = {}
    earned_in: dict[str, int] = {}
    for counted in career.matches:
        match, seat = counted.shown, counted.people[career.user_id]
        before, change = counted.ratings[seat]
        gain = boards.match_gain(counted.scores[seat], change, match.solo_level)
        count(match.ended_at, gain, before)
        changed = advance(progress, OwnMatch(match, seat, hands_won[match.id], feats[match.id]))
        progress |= changed
        earned_in |= {key: match.id for key, it in changed.items() if it.earned_at is not None}
    return Totals(sums, progress, earned_in)


def rating_shifts(old: Counted, new: Counted, resets: Resets) -> Iterator[tuple[int, str, int]]:
    """What rating a match again adds to sums, as the user id, the period's key and the amount."""
    at = old.match.ended_at
    for user_id, seat in old.people.items():
        was, now = old.ratings[seat], new.ratings[seat]
        if was.change == now.change and ratings.shown(*was) == ratings.shown(*now):
            continue  # As in nearly all of a long recount.
        for period in boards.Period:
            amount = boards.rating_gain(period, *now) - boards.rating_gain(period, *was)
            if amount and period in resets.periods(user_id, at):
                yield user_id, period.key(at), amount


def upset_careers(old: Counted, new: Counted) -> list[int]:
    """The people for whom rating a match again has changed more than ratings."""
    if old.scores != new.scores:
        return [*old.people]
    was, now = (
        [ratings.whole_points(it.before or 0) for it in counted.ratings] for counted in (old, new)
    )
    if was == now:
        return []

    def earned(counted: Counted, seat: int) -> dict[str, Progress]:
        return advance({}, OwnMatch(counted.shown, seat, 0, frozenset()))

    winners = ((it, seat) for it, seat in old.people.items() if old.scores[seat].won)
    return [user_id for user_id, seat in winners if earned(old, seat) != earned(new, seat)]
