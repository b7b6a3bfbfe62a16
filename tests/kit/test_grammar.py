"""What other languages need that English does not, tried on small catalogues."""

from io import StringIO

import pytest
from babel.messages.pofile import read_po

from bot.engine.cards import Card, Rank, Suit
from bot.engine.choices import Length
from bot.screens.kit import languages, words
from bot.screens.kit.catalogues import Catalogue
from bot.screens.kit.components import Emoji
from bot.screens.kit.languages import OWN_NAMES
from bot.screens.kit.words import Words
from bot.screens.play.narration import marked_card
from bot.tables.opening.rule_sets import letters
from bot.tables.refusals import Refused
from cogs.setup.typed import length_meant
from tools.messages import compiled

SEVENTEEN = (
    "en", "cs", "de", "es", "fr", "id", "it", "ja", "ko", "nl", "pl", "pt-BR", "ru", "tr", "uk",
    "zh-CN", "zh-TW",
)  # fmt: skip
CZECH = "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"
CATALOGUES = {
    "cs": (
        CZECH,
        {
            "queen": "dáma|acc=dámu",
            "king": "král|acc=krále|ins=králem",
            "{rank} of {suit}": "{rank:*} ({suit})",
            "spades": "piky",
            "a {number}": "karta {number}|acc=kartu {number}",
            "Play {playable}.": "Zahraj {playable:acc}.",
            "Draw {n}": "Lízni {n} {n:kartu/karty/karet}",
            "You drew {cards}.": "Máš {cards:acc}.",
            "{n} card": ("{n} karta|acc={n} kartu", "{n} karty", "{n} karet"),
            "{n} minute": ("{n} minuta|acc={n} minutu", "{n} minuty", "{n} minut"),
            "{n} hand": ("{n} kolo", "{n} kola", "{n} kol"),
            "to {points} points": "do {points} bodů",
            "tomorrow": "zítra",
        },
    ),
    "ja": (
        "nplurals=1; plural=0;",
        {
            "{n} card": ("{n}枚",),
            "{n} hand": ("{n}ラウンド",),
            "to {points} points": "{points}点まで",
            "tomorrow": "明日",
        },
    ),
    "pl": (
        "nplurals=4; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && n/10%10!=1 ? 1 : n ? 2 : 3);",
        {"{n} card": ("{n} karta", "{n} karty", "{n} kart", "brak kart")},
    ),
}


def read_catalogue(source):
    return Catalogue.of(compiled(read_po(StringIO(source))))


def written(rule, translations):
    entries = [f'msgid ""\nmsgstr ""\n"Language: en\\n"\n"Plural-Forms: {rule}\\n"']
    for message, said in translations.items():
        forms = "\n".join(f'msgstr[{n}] "{it}"' for n, it in enumerate(said))
        rest = f'msgstr "{said}"' if type(said) is str else f'msgid_plural "{message}s"\n{forms}'
        entries.append(f'msgid "{message}"\n{rest}')
    return "\n\n".join(entries)


@pytest.fixture(autouse=True)
def small_catalogues(monkeypatch):
    read = {language: read_catalogue(written(*it)) for language, it in CATALOGUES.items()}
    monkeypatch.setattr(words, "catalogue", lambda it: read.get(it) or Catalogue())
    monkeypatch.setattr(languages, "LANGUAGES", SEVENTEEN)
    words._card_name.cache_clear()
    yield
    words._card_name.cache_clear()


@pytest.mark.parametrize(
    ("locale", "language"),
    [
        *((it, it) for it in ("de", "zh-CN", "zh-TW", "pt-BR", "uk")),
        *(("es-ES", "es"), ("es-419", "es"), ("en-GB", "en"), ("sv-SE", "en"), (None, "en")),
    ],
)
def test_a_locale_gets_its_language_or_else_english(locale, language):
    assert languages.language_of(locale) == language


def test_each_language_has_a_name_of_its_own():
    names = {OWN_NAMES[it] for it in SEVENTEEN}
    assert len(names) == 17
    assert names >= {"Čeština", "Português (Brasil)", "中文 (简体)", "中文 (繁體)", "日本語"}


