"""Discord may submit a suggestion's label as text, so every label means what its value does."""

from dataclasses import replace
from itertools import groupby

import pytest

from bot.engine.choices import LENGTHS, Length
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.screens.kit.words import Words
from bot.screens.setup.host_panel import length_options
from bot.tables.opening.lobbies import read_length
from bot.tables.opening.rule_sets import OTHER_NAMES
from bot.tables.state.snapshots import write_rules
from cogs.setup.suggestions import read_label, rules_offered
from cogs.setup.typed import length_meant
from tests.kit.each_language import EVERY_LANGUAGE
from tests.kit.test_languages import locales  # noqa: F401
from tests.setup.test_games import suggested
from tests.storage.scenes import save_rule_set

MOST_TYPED = 40
TYPED = ["", *Preset, *(name for names in OTHER_NAMES.values() for name in names)]


@pytest.mark.parametrize("language", EVERY_LANGUAGE)
def test_every_game_that_is_suggested_is_read_back_from_its_label(language):
    w = Words(language)
    assert [it.value for it in rules_offered(w, Preset, [], "")] == [*Preset]
    for saved in ([], [w.preset(Preset.CLASSIC), "Last Card", "\N{HANGUL FILLER}", "🎉"]):
        for it in {it for typed in TYPED for it in rules_offered(w, Preset, saved, typed)}:
            assert read_label(w, saved, it.label) == read_label(w, saved, it.value) == it.value
            assert len(it.label.encode("utf-16-le")) <= 2 * 100


@pytest.mark.parametrize("language", EVERY_LANGUAGE)
def test_every_length_that_is_suggested_is_read_back_from_its_label(language):
    w = Words(language)
    own = [Length(unit, n) for unit, counts in LENGTHS.items() for n in (*counts[:25], counts[-1])]
    for it in {it for length in own for it in length_options(w, length)}:
        assert length_meant(w, it.label) == length_meant(w, it.value) == read_length(it.value)
        assert len(it.label) <= MOST_TYPED


async def test_a_label_that_is_submitted_as_text_opens_its_game(club):
    ann = club.member("Ann")
    (label,) = await suggested(ann, "black j")
    assert "Switch" in (await ann.slash("rules", rules=label)).text
    await ann.slash("eights play", rules=label)
    assert club.state.setup.rules == PRESETS[Preset.SWITCH]


async def test_a_set_that_is_called_what_a_game_is_in_german_opens_for_a_german(club, locales):  # noqa: F811
    ours, uwe = replace(PRESETS[Preset.PARTY], jokers=True), club.member("Uwe")
    locales[uwe.id] = "de"
    await club.bot.services.database.write(
        save_rule_set, club.guild.id, "Klassik", write_rules(ours)
    )
    offered = await suggested(uwe, "klass")
    names = {label.partition(" · ")[0]: value for label, value in offered.items()}
    assert names == {"🃏 Klassik (Crazy Eights)": "classic", "Klassik": "Klassik"}
    await uwe.slash("eights play", rules="Klassik")
    assert club.state.setup.rules == ours


@pytest.mark.parametrize(
    ("typed", "game"), [("Dutch", "pesten"), ("uk", "switch"), ("new zeal", "last-card")]
)
async def test_a_country_finds_its_game(club, typed, game):
    assert [*(await suggested(club.member("Ann"), typed)).values()] == [game]


async def test_a_commercial_game_is_answered_with_the_nearest_of_ours_under_our_name(club):
    ((label, game),) = (await suggested(club.member("Ann"), "Uno")).items()
    assert (game, "uno" in label.lower()) == ("mayhem", False)


async def test_the_first_menu_is_in_groups_and_says_what_each_game_is_like(club):
    ann = club.member("Ann")
    labels = [*await suggested(ann, "")]
    marks = [mark for mark, _ in groupby(label.split()[0] for label in labels)]
    assert marks[:2] == ["🃏", "🎉"]
    assert len(marks) == len({*marks})
    assert labels[0] == "🃏 Classic · Only eights are special. Draw up to three cards."
    assert [*await suggested(ann, "party")] == [it for it in labels if it.startswith("🎉")]
    await ann.slash("eights play", rules="dutch")
    assert club.state.setup.rules == PRESETS[Preset.PESTEN]
    games = ann.last.parts(3)[0]["options"]
    assert [it["emoji"]["name"] for it in games] == [label.split()[0] for label in labels]
