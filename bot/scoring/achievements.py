"""Every achievement, and what a finished match adds to a person's progress towards them.

An achievement's key is stored, and so never changes. Its words are in the screen that lists it.
"""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import assert_never

from bot.engine.match import Deal
from bot.engine.presets import Preset
from bot.scoring import daily, plays
from bot.scoring.history import Match, Result
from bot.scoring.plays import OwnDeal
from bot.scoring.results import Attendance, MoveMade, Withheld
from bot.scoring.stats import ends_streak

# Progress is stored as one bit for each, so a new game goes at the end.
REGIONAL = (
    Preset.MAU_MAU,
    Preset.PRSI,
    Preset.TSCHAU_SEPP,
    Preset.PESTEN,
    Preset.SWITCH,
    Preset.HUIT_AMERICAIN,
    Preset.LAST_CARD,
    Preset.COUNTDOWN,
)


@dataclass(frozen=True, slots=True)
class OwnMatch:
    """One person's finished match."""

    match: Match
    seat: int
    deals_won: int  # Only those that count for their stats.
    feats: frozenset[str]  # The keys of those in its deals.

    @property
    def result(self) -> Result:
        return self.match.scores[self.seat]

    @property
    def won(self) -> bool:
        return self.result.won

    @property
    def rivals(self) -> list[Result]:
        others = (it for seat, it in enumerate(self.match.scores) if seat != self.seat)
        return [it for it in others if it.team is None or it.team != self.result.team]

    @property
    def took_part(self) -> bool:
        """Whether they were neither absent nor given a hint, and somebody made a move."""
        withheld = self.result.withheld in (Withheld.ABSENT, Withheld.HINT, Withheld.NO_MOVE)
        return not withheld and self.result.attendance is not Attendance.FORFEITED

    @property
    def finished(self) -> bool:
        """Whether they played enough of it that a first place would have been a win."""
        return self.took_part and not self.result.withheld and not self.match.ended_early

    @property
    def ends_streak(self) -> bool:
        result, match = self.result, self.match
        return ends_streak(result.place, result.attendance, match.ended_early, match.solo_level)

    @property
    def margin(self) -> int:
        if teams := self.match.teams:
            return abs(teams[0].total - teams[1].total)
        return min((abs(it.total - self.result.total) for it in self.rivals), default=0)

    @property
    def rating_gap(self) -> int:
        """By how much the best of those who placed behind was rated above them, beforehand."""
        own = self.result.rating_before
        behind = (it.rating_before for it in self.rivals if it.place > self.result.place)
        return max((it - own for it in behind if it and own), default=0)

    @property
    def preset(self) -> Preset | None:
        """None if the stored setup is damaged, which must not hold up the matches after it."""
        try:
            return Preset(json.loads(self.match.setup)["rules"]["preset"])
        except (ValueError, KeyError, TypeError):
            return None


@dataclass(frozen=True, slots=True)
class Feat:
    """Earned in one deal, and given when its match ends."""

    key: str
    done: Callable[[OwnDeal], object]
    goal: int = 1


@dataclass(frozen=True, slots=True)
class Wins:
    """Earned by winning `goal` matches of some kind."""

    key: str
    of_kind: Callable[[OwnMatch], object] = lambda _: True
    goal: int = 1


@dataclass(frozen=True, slots=True)
class Matches:
    key: str
    goal: int


@dataclass(frozen=True, slots=True)
class WinStreak:
    key: str
    goal: int


@dataclass(frozen=True, slots=True)
class WinEach:
    key: str
    games: tuple[Preset, ...]

    @property
    def goal(self) -> int:
        return (1 << len(self.games)) - 1

    def missing(self, progress: int) -> list[Preset]:
        return [game for bit, game in enumerate(self.games) if not progress >> bit & 1]


@dataclass(frozen=True, slots=True)
class DailyStreak:
    """Follows from a person's daily deals, and so holds in every community."""

    key: str
    goal: int


Achievement = Feat | Wins | Matches | WinStreak | WinEach | DailyStreak

