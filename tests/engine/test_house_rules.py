"""The edits that a host can make to rules."""

import pytest

from bot.engine.cards import Rank, Suit
from bot.engine.clashes import NeedClash, RoleClash
from bot.engine.options import add_pickups, change, house_rules, remove_pickup, reset, with_options
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS

ACTION = PRESETS[Preset.ACTION]


def test_pick_ups_are_added_for_whole_ranks_or_for_their_cards_in_some_suits():
    rules = add_pickups(ACTION, [Rank.TWO, Rank.THREE], [], 4)
    rules = add_pickups(rules, [Rank.QUEEN], [Suit.CLUBS, Suit.SPADES], 5)
    assert dict(rules.pickups) == {"2": 4, "3": 4, "QC": 5, "QS": 5}
    assert dict(remove_pickup(rules, "QC").pickups) == {"2": 4, "3": 4, "QS": 5}
    assert remove_pickup(rules, None).pickups == ()
    with pytest.raises(RoleClash):
        add_pickups(ACTION, [Rank.QUEEN], [], 2)


@pytest.mark.parametrize(
    ("preset", "option", "along"),
    [
        ("switch", "bursts", {"runs": False}),
        ("switch", "pass_on_pickups", {"cancel": []}),
        ("pesten", "jokers", {"pickups": {"2": 2}}),
        ("countdown", "reshuffle", {"countdown": None}),
        ("last-card", "bursts", {}),
    ],
)
def test_switching_an_option_off_takes_along_what_needs_it(preset, option, along):
    rules, taken = change(PRESETS[Preset(preset)], option, "false")
    assert (house_rules(rules), taken) == ({option: False} | along, [*along])


def test_switching_an_option_on_without_what_it_needs_is_a_clash():
    with pytest.raises(NeedClash) as raised:
        change(ACTION, "runs", "true")
    assert (raised.value.option, raised.value.need.option) == ("runs", "bursts")


def test_a_reset_keeps_only_the_length():
    rules = with_options(ACTION, {"jokers": True, "length": {"hands": 5}})
    assert house_rules(reset(rules)) == {"length": {"hands": 5}}
