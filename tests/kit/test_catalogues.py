"""The catalogues: shaped like the English, which stands in for whatever they lack."""

import re
from string import Formatter

import pytest

from bot.engine.cards import Card
from bot.screens.kit import languages
from bot.screens.kit.languages import ENGLISH, LANGUAGES, language_of
from bot.screens.kit.words import Words
from tests import messages

TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
QUOTED_LABELS = {
    "My hand",
    "Join",
    "Start",
    "Resume",
    "Rematch",
    "Last card!",
    "Play this deal",
    "House rules",
    "Wilds",
    "Actions",
    "Pick-ups",
    "Attach Files",
}
QUOTED_CHOICES = {"draw one card", "after drawing, must play"}


@pytest.fixture(scope="module", params=TRANSLATED)
def catalogue(request):
    return messages.read(messages.LOCALES / f"{request.param}.po")


def pairs(catalogue):
    """Yield each translated form beside the English one that it stands for."""
    missing = messages.untranslated(catalogue)
    for message in catalogue:
        if message.id in missing:
            continue
        if message.pluralizable:
            for form, translated in enumerate(message.string):
                yield message.id[min(form, 1)], translated
        elif message.id:
            yield message.id, message.string


def shape(message):
    return {
        "blanks": {blank for _, blank, _, _ in Formatter().parse(message) if blank is not None},
        "opening": re.match(r"(### |-# |- )?", message)[0],
        "marks": [message.count(mark) for mark in ("**", "`", "<", "\n", "·")],
        "commands": re.findall(r"`(?:/|crazy-eights)[^`]*`", message),
    }


def test_the_bot_speaks_english_german_and_spanish():
    assert {"en", "de", "es"} <= {*LANGUAGES}


def test_one_command_lists_what_a_catalogue_lacks(tmp_path, capsys):
    unfinished = messages.read(messages.LOCALES / "de.po")
    del unfinished["Join"]
    unfinished["Start"].flags.add("fuzzy")
    unfinished["{n} card"].string = ("{n} Karte", "")
    messages.write(tmp_path / "de.po", unfinished)
    messages.update(tmp_path)
    listed = {line.strip() for line in capsys.readouterr().out.splitlines()}
    assert {"'Join'", "'Start'", "('{n} card', '{n} cards')"} <= listed
    assert "'Rules'" not in listed


def test_a_catalogue_has_as_many_plural_forms_as_its_language(catalogue):
    assert {len(it.string) for it in catalogue if it.pluralizable} == {catalogue.num_plurals}


def test_a_translation_keeps_the_blanks_the_markdown_and_the_commands(catalogue):
    assert [pair for pair in pairs(catalogue) if shape(pair[0]) != shape(pair[1])] == []


def test_a_sentence_quotes_a_button_by_the_words_that_are_on_it(catalogue):
    translations = dict(pairs(catalogue))
    quotes = [
        (translations[label], translated)
        for english, translated in translations.items()
        for label in (QUOTED_LABELS | QUOTED_CHOICES) & translations.keys()
        if f"**{label}**".lower() in english.lower()
    ]
    assert quotes
    assert [it for it in quotes if f"**{it[0]}**".lower() not in it[1].lower()] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_cards_share_a_name(language):
    assert len({Words(language).card(card) for card in Card}) == len(Card)


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "0 cards, 1 card, 2 cards, and queen of spades"),
        ("de", "0 Karten, 1 Karte, 2 Karten und Pik-Dame"),
        ("es", "0 cartas, 1 carta, 2 cartas y reina de picas"),
    ],
)
def test_plurals_lists_and_card_names_follow_the_language(language, expected):
    w = Words(language)
    assert w.all_of([*map(w.cards, range(3)), w.card(Card("QS"))]) == expected


@pytest.mark.parametrize(
    ("locale", "language"),
    [("de", "de"), ("es-ES", "es"), ("es-419", "es"), ("en-GB", "en"), ("xx", "en"), (None, "en")],
)
def test_a_locale_gets_its_language_or_else_english(locale, language):
    assert language_of(locale) == language


def test_whatever_a_catalogue_lacks_comes_out_in_english(tmp_path, monkeypatch, request):
    unfinished = messages.read(messages.LOCALES / "de.po")
    del unfinished["Join"]
    unfinished["Leave"].string = ""
    unfinished["Start"].flags.add("fuzzy")
    unfinished["{n} card"].string = ("", "")
    messages.write(tmp_path / "de.po", unfinished)
    monkeypatch.setattr(languages, "_FOLDER", tmp_path)
    languages.catalogue.cache_clear()
    request.addfinalizer(languages.catalogue.cache_clear)
    w = Words("de")
    said = [*map(w.say, ("Join", "Leave", "Start", "Rules")), w.cards(1), w.cards(2)]
    assert said == ["Join", "Leave", "Start", "Regeln", "1 card", "2 cards"]