ACHIEVEMENTS: tuple[Achievement, ...] = (
    Wins("first_win"),
    Wins("wins_10", goal=10),
    Wins("wins_100", goal=100),
    Matches("matches_50", 50),
    WinStreak("streak_3", 3),
    WinStreak("streak_10", 10),
    DailyStreak("daily_7", 7),
    DailyStreak("daily_30", 30),
    WinEach("regional", REGIONAL),
    Wins("beat_hard", lambda it: all(other.occupant.level == "hard" for other in it.rivals)),
    Wins("big_table", lambda it: len(it.match.scores) >= 6),
    Wins("every_hand", lambda it: it.deals_won == it.match.deals >= 3),
    Wins("one_point", lambda it: it.margin == 1),
    Wins("higher_rated", lambda it: it.rating_gap >= 100),
    Wins("tournament", lambda it: it.match.purpose == "tournament"),
    Wins("team_win", lambda it: it.match.teams),
    Feat("out_on_wild", lambda it: it.went_out and it.went_out.wild),
    Feat("no_draw", lambda it: it.won_unaided and it.went_out and not it.cards_taken),
    Feat("comeback", lambda it: it.won_unaided and it.went_out and it.most_held >= 12),
    Feat("big_hand", lambda it: it.went_out and it.points >= 100),
    Feat("blocked", lambda it: it.won_unaided and it.blocked),
    Feat("last_card_stop", lambda it: it.stops),
    Feat("four_wilds", lambda it: sum(play.wild for play in it.plays) >= 4),
    Feat("four_of_a_kind", lambda it: any(play.most_of_a_rank >= 4 for play in it.plays)),
    Feat("cancel_5", lambda it: any(play.cancelled >= 5 for play in it.plays)),
    Feat("pass_on_8", lambda it: any(play.passed_on >= 8 for play in it.plays)),
    Feat("run_of_5", lambda it: it.went_out and it.went_out.run_length >= 5),
    Feat("catch", lambda it: it.catches),
    Feat("swap_5", lambda it: it.best_swap >= 5),
    Feat("below_zero", lambda it: it.below_zero),
)
_FEATS = [it for it in ACHIEVEMENTS if isinstance(it, Feat)]
_DAILY = [it for it in ACHIEVEMENTS if isinstance(it, DailyStreak)]


@dataclass(frozen=True, slots=True)
class Progress:
    amount: int = 0
    earned_at: float | None = None


def feats(deal: Deal, seat: int, made_for_people: Collection[MoveMade]) -> frozenset[str]:
    own = plays.own_deal(deal, seat, made_for_people)
    return frozenset(feat.key for feat in _FEATS if feat.done(own))


def advance(before: Mapping[str, Progress], own: OwnMatch) -> dict[str, Progress]:
    """Return the progress that a match has changed. An earned achievement never changes."""
    changed = {}
    for achievement in ACHIEVEMENTS:
        was = before.get(achievement.key, Progress())
        if was.earned_at is None and (now := _after(achievement, was.amount, own)) != was.amount:
            earned_at = own.match.ended_at if now >= achievement.goal else None
            changed[achievement.key] = Progress(now, earned_at)
    return changed


def daily_progress(finished: Collection[daily.Finished], now: float) -> dict[str, Progress]:
    """Given the days on which a person finished the daily deal."""
    current = Progress(daily.streaks(finished, now).current)
    reached = _days_reached(finished)
    return {
        it.key: Progress(it.goal, _noon(reached[it.key])) if it.key in reached else current
        for it in _DAILY
    }


def earned_on(finished: Collection[daily.Finished], day: date) -> list[str]:
    """The keys that finishing this day's deal earned."""
    return [key for key, reached in _days_reached(finished).items() if reached == day]


def _days_reached(finished: Collection[daily.Finished]) -> dict[str, date]:
    """The day on which a streak first reached each goal."""
    firsts = {length: day for day, length in reversed(daily.run_lengths(finished).items())}
    return {it.key: firsts[it.goal] for it in _DAILY if it.goal in firsts}


def _noon(day: date) -> float:
    """Noon UTC is on the same date in nearly every time zone."""
    return datetime.combine(day, time(12), UTC).timestamp()


def _after(achievement: Achievement, amount: int, own: OwnMatch) -> int:
    match achievement:
        case Feat():
            return amount + (own.took_part and achievement.key in own.feats)
        case Wins():
            return amount + bool(own.won and achievement.of_kind(own))
        case Matches():
            return amount + own.finished
        case WinStreak():
            return 0 if own.ends_streak else amount + own.won
        case WinEach(games=games):
            won = own.preset if own.won else None
            return amount | sum(1 << bit for bit, game in enumerate(games) if game == won)
        case DailyStreak():
            return amount
        case _:
            assert_never(achievement)
