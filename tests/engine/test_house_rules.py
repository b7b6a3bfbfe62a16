"""The edits that a host can make to rules."""

from contextlib import suppress
from random import Random

import pytest

from bot.engine import edits
from bot.engine.cards import JOKER, Rank
from bot.engine.clashes import NeedClash, NoPlainCard, PackClash, RoleClash
from bot.engine.options import house_rules, with_options
from bot.engine.presets import Preset
from bot.engine.rules import OPTIONS, PRESETS
from bot.screens.setup.rule_choices import LISTED, written
from tests.strategies import random_rules

ACTION = PRESETS[Preset.ACTION]


@pytest.mark.parametrize(
    ("preset", "choice", "changes"),
    [
        ("switch", ("bursts", "false"), {"bursts": False, "runs": False}),
        ("switch", ("pass_on_pickups", "false"), {"pass_on_pickups": False, "cancel": []}),
        ("pesten", ("jokers", "false"), {"jokers": False, "pickups": {"2": 2}}),
        ("countdown", ("reshuffle", "false"), {"reshuffle": False, "countdown": None}),
        ("last-card", ("bursts", "false"), {"bursts": False}),
        ("action", ("Q", "3"), {"skip": None, "pickups": {"2": 2, "Q": 3}}),
        ("action", ("2", "skip"), {"skip": "2", "pickups": {}}),
        ("action", ("QS", "5"), {"pickups": {"2": 2, "QS": 5}}),
        ("action", ("JK", "5"), {"jokers": True, "pickups": {"2": 2, "JK": 5}}),
        ("pesten", ("JK", "wild"), {"pickups": {"2": 2}}),
    ],
)
def test_a_choice_replaces_a_role_and_switching_off_takes_along(preset, choice, changes):
    assert house_rules(edits.edit(PRESETS[Preset(preset)], [choice])) == changes


@pytest.mark.parametrize(
    ("preset", "choice", "clash", "changes"),
    [
        ("action", ("runs", "true"), NeedClash, {"runs": True, "bursts": True}),
        ("action", ("draws", "3"), NeedClash, {"draws": 3, "after_draw": "must_play"}),
        ("action", ("pack", "32"), PackClash, {"pack": 32, "pickups": {}}),
        ("action", ("8", "skip"), RoleClash, {"skip": "8", "wild": "J"}),
        ("prsi", ("countdown", "5"), NeedClash, {"countdown": 5, "pack": 52}),
        ("party", ("JH", "cancel"), NeedClash, {"cancel": ["JH"], "pass_on_pickups": True}),
        ("switch", ("J", "wild"), RoleClash, {"wild": "J", "pickups": {"2": 2}, "cancel": []}),
    ],
)
def test_a_clash_is_refused_unless_the_rest_may_give_way(preset, choice, clash, changes):
    with pytest.raises(clash):
        edits.edit(PRESETS[Preset(preset)], [choice])
    assert house_rules(edits.edit(PRESETS[Preset(preset)], [choice], settle=True)) == changes


def test_under_any_rules_a_settled_choice_is_the_one_that_was_asked_for():
    chance, settled = Random(1), 0
    for seed in range(100):
        rules = random_rules(seed)
        name = chance.choice([it for it in LISTED if not OPTIONS[it].role])
        value = chance.choice([*OPTIONS[name].choices])
        face = chance.choice(edits.FACES)
        role = chance.choice([it for it in edits.roles_for(face) if it != "wild"])
        with suppress(NoPlainCard):
            assert getattr(edits.edit(rules, [(name, written(value))], settle=True), name) == value
            roles = edits.roles(edits.edit(rules, [(face, role)], settle=True))
            assert roles.get(face, edits.PLAIN) == role
            settled += 1
    assert settled > 96


def test_one_ranks_own_value_leaves_the_others_as_they_were():
    rules = edits.with_points(PRESETS[Preset.PARTY], Rank.KING, 0)
    assert dict(rules.values) == {"A": 20, "2": 20, "8": 40, "Q": 20, "K": 0, JOKER: 40}
    assert edits.with_points(edits.with_points(ACTION, Rank.ACE, 11), Rank.ACE, 1) == ACTION


def test_a_reset_keeps_only_the_length():
    rules = with_options(ACTION, {"jokers": True, "length": {"hands": 5}})
    assert house_rules(edits.reset(rules)) == {"length": {"hands": 5}}
