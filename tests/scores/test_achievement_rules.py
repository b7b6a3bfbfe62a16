"""For every achievement, something that earns it and something that just misses."""

import json
from dataclasses import replace
from datetime import date, timedelta

import pytest

from bot.daily.days import ends_at
from bot.engine.cards import Rank
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.scoring import achievements
from bot.scoring.achievements import ACHIEVEMENTS, REGIONAL, OwnMatch
from bot.scoring.daily import Finished
from bot.scoring.history import Match, Result
from bot.scoring.plays import from_record
from bot.scoring.results import Attendance, MoveMade, Mover, Withheld
from bot.screens.scores.achievements import WORDS
from bot.tables.state.modes import Purpose
from bot.tables.state.setup import Setup
from bot.tables.state.snapshots import write_setup
from tests.storage.scenes import ANN, BOB, HARD, NORMAL, NOW

STOCK = "7C 3D 4D 5D 6D 9D 10D JD QD KD 3S 4S 5S 6S 9S 10S QS KS"
TODAY = date(2026, 3, 18)
FREE_DRAWS = {"free_draw": True, "after_draw": "turn_ends", "draws": 1}
QUIET = {"last_card": "announced"}


def match(*, won=True, others=(BOB,), margin=5, game="classic", deals_won=1, gap=0, **fields):
    """Ann's match. `withheld` and `attendance` are hers, and other fields are the match's."""
    withheld, attendance = fields.pop("withheld", None), fields.pop("attendance", "stayed")
    place = 1 if won else 2
    ann = Result(ANN, 0, place, won and not withheld, Attendance(attendance), 1000, 0, withheld)
    rest = [
        Result(it, margin, 3 - place, not won, Attendance.STAYED, 1000 + gap, 0) for it in others
    ]
    setup = write_setup(Setup(PRESETS[Preset(game)]))
    whole = replace(Match(1, setup, 1, NOW, False, True, 1, (ann, *rest)), **fields)
    return [OwnMatch(whole, 0, deals_won, frozenset())]


def hand(anns, bobs, moves, game="classic", stock=STOCK, stand_in=(), **options):
    """A lost match with this hand in it. Ann leads, and a stand-in makes the moves numbered."""
    record = {"format": 1, "rules": game, "options": options, "dealer": 1}
    record |= {"hands": [anns.split(), bobs.split()], "stock": stock.split()}
    record = json.dumps(record | {"moves": moves.split(", ")})
    assert from_record(record), f"{moves} is not a whole hand"
    made_for = tuple(MoveMade(1, number, 0, "", Mover.STAND_IN) for number in stand_in)
    feats = achievements.feats(from_record(record), 0, made_for)
    return [replace(*match(won=False), feats=feats)]


def days(*runs):
    """Runs of finished daily deals that end today, with one day missed between them."""
    marks = [finished for run in runs for finished in (False, *[True] * run)]
    return [TODAY - timedelta(ago) for ago, finished in enumerate(reversed(marks)) if finished]


def earned(history):
    progress = achievements.daily_progress(
        [Finished(it) for it in history if isinstance(it, date)], ends_at(TODAY) - 1
    )
    for own in history:
        if isinstance(own, OwnMatch):
            progress |= achievements.advance(progress, own)
    return {key for key, it in progress.items() if it.earned_at}


def comeback(held):
    """Ann is dealt one card fewer than that, and draws one. Bob only draws."""
    clubs = [f"{rank}C" for rank in Rank if rank != "8"][:held]
    moves = ", draw, ".join(["draw", *clubs])
    stock = " ".join(["7C", clubs[0], *["3D"] * held])
    return hand(" ".join(clubs[1:]), "3H", moves, stock=stock, **FREE_DRAWS)


def four_wilds(fourth, **how):
    moves = f"8C=C, 2C, 8D=C, 3C, 8H=C, 4C, {fourth}, 5C"
    return hand(f"8C 8D 8H {fourth[:2]} KH", "2C 3C 4C 5C", moves, **how)


def pass_on(first, **how):
    """Ann's first play and Bob's two make the pick-up that she answers."""
    moves = f"{first}, 2H, 2S, draw, 7S"
    return hand(f"{first} 2S 7S", "2H KH KD", moves, "action", bursts=True, **QUIET, **how)


def cancel(owed, **how):
    moves = f"4C, {owed}, JH, 4H"
    return hand("4C JH KD", f"{owed} 4H", moves, "switch", **QUIET, **how)


