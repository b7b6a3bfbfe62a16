"""The catalogues: shaped like the English, which stands in for whatever they lack."""

import gettext
import re
from io import BytesIO

import pytest
from babel.messages.mofile import read_mo
from markdown_it import MarkdownIt

from bot.engine.cards import Card
from bot.screens.kit import languages
from bot.screens.kit.grammar import BLANK, FORM, PASSED_ON
from bot.screens.kit.languages import LANGUAGES
from bot.screens.kit.words import Words
from bot.screens.pictures import letters
from cogs.kit.sync import payload
from tests.kit.each_language import EVERY_LANGUAGE, TRANSLATED
from tools import messages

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
def language(request):
    return request.param


@pytest.fixture(scope="module")
def catalogue(language):
    return messages.read(messages.LOCALES / f"{language}.po")


@pytest.fixture(scope="module")
def pairs(catalogue):
    """Each translation, in each of its forms, beside the English that it stands for.

    A plural form stands for the English singular only if it serves 1 and no number above.
    """
    plural = gettext.c2py(catalogue.plural_expr)
    singular = {plural(1)} - {*map(plural, range(2, 200))}
    return [
        (message.id[form not in singular] if message.pluralizable else message.id, said)
        for message in translated(catalogue)
        for form, written in enumerate(strings(message))
        for said in FORM.split(written)[::2]
    ]


def translated(catalogue):
    return [it for it in catalogue if it.id and messages.is_translated(it)]


def strings(message):
    return tuple(message.string) if message.pluralizable else (message.string,)


def shape(message, english):
    blanks = {blank for blank, _ in BLANK.findall(message)}
    return {
        "blanks": blanks if "{n}" in english else blanks - {"n"},
        "opening": re.match(r"(### |-# |- )?", message)[0],
        "marks": [
            BLANK.sub("", message).count(mark) for mark in ("**", "`", "<", "\n", "·", *"{|}")
        ],
        "commands": re.findall(r"`(?:/|crazy-eights)[^`]*`", message),
    }


def test_the_bot_speaks_seventeen_languages():
    spoken = "en cs de es fr id it ja ko nl pl pt-BR ru tr uk zh-CN zh-TW"
    assert {*spoken.split()} <= {*LANGUAGES}


def test_one_command_lists_what_a_catalogue_lacks_and_keeps_its_glossary(tmp_path, capsys):
    unfinished = messages.read(messages.LOCALES / "de.po")
    del unfinished["Join"]
    unfinished["Start"].flags.add("fuzzy")
    unfinished["{n} card"].string = ("{n} Karte", "")
    unfinished.header_comment = glossary = "# German.\n#\n# hand (the cards held): Blatt"
    messages.write(tmp_path / "de.po", unfinished)
    (tmp_path / "zh-TW.po").touch()
    messages.update(tmp_path)
    assert messages.read(tmp_path / "zh-TW.po")["{n} card"].string == ("",)
    assert (tmp_path / "de.po").read_text(encoding="utf-8").startswith(glossary + "\n")
    assert '#. In: button(w.say("Play")' in (tmp_path / "messages.pot").read_text(encoding="utf-8")
    listed = {line.strip() for line in capsys.readouterr().out.split("zh-TW.po")[0].splitlines()}
    assert {"'Join'", "'Start'", "('{n} card', '{n} cards')"} <= listed
    assert "'Rules'" not in listed


def test_the_compiled_catalogue_says_what_its_source_says(language, catalogue):
    def contents(compiled):
        read = read_mo(BytesIO(compiled))
        return read.plural_forms, [(it.context, it.id, it.string) for it in read if it.id]

    shipped = (messages.LOCALES / f"{language}.mo").read_bytes()
    assert contents(shipped) == contents(messages.compiled(catalogue)), "run: make messages"
    plural, numbers = languages.catalogue(language).plural, range(200)
    assert [*map(plural, numbers)] == [*map(gettext.c2py(catalogue.plural_expr), numbers)]


def test_every_catalogue_is_compiled():
    assert {it.stem for it in messages.LOCALES.glob("*.po")} == {*LANGUAGES[1:]}


async def test_only_the_languages_that_somebody_has_needed_are_kept(club):
    languages.catalogue.cache_clear()
    commands = await payload(club.bot.tree)
    assert "ja" in commands[0]["description_localizations"]
    await club.member("Ann").slash("help")
    assert languages.catalogue.cache_info().currsize == 1


def test_a_catalogue_has_as_many_plural_forms_as_its_language(catalogue, pairs):
    assert {len(it.string) for it in catalogue if it.pluralizable} == {catalogue.num_plurals}
    choices = [asked for _, said in pairs for _, asked in BLANK.findall(said) if "/" in asked]
    assert [it for it in choices if it.count("/") + 1 != catalogue.num_plurals] == []


def test_each_form_that_is_asked_for_is_given_and_each_that_is_given_is_asked_for(catalogue):
    written = "\n".join(said for it in translated(catalogue) for said in strings(it))
    asked = {form for _, form in BLANK.findall(written) if "/" not in form} - {"", PASSED_ON}
    assert asked == {*FORM.findall(written)}


def test_a_translation_keeps_the_blanks_the_markdown_and_the_commands(catalogue, pairs):
    assert [it for it in pairs if shape(it[0], it[0]) != shape(it[1], it[0])] == []
    counted = {english for it in catalogue if it.pluralizable for english in it.id}
    with_n = [it for it in pairs if re.search(r"\{n[:}]", it[1]) and "{n}" not in it[0]]
    assert [it for it in with_n if it[0] not in counted] == []


def test_bold_type_ends_where_markdown_can_tell(pairs):
    """It cannot between a full stop and a letter, as in a language that has no spaces."""
    render = MarkdownIt().renderInline
    assert [it for _, it in pairs if "**" in it and "**" in render(BLANK.sub("x", it))] == []


def test_the_pictures_fonts_have_every_letter_of_a_short_message(pairs):
    short = "".join(said for english, said in pairs if len(english.split()) <= messages.SHORT)
    assert [it for it in {*short} if it.isalpha() and not letters.find(it)] == []


def test_a_sentence_quotes_a_button_by_the_words_that_are_on_it(pairs):
    translations = dict(reversed(pairs))
    quotes = [
        (translations[label], said)
        for english, said in pairs
        for label in (QUOTED_LABELS | QUOTED_CHOICES) & translations.keys()
        if f"**{label}**".lower() in english.lower()
    ]
    assert quotes
    assert [it for it in quotes if not re.search(re.escape(f"**{it[0]}**"), it[1], re.I)] == []


@pytest.mark.parametrize("language", EVERY_LANGUAGE)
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


def test_whatever_a_catalogue_lacks_comes_out_in_english(tmp_path, monkeypatch, request):
    unfinished = messages.read(messages.LOCALES / "de.po")
    del unfinished["Join"]
    unfinished["Leave"].string = ""
    unfinished["Start"].flags.add("fuzzy")
    unfinished["{n} card"].string = ("{n} Karte", "")
    (tmp_path / "de.mo").write_bytes(messages.compiled(unfinished))
    monkeypatch.setattr(languages, "_FOLDER", tmp_path)
    languages.catalogue.cache_clear()
    request.addfinalizer(languages.catalogue.cache_clear)
    w = Words("de")
    said = [*map(w.say, ("Join", "Leave", "Start", "Rules")), w.cards(1), w.cards(2)]
    assert said == ["Join", "Leave", "Start", "Regeln", "1 card", "2 cards"]
