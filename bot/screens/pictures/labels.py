"""Makes players' names fit a picture: drawable, short and distinct."""

import re
import unicodedata
from collections.abc import Iterable
from string import ascii_uppercase

from bot.screens.kit.lookalikes import looks
from bot.screens.pictures import letters

PIXELS_PER_POINT = 200 / 72
NAME_ROOM = 78  # In points, beside a chart. A podium has more.
MARKER = re.compile(r"^\[.\]")


def drawable(text: str) -> str:
    """Keep one line of what the fonts can draw, without controls or stacked accents."""
    kept = (
        character
        for character in " ".join(unicodedata.normalize("NFKC", text).split())
        if letters.find(character) and unicodedata.category(character)[0] not in "CM"
    )
    return " ".join("".join(kept).split())


def can_write(text: str) -> bool:
    """Say whether drawing it loses only ornaments, and leaves more than a namesake's "#2"."""
    needed = filter(str.isalnum, unicodedata.normalize("NFKC", text))
    return all(map(letters.find, needed)) and not re.fullmatch(r"(#\d+)?", drawable(text))


def width(text: str) -> float:
    """Return the width of drawable text, in points, without kerning."""
    return sum(it.width for it in map(letters.find, text) if it) / PIXELS_PER_POINT


def shortened(text: str, room: float) -> str:
    label = text
    while text and width(label) > room:
        text = text[:-1].rstrip()
        label = f"{text}…"
    return label


def markers(names: Iterable[str]) -> dict[str, str]:
    """Give "[A]", "[B]" and so on to each name that cannot be drawn, or would be like another."""
    drawn = {name: looks(shortened(drawable(name), NAME_ROOM)) for name in names}
    unclear = [
        name
        for name in drawn
        if not can_write(name)
        or MARKER.match(drawable(name))  # It would pass for a marker.
        or any(drawn[name] & drawn[other] for other in drawn if other != name and can_write(other))
    ]
    return {name: f"[{letter}]" for name, letter in zip(unclear, ascii_uppercase, strict=False)}
