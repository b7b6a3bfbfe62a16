"""The rules as they are told: in the lobby, on the rules screen and in the docs."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from simcord.components import walk_components

from bot.engine.cards import Card, Rank
from bot.engine.choices import Length, RulesError, Values
from bot.engine.options import with_options
from bot.engine.presets import GAMES, Preset
from bot.engine.rules import OPTIONS, PRESETS, Page
from bot.screens.help import rulebook, summary
from bot.screens.kit import components
from bot.screens.kit.words import Words
from bot.screens.setup.rule_choices import LISTED, phrase, written
from tests.kit.extremes import EVERY_ROLE

W = Words()
CLASSIC, ACTION, PARTY, FAMILY, *_ = PRESETS.values()
FIRST_FOUR, REGIONAL, PARTY_GAMES = [*Preset][:4], [*Preset][4:12], [*Preset][12:]
DOCS = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
PROSE = " ".join(DOCS.split())
CLASSIC_OPTIONS, REGIONAL_OPTIONS = map(
    json.loads, re.findall(r"```json\n(.*?)```", DOCS, re.DOTALL)
)


def told(rules, seats=None):
    parts = walk_components([*rulebook.rules_screen(W, rules, seats).components])
    return "\n".join(part["content"] for part in parts if part["type"] == 10)


def differences(rules):
    return summary.differences(W, rules, PRESETS[rules.preset])


def body(rules):
    """The rules themselves, without the line that lists the house rules."""
    return re.sub(r"-# House rules.*\n", "", told(rules))


def documented(heading):
    """Return the rows of the table whose first heading this is."""
    (table,) = re.findall(rf"^\| {heading} \|.*\n(?:\|.*\n)+", DOCS, re.MULTILINE)
    header, _, *rows = ([it.strip() for it in line.split("|")[1:-1]] for line in table.splitlines())
    return {row[0].strip("`"): dict(zip(header, row, strict=True)) for row in rows}


def test_the_lobby_tells_what_to_play_how_to_draw_and_who_wins():
    assert summary.lines(W, ACTION) == [
        "Match the suit or rank. Eights are wild, queens skip, aces reverse, pick up 2 on twos.",
        "If you cannot play, draw one card. Drawing ends your turn.",
    ]
    assert summary.how_to_win(W, ACTION) == "The match lasts 1 hand."
    collecting = replace(CLASSIC, winner_collects=True)
    assert "**Highest total wins.** The match ends after" in summary.how_to_win(W, collecting)


@pytest.mark.parametrize("preset", Preset)
def test_a_preset_of_another_length_has_no_house_rules(preset):
    assert differences(replace(PRESETS[preset], length=Length("hands", 7))) == []


def test_only_the_pick_ups_that_differ_are_house_rules():
    added = with_options(ACTION, {"pickups": {"2": 2, "QS": 5}})
    assert differences(added) == ["pick up 5 on the queen of spades"]
    moved = with_options(ACTION, {"pickups": {"7": 2}})
    assert differences(moved) == ["twos: no pick-up", "pick up 2 on sevens"]


@pytest.mark.parametrize("preset", Preset)
@pytest.mark.parametrize("setting", LISTED)
def test_rules_that_play_differently_read_differently(preset, setting):
    base = replace(PRESETS[preset], length=Length("hands", 2))
    variants = []
    option = OPTIONS[setting]
    for value in option.choices:
        try:
            variants.append(with_options(base, {setting: written(value)}))
        except RulesError:
            continue
        listed = value != getattr(base, setting) and bool(option.matters(base))
        assert (phrase(W, variants[-1], setting, value) in differences(variants[-1])) == listed
    # Where five are dealt to any number, fixing the deal at five changes nothing.
    same = setting == "deal" and not GAMES[preset].seven_cards_for
    distinct = len(variants) - same if bool(option.matters(base)) else 1
    assert len({*map(body, variants)}) == distinct


def test_the_rules_say_nothing_of_what_is_not_in_the_game():
    plain = told(replace(CLASSIC, reverse_skips=True, pass_on_pickups=True)).lower()
    for absent in ("skip", "reverse", "pick", "joker", "action", "last card", "house rules"):
        assert absent not in plain
    assert "plays first in the next" not in told(replace(CLASSIC, length=Length("hands", 1)))
    assert "With two players" in told(PARTY, 2)
    assert "With two players" not in told(PARTY, 3)


def test_a_match_in_play_is_told_its_own_deal_and_packs():
    assert "7 cards for 2 players, 5 cards for 3–4 players, 7 cards for 5–16 players" in told(PARTY)
    assert "Each player gets 7 cards.\n- The game uses 3 packs." in told(PARTY, 11)


def test_card_values_follow_the_roles_of_the_cards():
    rules = with_options(PARTY, {"jokers": True, "pickups": {"2": 2, "KS": 5}})
    assert told(rules).partition("**Card values**\n")[2].splitlines() == [
        "- Eights and jokers: **40**",
        "- Aces, twos, queens, and king of spades: **20**",
        "- Jacks and kings: **10**",
        "- Other cards: face value",
    ]


def test_the_docs_give_every_option_of_classic():
    assert {name for name in OPTIONS if getattr(CLASSIC, name)} == {*CLASSIC_OPTIONS}
    assert with_options(CLASSIC, CLASSIC_OPTIONS) == CLASSIC
    (second_pack,) = GAMES[Preset.CLASSIC].extra_packs_from
    assert f"seats 2 to {CLASSIC.most_seats}, with a second pack from {second_pack} " in PROSE


@pytest.mark.parametrize(
    ("heading", "presets", "shared"),
    [
        ("Preset", FIRST_FOUR[1:], {}),
        ("Regional game", REGIONAL, REGIONAL_OPTIONS),
        ("Party game", PARTY_GAMES, {"draws": 1, "next_lead": "rotate"}),
    ],
)
def test_the_docs_give_the_options_seats_and_packs_of_every_other_preset(heading, presets, shared):
    rows = documented(heading)
    assert [*rows] == presets
    for preset, row in rows.items():
        *_, packs, changes = row.values()
        options = shared | json.loads(changes.strip("`"))
        assert with_options(replace(CLASSIC, preset=Preset(preset)), options) == PRESETS[preset]
        assert ", ".join(map(str, GAMES[preset].extra_packs_from)) == packs
        assert row.get("Seats", "2-8") == f"2-{PRESETS[preset].most_seats}"


def test_the_docs_say_who_is_dealt_seven_cards():
    sentence = "`action` deal seven to two players, and `party` deals seven unless three or four"
    assert sentence in PROSE
    for rules, sevens in (CLASSIC, [2]), (ACTION, [2]), (PARTY, [2, *range(5, 17)]), (FAMILY, []):
        for seats in range(2, rules.most_seats + 1):
            assert rules.deal_size(seats) == (7 if seats in sevens else 5)


def test_the_docs_give_the_values_of_crates():
    (row,) = documented("A").values()
    for faces, points in row.items():
        cards = ["JK"] if faces == "Joker" else [f"{it}C" for it in faces.split(", ")]
        assert {PRESETS[Preset.CRATES].value(Card(it)) for it in cards} == {int(points)}


def test_the_docs_give_the_card_values():
    for values in (Values.STANDARD, Values.ACTION):
        rules = replace(ACTION, values=values, reverse=None)
        _, wild, action, court, ace, _ = documented("Card values")[values].values()
        written = [wild, action.replace("as its rank", "2"), court, ace]
        assert written == [str(rules.value(Card(it))) for it in ("8C", "2C", "KC", "AC")]


def test_the_docs_explain_every_value_and_name_the_page_that_has_it():
    pages = re.findall(r"^### (\w+)\n\n((?:- `.*\n)+)", DOCS, re.MULTILINE)
    rows = {
        name: {"Page": page, "Meaning": meaning}
        for page, lines in pages
        for name, meaning in re.findall(r"- `(\w+)`: (.*)", lines)
    }
    assert sorted(rows) == sorted(OPTIONS) == sorted([*LISTED, "pickups", "cancel", "length"])
    for setting in LISTED:
        assert Page[rows[setting]["Page"].upper()] is OPTIONS[setting].page
        for value in OPTIONS[setting].choices:
            if not isinstance(value, Rank):
                assert f"`{json.dumps(value)}`" in rows[setting]["Meaning"]


@pytest.mark.parametrize(("room", "deals"), [(3350, True), (1500, False)])
def test_rules_that_are_too_long_give_up_the_dealing_first(monkeypatch, room, deals):
    monkeypatch.setattr(components, "MOST_TEXT", room)
    screen = rulebook.rules_screen(W, EVERY_ROLE)
    assert screen.fits
    assert "- …" in str(screen.components)
    assert ("Each player gets" in str(screen.components)) == deals
    assert "Play a card of the current suit" in str(screen.components)
