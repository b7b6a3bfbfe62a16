"""Finding a game under the name that one knows, and what its lobby says of it."""

from dataclasses import replace
from statistics import mean

import pytest

from bot.engine.choices import Length
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.tables import duration
from bot.tables.state.snapshots import write_rules
from tests.computer.matches import turns_taken
from tests.kit.test_languages import locales  # noqa: F401
from tests.scenes import win
from tests.setup.test_house_rules import chosen, lobby_text
from tests.storage.scenes import save_rule_set


async def suggested(member, typed):
    offered = await member.actor.autocomplete(member.channel, "eights play", "rules", typed)
    return {it["name"]: it["value"] for it in offered}


async def test_a_game_opens_under_any_of_its_names_and_spellings(club):
    ann = club.member("Ann")
    for typed, heading in [
        ("Black Jack", "Switch"),
        ("blackjack", "Switch"),
        ("Mau Mau", "Mau-Mau"),
        ("PRŠÍ", "Prší"),
        ("8 americain", "Huit américain"),
        ("crazy eights countdown", "Crazy Eights Countdown"),
    ]:
        await ann.slash("eights play", rules=typed)
        assert lobby_text(club).startswith(f"### {heading}\n")
        await ann.slash("eights end")


async def test_suggestions_know_other_names_and_spellings(club):
    ann = club.member("Ann")
    for typed, name, game in [
        ("black j", "🇬🇧 Switch (Black Jack)", "switch"),
        ("mau m", "🇩🇪 Mau-Mau", "mau-mau"),
        ("prsí", "🇨🇿 Prší", "prsi"),
        ("8 amé", "🇫🇷 Huit américain (8 américain)", "huit-americain"),
    ]:
        ((label, value),) = (await suggested(ann, typed)).items()
        assert (label.partition(" · ")[0], value) == (name, game)


@pytest.mark.parametrize(
    ("locale", "first"),
    [
        ("de", "mau-mau"),
        ("cs", "prsi"),
        ("nl", "pesten"),
        ("fr", "huit-americain"),
        ("ja", "classic"),
    ],
)
async def test_the_game_of_the_players_language_is_suggested_first(club, locales, locale, first):  # noqa: F811
    ann = club.member("Ann")
    locales[ann.id] = locale
    assert next(iter((await suggested(ann, "")).values())) == first


async def test_a_set_that_had_a_games_name_first_keeps_it(club):
    ours, ann = replace(PRESETS[Preset.PARTY], jokers=True), club.member("Ann")
    database = club.bot.services.database
    await database.write(save_rule_set, club.guild.id, "Last Card", write_rules(ours))
    await ann.slash("eights play", rules="Last Card")
    assert club.state.setup.rules == ours


async def test_a_countdown_is_called_long_and_offers_levels_for_a_length(club):
    ann = club.member("Ann")
    await ann.slash("eights play", rules="countdown")
    assert "you drop one level. It is a long game." in lobby_text(club)
    (menu,) = (it for it in ann.last.parts(3) if it["placeholder"] == "Length")
    assert [it["label"] for it in menu["options"]] == [f"From level {n}" for n in (8, 5, 3)]
    before = minutes(club)
    assert "From level 3" in chosen(await ann.pick("Length", "From level 3"))
    assert club.state.setup.rules.countdown == 3
    assert minutes(club) < before


def minutes(club):
    count, unit = lobby_text(club).partition("⏱️ About ")[2].split()[:2]
    return int(count) * (60 if unit.startswith("hour") else 1)


async def test_the_lobby_says_the_aim_and_a_time_that_follows_length_and_seats(club):
    ann, *guests = club.members("Ann", "Bob", "Cat", "Dan")
    await ann.slash("eights play", length="5 hands")
    assert "Be the first to play all your cards." in lobby_text(club)
    alone = minutes(club)
    for guest in guests:
        await guest.tap("Join")
    assert "with 4 players" in lobby_text(club)
    together = minutes(club)
    await ann.pick("Length", "20 hands")
    assert alone < together < minutes(club)
    await ann.pick("Turn time", "1 day a turn")
    assert "turns each." in lobby_text(club)


@pytest.mark.parametrize(
    ("preset", "seats", "length"),
    [("classic", 3, Length("points", 50)), ("prsi", 2, Length("hands", 3))],
)
def test_the_estimate_is_near_the_mean_of_real_matches(preset, seats, length):
    rules = replace(PRESETS[preset], length=length)
    took = mean(turns_taken(rules, seats, f"test {n}") for n in range(15))
    assert 2 / 3 < duration.turns_each(rules, seats) * seats / took < 3 / 2


def test_every_preset_has_been_measured():
    assert {*Preset} == duration.TURNS_A_HAND.keys(), "run: python -m benchmarks.durations measure"


async def test_a_challenge_and_a_turns_ping_name_the_game(club):
    ann, bob = club.members("Ann", "Bob")
    club.rig(["7H 9H", "KH QH"], "10H 9D")
    await ann.slash("eights challenge", player=bob.actor, rules="Mau Mau")
    assert club.public()[-1].text.endswith("challenges you to Mau-Mau.")
    await bob.tap("Accept")
    await ann.tap("Start")
    await club.wait(21)
    assert club.public()[-1].text == f"<@{ann.id}>, it is your turn at Mau-Mau."


async def test_stats_give_the_record_in_each_game_and_one_rating(club):
    ann, bob = club.members("Ann", "Bob")
    await win(club, ann, bob, rules="switch")
    await win(club, bob, ann)
    await win(club, bob, ann, rules="switch", computers=1)
    told = (await ann.slash("stats")).text
    assert "Switch: won 1 of 2 (50%)\nClassic: won 0 of 1 (0%)" in told
    assert "3 of 5 rated matches" in told


async def test_a_countdown_is_one_hand_whatever_length_was_chosen_before_it(club):
    ann = club.member("Ann")
    await club.lobby(ann, length="10 hands")
    await ann.pick("Rules", "Crazy Eights Countdown")
    assert club.state.setup.rules == PRESETS[Preset.COUNTDOWN]
