"""Puts what a player typed in their own language into the English that the readers know."""

import re
import unicodedata
from collections.abc import Iterator

from bot.engine.choices import Length
from bot.screens.kit.languages import ENGLISH
from bot.screens.kit.words import Words
from bot.tables.opening.lobbies import read_length
from bot.tables.opening.rule_sets import letters

_COUNTED = re.compile(r"([^0-9.,−-]*)([0-9]{1,4})([^0-9]*)")  # Words round one whole number.
_OF_EVERY_PLURAL_FORM = (1, 2, 5)


def length_meant(w: Words, typed: str) -> Length:
    """Read a length in English or in the words of `w`, which may be cut short. Raises `Refused`."""
    typed = unicodedata.normalize("NFKC", typed)
    if (counted := _COUNTED.fullmatch(typed)) and w.language != ENGLISH:
        unit = letters(counted[1] + counted[3])
        meant = {it for word, it in _units_of_length(w) if word.startswith(unit)}
        if len(meant) == 1:
            typed = f"{counted[2]} {meant.pop()}"
    return read_length(typed)


def _units_of_length(w: Words) -> Iterator[tuple[str, str]]:
    """Yield each phrase and each word that `w` has for a length, with its unit in English."""
    for n in _OF_EVERY_PLURAL_FORM:
        for said, unit in (
            (w.length(Length("hands", n)), "hands"),
            (w.length(Length("points", 100 + n)), "points"),
            (w.points(n), "points"),
        ):
            words = re.split(r"[\d\s]+", said)
            yield from ((letters(it), unit) for it in ("".join(words), *words))