def catch(bobs_play):
    """Whoever has to draw for the challenge gets the 3 of diamonds."""
    moves = f"2C, {bobs_play}, catch 1 by 0, 4C, draw, 3C" + ", draw, 3D" * ("!" in bobs_play)
    return hand("2C 4C 3C", "3C KH", moves, last_card="caught", **FREE_DRAWS)


def swap(given):
    return hand(f"4C {given}", "5C", "4C, draw, 5C", swap="4", **FREE_DRAWS)


def in_teams(played):
    (own,) = played
    scores = tuple(replace(it, team=n % 2) for n, it in enumerate(own.match.scores * 2))
    return [replace(own, match=replace(own.match, scores=scores))]


WIN, LOSS = match(), match(won=False)
RUN = "3C 4C 5C 6C 7C"
# What earns it, and what just misses.
CASES = {
    "first_win": lambda: (WIN, match(withheld=Withheld.FEW_TURNS)),
    "wins_10": lambda: (WIN * 9 + LOSS + WIN, WIN * 9 + LOSS),
    "wins_100": lambda: (WIN * 100, WIN * 99 + LOSS),
    "matches_50": lambda: (LOSS * 50, LOSS * 49 + match(won=False, withheld=Withheld.FEW_TURNS)),
    "streak_3": lambda: (WIN * 2 + match(withheld=Withheld.HINT) + WIN, WIN * 2 + LOSS + WIN * 2),
    "streak_10": lambda: (WIN * 10, WIN * 9 + match(won=False, withheld=Withheld.ABSENT) + WIN),
    "daily_7": lambda: (days(7, 1), days(6, 6)),
    "daily_30": lambda: (days(30), days(29, 29)),
    "regional": lambda: (
        [own for game in REGIONAL for own in match(game=game)],
        [own for game in Preset for own in match(game=game, won=game != "pesten")] * 2,
    ),
    "beat_hard": lambda: (match(others=[HARD, HARD]), match(others=[HARD, NORMAL])),
    "big_table": lambda: (match(others=[BOB] * 5), match(others=[BOB] * 4)),
    "every_hand": lambda: (
        match(deals=3, deals_won=3),
        match(deals=4, deals_won=3) + match(deals=2, deals_won=2),
    ),
    "one_point": lambda: (match(margin=1), match(margin=2) + match(margin=0)),
    "higher_rated": lambda: (match(gap=100), match(gap=99) + match(gap=100, won=False)),
    "tournament": lambda: (
        match(purpose=Purpose.TOURNAMENT),
        match(purpose=Purpose.TOURNAMENT, won=False) + match(purpose=Purpose.LOBBY),
    ),
    "team_win": lambda: (in_teams(WIN), WIN + in_teams(LOSS)),
    "catch": lambda: (catch("3C"), catch("3C!")),
    "swap_5": lambda: (swap("2H 3H 4H 5H 6H 9H"), swap("2H 3H 4H 5H 6H")),
    "below_zero": lambda: (
        hand("2C 3H", "AC", "2C, AC", values="crates"),
        hand("2C 3H 4H", "AC", "2C, AC", values="crates"),
    ),
    "out_on_wild": lambda: (
        hand("2C 8H", "3C KH", "2C, 3C, 8H"),
        hand("2C 8H", "3C KH", "8H=C, 3C, 2C"),
    ),
    "no_draw": lambda: (
        hand("2C 4C", "3C KH", "2C, 3C, 4C"),
        hand("2C", "3H KH", "draw, draw, 2C, draw, 4C", stock="7C 4C 3D 4D", **FREE_DRAWS),
    ),
    "comeback": lambda: (comeback(12), comeback(11)),
    "big_hand": lambda: (hand("2C", "8H 8S", "2C"), hand("2C", "8H KH KS KD QH 9H", "2C")),
    "blocked": lambda: (
        hand("2H", "3H", "pass, pass", "family", "7C"),
        hand("4H", "3H", "pass, pass", "family", "7C"),
    ),
    "last_card_stop": lambda: (
        hand("2C 4C", "KH", "2C, draw, 4C", "action", **QUIET),
        hand("2C 4C", "KH KS", "2C, draw, 4C", "action", **QUIET),
    ),
    "four_wilds": lambda: (four_wilds("8S=C"), four_wilds("9C")),
    "four_of_a_kind": lambda: (
        hand("4C 4D 4H 4S", "KH", "4C 4D 4H 4S", "switch"),
        hand("4C 4D 4H 5H", "KH", "4C 4D 4H 5H", "switch"),
    ),
    "cancel_5": lambda: (cancel("JC"), cancel("JC", pickups={"JC": 4})),
    "pass_on_8": lambda: (pass_on("2C 2D 2D"), pass_on("2C 2D")),
    "run_of_5": lambda: (
        hand(RUN, "KH", RUN, "switch"),
        hand(RUN, "KH", "3C, draw, pass, 4C 5C 6C 7C", "switch")
        + hand(f"{RUN} KH KS", "7H", f"{RUN}, 7H", "switch")
        + hand("4C 4D 4H 4S 4C", "KH", "4C 4D 4H 4S 4C", "switch"),
    ),
}
KEYS = [it.key for it in ACHIEVEMENTS]


