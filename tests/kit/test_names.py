"""Whatever people call themselves, they can be seen and told apart, and the game goes on."""

import unicodedata
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from simcord.components import walk_components as walk

from bot.scoring.results import Occupant
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words
from tests.kit.extremes import Crowd
from tests.kit.test_limits import PICTURES, WORST, check, name_of
from tests.play.test_results import sheet
from tests.scenes import newest

FILLER, KEYCAP = "\N{HANGUL FILLER}", "*\ufe0f\u20e3"
BLANKS = FILLER + "\u115f\u1160\uffa0\u2800\u200b\u200d\u2060\ufe0f\u034f\u202e\U000e0041 \n\0"
AWKWARD = BLANKS + "\u20e3\u0301`*_@<#:\\🤖🎉אبสि山\ufdfd"
CYRILLIC_A = "\N{CYRILLIC SMALL LETTER A}"
any_name = st.text(st.sampled_from(AWKWARD) | st.characters(), min_size=1, max_size=32)


def can_be_seen(words):
    return any(it not in BLANKS and unicodedata.category(it)[0] not in "MZ" for it in words)


def labels(*names, computers=()):
    company = [Occupant(name, user_id, None) for user_id, name in enumerate(names, 1)]
    company += [Occupant(name, None, "hard") for name in computers]
    return [*map(Words().among(company).label, company)]


@settings(derandomize=True, max_examples=200)
@given(st.lists(any_name, min_size=1, max_size=4))
@example([FILLER, "\u2800", "\u200d\u0301", "🤖"])
def test_everyone_at_a_table_has_a_name_of_their_own_that_can_be_seen(names):
    shown = labels(*names, names[0])
    assert len({*shown}) == len(shown)
    assert all(can_be_seen(it.rpartition(" #")[0] or it) for it in shown)


def random_name(chance):
    """Draw from the blank, the awkward or the whole of Unicode's first two planes."""
    anything = [chr(it) for it in chance.sample(range(0x20000), 32) if not 0xD800 <= it < 0xE000]
    letters = chance.choice([BLANKS, AWKWARD, [*AWKWARD, *anything]])
    return "".join(chance.choices(letters, k=chance.choice([1, 2, 3, 32])))


@pytest.mark.parametrize("screen", [it for it in WORST if len(WORST[it][1]) > 1], ids=name_of)
def test_a_screen_can_be_drawn_and_sent_whatever_the_names(screen):
    chance, w = Random(name_of(screen)), Words(emojis=PICTURES)
    cases, _ = WORST[screen]
    for name in (FILLER, KEYCAP, *(random_name(chance) for _ in range(3))):
        for drawn in cases(lambda *args, **named: screen(w, *args, **named), w, Crowd(name)):
            check(drawn)
            for part in walk([*drawn.components]) if isinstance(drawn, Screen) else ():
                assert FILLER not in part.get("content", ""), ascii(name)
                assert all(can_be_seen(it["label"]) for it in part.get("options", [])), ascii(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Sam", "SAM"),
        ("Sam", f"S{CYRILLIC_A}m"),
        ("Sam", "Sarn"),
        ("Sam", "\uff33\uff41\uff4d"),
        ("Sam", "\U0001d412\U0001d41a\U0001d426"),
        ("Sam", "Sam\u200d\ufe0f"),
        ("Zoë", "Zoe\u0308"),
        ("Ian", "lan"),
        ("Ian", "ian"),
        ("Нина", "нина"),
    ],
)
def test_names_that_look_alike_are_numbered(one, other):
    assert labels(one, other) == [f"{one} #1", f"{other} #2"]


def test_names_that_differ_are_left_as_they_are():
    names = ["Sam", "Pam", "Zoe", "Zoë", "Sam 🎉", "👩\u200d🚀", "สมชาย", "प्रिया", "שרה", KEYCAP]
    assert labels(*names) == names


def test_nobody_can_take_the_number_of_another():
    assert labels("Sam", "Sam", f"S{CYRILLIC_A}m #1")[:2] == ["Sam #2", "Sam #3"]


@pytest.mark.parametrize("name", ["Maple", "🤖 Maple", f"M{CYRILLIC_A}ple", f"{FILLER}Maple"])
def test_a_person_cannot_pass_as_a_computer(name):
    person, computer = labels(name, computers=["Maple"])
    assert (person[0], person[2:], computer) == ("M", "ple #2", "Maple")


async def test_a_match_of_invisible_and_keycap_names_is_played_to_its_podium(club):
    players = club.members(FILLER, KEYCAP, "\u2800")
    club.rig(["7H", "4H", "2H"], "7C 3D")
    await club.start(*players, length="2")
    await players[0].tap("7H")
    names = [row[10:] for row in sheet(newest(players[0], "wins hand 1"))[1:]]
    assert names == ["A player #1", "A player #2", "\uff0a\ufe0f\u20e3"]
    await club.wait(8)
    await players[0].tap("7H")
    assert "A player #1 wins the match" in club.public()[-1].text


async def test_names_that_begin_alike_are_not_cut_short_on_the_score_sheet(club):
    players = club.members("Alexandra the Greatest", "Alexandra the Greater")
    club.rig(["7H", "4H"], "7C 3D")
    await club.start(*players, length="2")
    await players[0].tap("7H")
    names = [row[10:] for row in sheet(newest(players[0], "wins hand 1"))[1:]]
    assert names == ["Alexandra the Greatest", "Alexandra the Greater"]
