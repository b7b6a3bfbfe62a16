"""The languages: one `.po` file each, in `locales`, named as Discord names the language."""

from functools import cache
from importlib.resources import files

from babel import Locale

from bot.screens.kit.catalogues import Catalogue, read_catalogue

ENGLISH = "en"
_FOLDER = files("bot.screens") / "locales"
LANGUAGES = (
    ENGLISH,
    *sorted(file.name.removesuffix(".po") for file in _FOLDER.iterdir() if file.name[-3:] == ".po"),
)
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


@cache
def catalogue(language: str) -> Catalogue:
    """Return a language's translations. English needs none."""
    if language == ENGLISH or language not in LANGUAGES:
        return Catalogue()
    return read_catalogue((_FOLDER / f"{language}.po").read_text(encoding="utf-8"))


def load_languages() -> None:
    """Read every language's files, so that no answer has to wait for them."""
    for language in LANGUAGES:
        catalogue(language)
        _ = babel_locale(language).list_patterns  # Babel reads its data when first asked.
