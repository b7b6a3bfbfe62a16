"""The names of achievements, a person's list of them, and the lines that announce new ones."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.scoring.achievements import ACHIEVEMENTS, Achievement, Progress, WinEach
from bot.scoring.results import Occupant
from bot.screens.kit.actions import Action
from bot.screens.kit.components import Component, Screen, button, panel, row, rule, tab, text
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import GOLD, Named, Words, timestamp

Earned = Mapping[int, Collection[str]]  # The keys that one match gave, by person.

_STAR = "⭐"
_MOST_LATEST = 3
_MOST_EXPLAINED = 4  # In one result.
_FEW = 3  # A result names so many people, and so many achievements of each.


class Group(StrEnum):
    GOALS = "goals"
    MATCHES = "matches"
    HANDS = "hands"


class InAchievements(Action):
    OPEN = "achievements"  # The person's id; the tapper's if there is none.
    GROUP = "achievement-group"  # The person's id, and the group.


_GROUPS = {
    # Translators: Long-term aims, such as ten wins. Keep it short: three buttons share a row.
    Group.GOALS: gettext_noop("Goals"),
    Group.MATCHES: gettext_noop("Matches"),
    Group.HANDS: gettext_noop("Hands"),
}
_WIN = gettext_noop("Win {goal} matches.")
_IN_A_ROW = gettext_noop("Win {goal} matches in a row.")
_DAILY = gettext_noop("Finish the daily deal {goal} days in a row.")
WORDS = {  # The name, and what earns it.
    Group.GOALS: {
        "first_win": (gettext_noop("First win"), gettext_noop("Win a match.")),
        "wins_10": (gettext_noop("Ten wins"), _WIN),
        "wins_100": (gettext_noop("A hundred wins"), _WIN),
        "matches_50": (gettext_noop("Regular player"), gettext_noop("Finish {goal} matches.")),
        "streak_3": (gettext_noop("Three in a row"), _IN_A_ROW),
        "streak_10": (gettext_noop("Ten in a row"), _IN_A_ROW),
        "daily_7": (gettext_noop("A full week"), _DAILY),
        "daily_30": (gettext_noop("A full month"), _DAILY),
        "regional": (
            gettext_noop("World tour"),
            gettext_noop("Win a match of each regional game."),
        ),
    },
    Group.MATCHES: {
        "beat_hard": (
            gettext_noop("Expert"),
            gettext_noop("Win a match against hard computers only."),
        ),
        "big_table": (gettext_noop("Big table"), gettext_noop("Win a match of 6 or more players.")),
        "every_hand": (
            gettext_noop("Every hand"),
            gettext_noop("Win every hand in a match of 3 or more hands."),
        ),
        "one_point": (gettext_noop("Close win"), gettext_noop("Win a match by exactly 1 point.")),
        "higher_rated": (
            gettext_noop("Surprise win"),
            gettext_noop("Win a match against someone rated at least 100 above you."),
        ),
        "tournament": (gettext_noop("Competitor"), gettext_noop("Win a match in a tournament.")),
        "team_win": (gettext_noop("Partners"), gettext_noop("Win a match in a team.")),
    },
    Group.HANDS: {
        "out_on_wild": (gettext_noop("Wild finish"), gettext_noop("Finish a hand with a wild.")),
        "no_draw": (
            gettext_noop("No extra cards"),
            gettext_noop("Play all your cards without drawing or picking up."),
        ),
        "last_card_stop": (
            gettext_noop("Just in time"),
            gettext_noop("Make a player who has one card left pick up."),
        ),
        "big_hand": (
            gettext_noop("Big win"),
            gettext_noop("Play your last card while the others hold 100 points or more."),
        ),
        "comeback": (
            gettext_noop("Comeback"),
            gettext_noop("Play all your cards after holding 12 or more."),
        ),
        "blocked": (
            gettext_noop("Fewest points"),
            gettext_noop("Win a hand that ends while everyone still has cards."),
        ),
        "four_wilds": (gettext_noop("Four wilds"), gettext_noop("Play 4 wilds in one hand.")),
        "four_of_a_kind": (
            gettext_noop("Four of a kind"),
            gettext_noop("Play 4 cards of one rank at once."),
        ),
        "cancel_5": (gettext_noop("Shield"), gettext_noop("Cancel a pick-up of 5 cards or more.")),
        "pass_on_8": (
            gettext_noop("Counterattack"),
            gettext_noop("Pass on a pick-up of 8 cards or more."),
        ),
        "run_of_5": (
            gettext_noop("Run of five"),
            gettext_noop("Finish a hand with a run of 5 cards or more."),
        ),
        "catch": (gettext_noop("Sharp eyes"), gettext_noop("Catch a player who did not call.")),
        "swap_5": (
            gettext_noop("Good trade"),
            gettext_noop("Swap your hand for one with at least 5 fewer cards."),
        ),
        "below_zero": (
            gettext_noop("Below zero"),
            gettext_noop("End a hand with a negative penalty, as in Crates."),
        ),
    },
}
_WORDS = {key: words for group in WORDS.values() for key, words in group.items()}
_BY_KEY = {it.key: it for it in ACHIEVEMENTS}


@dataclass(frozen=True, slots=True)
class Collected:
    """What `/achievements` shows of one person."""

    who: Occupant
    progress: Mapping[str, Progress]
    hidden: bool
    has_backlog: bool  # The server's older matches have yet to be awarded.


def achievements_screen(w: Words, user_id: int, collected: Collected, group: Group) -> Screen:
    earned = {
        key: at for key in _WORDS if (at := collected.progress.get(key, Progress()).earned_at)
    }
    latest = sorted(earned, key=lambda key: -earned[key])[:_MOST_LATEST]
    tabs = (
        tab(w.say(label), InAchievements.GROUP.id(user_id, it), it is group)
        for it, label in _GROUPS.items()
    )
    listed = (
        _listed(w, _BY_KEY[key], collected.progress.get(key, Progress())) for key in WORDS[group]
    )
    names = w.commas(_name(w, key) for key in latest)
    return panel(
        text(
            f"### {w.name(collected.who)}",
            w.say("**Achievements** {earned} of {all}", earned=len(earned), all=len(_WORDS)),
            w.say("-# Latest: {names}", names=names) if latest else None,
            w.say("-# These are given when the match ends.") if group is Group.HANDS else None,
            w.say("-# The daily deal counts only for its own streaks."),
            w.say("-# Older matches are still being checked.") if collected.has_backlog else None,
            w.say("-# You are hidden, so only you can see this.") if collected.hidden else None,
        ),
        rule(),
        text(*listed),
        row(*tabs),
        colour=GOLD,
    )


def open_button(w: Words, *whose: int) -> Component:
    return button(w.say("Achievements"), InAchievements.OPEN.id(*whose))


def announcement(
    w: Words, seats: Sequence[Named], earned: Earned, *, crowded: bool
) -> Component | None:
    """Tell what a match gave: the more it was, the more briefly."""
    people = [
        (w.name(who), keys)
        for who in seats
        if (keys := [key for key in _WORDS if key in earned.get(who.user_id or 0, ())])
    ]
    count = sum(len(keys) for _, keys in people)
    most = 1 if crowded and people[1:] else _FEW
    lines = [f"{_STAR} **{name}** · {achievement_names(w, keys, most)}" for name, keys in people]
    if count <= _MOST_EXPLAINED and not crowded:
        lines = [_explained(w, key, f"**{name}** · ") for name, keys in people for key in keys]
    return text(_heading(w, count), *lines * (len(people) <= _FEW)) if count else None


def own_announcement(w: Words, keys: Collection[str]) -> Component | None:
    """Tell one player, in their private result."""
    lines = [_explained(w, key) for key in _WORDS if key in keys]
    return text(_heading(w, len(lines)), *lines) if lines else None


def _explained(w: Words, key: str, whose: str = "") -> str:
    return f"{_STAR} {whose}{_name(w, key)}\n-# {_task(w, key)}"


def _heading(w: Words, count: int) -> str:
    return w.count("**{n} new achievement**", "**{n} new achievements**", count)


def achievement_names(w: Words, keys: Sequence[str], most: int) -> str:
    names = w.commas(_name(w, key) for key in keys[:most])
    return f"{names} +{len(keys) - most}" if len(keys) > most else names


def _name(w: Words, key: str) -> str:
    return w.say(_WORDS[key][0])


def _task(w: Words, key: str) -> str:
    return w.say(_WORDS[key][1], goal=_BY_KEY[key].goal)


def _listed(w: Words, achievement: Achievement, progress: Progress) -> str:
    name, task = _name(w, achievement.key), _task(w, achievement.key)
    if progress.earned_at:
        return f"{_STAR} **{name}** · {timestamp(progress.earned_at, 'd')}\n-# {task}"
    done, goal = progress.amount, achievement.goal
    if isinstance(achievement, WinEach):
        missing = achievement.missing(progress.amount)
        done, goal = len(achievement.games) - len(missing), len(achievement.games)
        left = w.say("Still to win: {games}", games=w.commas(map(w.preset, missing)))
        task = w.sentences(task, left)
    so_far = f" · **{done}/{goal}**" if goal > 1 else ""
    return f"🔒 {name}{so_far}\n-# {task}"
