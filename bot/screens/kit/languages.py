"""The languages: one catalogue each, in `locales`, named as Discord names the language."""

from functools import cache
from importlib.resources import files

from babel import Locale

from bot.screens.kit.catalogues import Catalogue

ENGLISH = "en"
_FOLDER = files("bot.screens") / "locales"
LANGUAGES = (
    ENGLISH,
    *sorted(file.name.removesuffix(".mo") for file in _FOLDER.iterdir() if file.name[-3:] == ".mo"),
)
# Babel knows these too, but would keep over a megabyte of each language in memory to tell them.
OWN_NAMES = {
    "en": "English", "cs": "Čeština", "de": "Deutsch", "es": "Español", "fr": "Français",
    "id": "Indonesia", "it": "Italiano", "ja": "日本語", "ko": "한국어", "nl": "Nederlands",
    "pl": "Polski", "pt-BR": "Português (Brasil)", "ru": "Русский", "tr": "Türkçe",
    "uk": "Українська", "zh-CN": "中文 (简体)", "zh-TW": "中文 (繁體)",
}  # fmt: skip
_IN_BABEL = {"zh-CN": "zh-Hans", "zh-TW": "zh-Hant"}


def gettext_noop(message: str) -> str:
    """Mark a message for the catalogues. It is translated later, when it is given to `say`."""
    return message


def language_of(locale: object) -> str:
    """Return the language for one of Discord's locales, such as `es-419`; else English."""
    if (whole := str(locale)) in LANGUAGES:
        return whole
    language = whole.partition("-")[0]
    return language if language in LANGUAGES else ENGLISH


@cache
def babel_locale(language: str) -> Locale:
    return Locale.parse(_IN_BABEL.get(language, language), sep="-")


def read_catalogue(language: str) -> Catalogue:
    """Read a language's translations, without keeping them. English needs none."""
    if language == ENGLISH or language not in LANGUAGES:
        return Catalogue()
    return Catalogue.of((_FOLDER / f"{language}.mo").read_bytes())


@cache
def catalogue(language: str) -> Catalogue:
    """Return a language's translations, which are read when somebody first needs them."""
    return read_catalogue(language)