def test_every_achievement_has_one_key_its_words_and_a_pair_of_cases():
    assert sorted(KEYS) == sorted(CASES) == sorted(key for it in WORDS.values() for key in it)


@pytest.mark.parametrize("key", KEYS)
def test_an_achievement_is_earned_and_just_missed(key):
    earns, misses = CASES[key]()
    assert key in earned(earns)
    assert key not in earned(misses)


@pytest.mark.parametrize(
    ("key", "play", "own", "anothers"),
    [
        ("out_on_wild", lambda **how: hand("2C 8H", "3C KH", "2C, 3C, 8H", **how), [0], [2]),
        ("no_draw", lambda **how: hand("2C 4C", "3C KH", "2C, 3C, 4C", **how), [], [0]),
        ("four_wilds", lambda **how: four_wilds("8S=C", **how), [], [4]),
        ("cancel_5", lambda **how: cancel("JC", **how), [0], [2]),
        ("pass_on_8", lambda **how: pass_on("2C 2D 2D", **how), [0, 4], [2]),
        ("run_of_5", lambda **how: hand(RUN, "KH", RUN, "switch", **how), [], [0]),
        ("big_hand", lambda **how: hand("2C", "8H 8S", "2C", **how), [], [0]),
        ("blocked", lambda **how: hand("2H", "3H", "pass, pass", "family", "7C", **how), [], [0]),
        (
            "last_card_stop",
            lambda **how: hand("2C 4C", "KH", "2C, draw, 4C", "action", **QUIET, **how),
            [2],
            [0],
        ),
    ],
)
def test_a_feat_is_lost_only_if_a_stand_in_made_a_move_that_it_rests_on(key, play, own, anothers):
    assert key in earned(play(stand_in=own))
    assert key not in earned(play(stand_in=anothers))


@pytest.mark.parametrize(
    ("how", "given"),
    [
        ({"withheld": Withheld.FEW_TURNS}, {"run_of_5"}),
        ({"withheld": Withheld.ABSENT}, set()),
        ({"withheld": Withheld.HINT}, set()),
        ({"won": False, "attendance": Attendance.FORFEITED}, set()),
    ],
)
def test_a_hint_or_an_absence_forfeits_the_feats_of_a_match(how, given):
    assert earned([replace(*match(**how), feats=frozenset(["run_of_5"]))]) == given


def test_a_pick_up_card_played_after_picking_up_passes_nothing_on():
    rules = {"pickups": {"2": 4}, "bursts": True, "play_after_paying": True, **QUIET}
    stock = "7C " + "3D " * 16
    moves = "4C, 2C 2D, draw, 2H, 2S"
    assert "pass_on_8" not in earned(hand("4C 2H KH", "2C 2D 2S", moves, "action", stock, **rules))


def test_a_daily_streak_is_announced_on_the_day_that_first_reaches_it():
    finished = days(8, 30)
    told = {day: achievements.earned_on([*map(Finished, finished)], day) for day in finished}
    assert {day: keys for day, keys in told.items() if keys} == {
        TODAY - timedelta(32): ["daily_7"],
        TODAY: ["daily_30"],
    }


def test_a_damaged_record_proves_nothing():
    unfinished = {"format": 1, "rules": "classic", "dealer": 1, "hands": [["8H"], ["KH"]]}
    unfinished |= {"stock": ["7C"], "moves": []}
    records = ["{", json.dumps(unfinished), json.dumps(unfinished | {"moves": ["8H", "KH"]})]
    assert [*map(from_record, records)] == [None] * 3


def test_a_win_with_a_damaged_setup_is_still_a_win():
    assert earned(match(setup="{")) == {"first_win"}
