"""Reads a gettext `.po` file.

Babel, which writes the files, is too slow at reading them for a bot to load them all at its start.
"""

import gettext
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

_STRING = r'"(.*)"\n'
_ENTRY = re.compile(
    rf"^(#,.*fuzzy.*\n(?:#.*\n)*)?(?:msgctxt {_STRING})?msgid {_STRING}(?:msgid_plural .*\n)?"
    r"((?:msgstr.*\n)+)",
    re.MULTILINE,
)
_TRANSLATION = re.compile(_STRING)
_PLURAL_RULE = re.compile(r"plural=([^;\n]+)")


@dataclass(frozen=True, slots=True)
class Catalogue:
    """Each message's translation, in as many plural forms as it has."""

    translations: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    plural: Callable[[int], int] = lambda n: int(n != 1)  # Which form suits a number.


def in_context(context: str, message: str) -> str:
    """Return the key of a message that has several meanings, as gettext writes it."""
    return f"{context}\x04{message}"


def read_catalogue(source: str) -> Catalogue:
    """Leave out the messages that are fuzzy, or have an empty form."""
    unwrapped = re.sub(r'"[ \t]*\n"', "", source + "\n")
    translations = {}
    for fuzzy, context, message, written in _ENTRY.findall(unwrapped):
        forms = tuple(map(_unescaped, _TRANSLATION.findall(written)))
        if all(forms) and not (fuzzy and message):
            translations[_unescaped(in_context(context, message) if context else message)] = forms
    rule = _PLURAL_RULE.search(translations.pop("", ("",))[0])
    return Catalogue(translations, gettext.c2py(rule[1])) if rule else Catalogue(translations)


def _unescaped(written: str) -> str:
    return str(json.loads(f'"{written}"', strict=False)) if "\\" in written else written
