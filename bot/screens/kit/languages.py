"""The gettext catalogues: one `.po` file a language, in `locales`, compiled when first used."""

import gettext
import io
from functools import cache
from importlib.resources import files

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
_FOLDER = files("bot.screens") / "locales"
LANGUAGES = (
    ENGLISH,
    *sorted(file.name.removesuffix(".po") for file in _FOLDER.iterdir() if file.name[-3:] == ".po"),
)


def language_of(locale: object) -> str:
    """Return the language for one of Discord's locales, such as `es-419`; else English."""
    language = str(locale).partition("-")[0]
    return language if language in LANGUAGES else ENGLISH


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """Return a language's translations. Whatever they lack comes out in English."""
    if language == ENGLISH or language not in LANGUAGES:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (_FOLDER / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
