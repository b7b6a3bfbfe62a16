"""Puts what a player typed in their own language into the English that the readers know."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import timedelta
from itertools import product
from typing import Literal

from babel.dates import format_timedelta

from bot.engine.choices import Length
from bot.screens.kit.languages import ENGLISH
from bot.screens.kit.words import Words
from bot.tables.opening.lobbies import read_length
from bot.tables.opening.rule_sets import letters

_COUNTED = re.compile(r"([^0-9.,−-]*)([0-9]{1,4})([^0-9]*)")  # Words round one whole number.
_OF_EVERY_PLURAL_FORM = (1, 2, 5)
_UNITS: tuple[Literal["minute", "hour", "day", "week"], ...] = ("minute", "hour", "day", "week")
_WIDTHS: tuple[Literal["long", "short"], ...] = ("long", "short")
_O_CLOCK = re.compile(r"([0-9]{1,2}) ?[時时點点시](?: ?([0-9]{1,2}) ?[分분])?")


def length_meant(w: Words, typed: str) -> Length:
    """Read a length in English or in the words of `w`, which may be cut short. Raises `Refused`."""
    typed = unicodedata.normalize("NFKC", typed)
    if (counted := _COUNTED.fullmatch(typed)) and w.language != ENGLISH:
        unit = letters(counted[1] + counted[3])
        meant = {it for word, it in _units_of_length(w) if word.startswith(unit)}
        if len(meant) == 1:
            typed = f"{counted[2]} {meant.pop()}"
    return read_length(typed)


def start_meant(w: Words, typed: str) -> str:
    """Translate a wait of one unit, such as `za 2 hodiny`, or the day and the hour of a time."""
    typed = unicodedata.normalize("NFKC", typed)
    if counted := _COUNTED.fullmatch(typed):
        for unit, width, ahead in product(_UNITS, _WIDTHS, (True, False)):
            wait = timedelta(**{f"{unit}s": int(counted[2])})
            said = format_timedelta(wait, unit, float("inf"), ahead, width, w.locale)
            if letters(said) == letters(typed):
                return f"in {counted[2]} {unit}"
    # Translators: typed before a time of day, to say when a tournament starts.
    days = {"today": w.say("today"), "tomorrow": w.say("tomorrow")}
    for english, own in days.items():
        typed = re.sub(re.escape(own), f" {english} ", typed, flags=re.IGNORECASE)
    return _O_CLOCK.sub(lambda time: f" {time[1]}:{time[2] or '':0>2} ", typed)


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
