"""Every screen and form, in every language and at its worst, is one that Discord accepts."""

import importlib
import inspect
import itertools
import pkgutil

import pytest
from rich.cells import cell_len
from simcord.components import COMPONENTS_V2_FLAG, validate_components, validate_modal
from simcord.components import walk_components as walk

import bot
from bot.screens.kit import components
from bot.screens.kit.components import Emoji, Form, Screen
from bot.screens.kit.languages import ENGLISH
from bot.screens.kit.words import Words
from bot.screens.pictures.names import EMOJIS
from tests.kit.each_language import EVERY_LANGUAGE
from tests.kit.extremes import ID
from tests.kit.worst import WORST

for feature in (
    "coach",
    "daily",
    "help",
    "home",
    "play",
    "scores",
    "settings",
    "setup",
    "tournaments",
):
    importlib.import_module(f"tests.{feature}.worst_screens")  # Which adds to `WORST`.
importlib.import_module("tests.delivery.worst_screens")
importlib.import_module("tests.moderation.worst_screens")

PICTURES = {thing: Emoji(name, ID) for name, thing in EMOJIS.items()}
LOOKS = {
    "emojis": {"emojis": PICTURES},
    "no emojis": {},
    "words only": {"emojis": PICTURES, "words_only": True},
}
WITHOUT_CARDS = ("tournaments.", "scores.leaderboard", "scores.seasons", "scores.history")


def units(words):
    """Count as the strictest reader would: an astral character is two."""
    return len(words.encode("utf-16-le")) // 2


def check(drawn):
    """simcord checks the numbers of components, buttons and options, and labels and ids."""
    if isinstance(drawn, Form):
        fields = [*drawn.fields]
        validate_modal({"title": drawn.title, "custom_id": drawn.custom_id, "components": fields})
        return
    flags = 0 if drawn.content else COMPONENTS_V2_FLAG
    parts = [*walk(validate_components([*drawn.components], flags=flags))]
    assert units(drawn.content or "") <= 2000
    assert drawn.size < 10_000, "Discord answers so many bytes of components with a 500"
    assert sum(units(part.get("content", "")) for part in parts) <= 4000
    for part in parts:
        assert units(part.get("custom_id", "")) <= 100
        assert units(part.get("placeholder", "")) <= 150
        for option in part.get("options", []):
            assert max(units(option["label"]), units(option.get("description", ""))) <= 100
        if part["type"] == 2:
            assert any(map(str.isalnum, part["label"]))
            assert cell_len(part["label"]) <= 30, f"too long for a phone: {part['label']}"
        for picture in [part] if part["type"] == 11 else part.get("items", []):
            assert 0 < len(picture["description"]) <= 1024


def name_of(screen):
    return f"{screen.__module__.removeprefix('bot.screens.')}.{screen.__name__}"


@pytest.mark.parametrize("language", EVERY_LANGUAGE)
@pytest.mark.parametrize("screen", WORST, ids=name_of)
def test_a_screen_at_its_worst_stays_within_discords_limits(screen, language):
    """English meets every name and look. A translation meets only the longest."""
    cases, crowds = WORST[screen]
    longest = [(LOOKS["emojis"], crowds[-1])]
    if not name_of(screen).startswith(WITHOUT_CARDS):
        longest.append((LOOKS["words only"], crowds[-1]))
    for look, crowd in (
        itertools.product(LOOKS.values(), crowds) if language == ENGLISH else longest
    ):
        w = Words(language, **look)
        drawn = [*cases(lambda *args, w=w, **named: screen(w, *args, **named), w, crowd)]
        assert drawn
        for each in drawn:
            check(each)


def test_no_screen_is_left_out():
    found = [it.name for it in pkgutil.walk_packages(bot.__path__, "bot.")]
    drawing = [name for name in found if ".screens" in name and ".pictures" not in name]
    modules = [*map(importlib.import_module, drawing)]
    screens = {
        name_of(function)
        for module in modules
        if module is not components
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__
        and not name.startswith("_")
        and inspect.signature(function, eval_str=True).return_annotation in (Screen, Form)
    }
    assert screens == {name_of(screen) for screen in WORST}