def test_turkish_keeps_the_dot_on_a_capital_i_and_matches_either_i():
    assert [Words(it).capital("ikili") for it in ("tr", "id")] == ["İkili", "Ikili"]
    assert letters("ÇILGIN SEKİZLİ") == letters("Çılgın sekizli")


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("ja", "0枚、1枚、2枚、5枚、22枚"),
        ("en", "0 cards, 1 card, 2 cards, 5 cards, 22 cards"),
        ("cs", "0 karet, 1 karta, 2 karty, 5 karet, 22 karet"),
        ("pl", "brak kart, 1 karta, 2 karty, 5 kart, 22 karty"),
    ],
)
def test_a_language_has_from_one_to_four_plural_forms(language, expected):
    w = Words(language)
    assert w.commas(map(w.cards, (0, 1, 2, 5, 22))) == expected


def test_a_word_suits_any_number_in_its_sentence():
    said = [Words("cs").say("Draw {n}", n=n) for n in (1, 3, 5, "1–4")]
    assert said == ["Lízni 1 kartu", "Lízni 3 karty", "Lízni 5 karet", "Lízni 1–4 karty"]


def test_a_term_takes_its_case_through_lists_marks_emojis_and_capitals():
    w = Words("cs", {Card("QS"): Emoji("queen", 1)})
    playable = [marked_card(w, Card("QS")), w.capital(w.card(Card("KS"))), w.one_of(Rank.SEVEN)]
    assert w.any_of(playable) == "<:queen:1> **dáma (piky)**, Král (piky) nebo karta 7"
    assert w.say("Play {playable}.", playable=w.any_of(playable)) == (
        "Zahraj <:queen:1> **dámu (piky)**, Krále (piky) nebo kartu 7."
    )


def test_counts_and_times_take_a_case_and_a_missing_form_is_the_plain_one():
    w = Words("cs")
    terms = w.cards(1), w.cards(2), w.duration(60), w.suit(Suit.SPADES), "{Ana}|acc=x"
    assert [w.say("You drew {cards}.", cards=it) for it in terms] == [
        "Máš 1 kartu.",
        "Máš 2 karty.",
        "Máš 1 minutu.",
        "Máš piky.",
        "Máš {Ana}|acc=x.",
    ]


def test_a_message_with_a_context_is_translated_apart(monkeypatch):
    header = written("nplurals=1; plural=0;", {})
    both = 'msgid "Play"\nmsgstr "Legen"\n\nmsgctxt "start"\nmsgid "Play"\nmsgstr "Spielen"'
    monkeypatch.setattr(words, "catalogue", lambda it: read_catalogue(f"{header}\n\n{both}"))
    w = Words("de")
    assert (w.say("Play"), w.say_as("start", "Play")) == ("Legen", "Spielen")
    assert w.say_as("start", "Join") == "Join"


def test_japanese_sentences_have_their_own_stop_and_no_space_between():
    said = [w.sentences(w.as_sentence("a"), None, "B") for w in map(Words, ("ja", "ko"))]
    assert said == ["A。B", "A. B"]


@pytest.mark.parametrize(
    ("language", "typed", "unit", "count"),
    [
        ("cs", "3 kola", "hands", 3),
        ("cs", "5 KOL", "hands", 5),
        ("cs", "do 100 bodů", "points", 100),
        ("cs", "100 bodu", "points", 100),
        ("cs", "3 hands", "hands", 3),
        ("ja", "\N{FULLWIDTH DIGIT THREE}ラウンド", "hands", 3),
        ("ja", "100点", "points", 100),
        ("en", "\N{FULLWIDTH DIGIT SEVEN}", "hands", 7),
    ],
)
def test_a_length_is_typed_in_the_players_language(language, typed, unit, count):
    assert length_meant(Words(language), typed) == Length(unit, count)


@pytest.mark.parametrize("typed", ["3 bodů", "100 kol", "3 dny", "-3 kola", "1,5 kola", "kola"])
def test_a_length_that_makes_no_sense_is_refused_in_any_language(typed):
    with pytest.raises(Refused):
        length_meant(Words("cs"), typed)
