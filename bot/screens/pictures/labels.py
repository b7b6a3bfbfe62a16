"""Makes players' names fit a chart: drawable, short and distinct."""

import unicodedata
from collections.abc import Sequence

from bot.screens.pictures import fonts

PIXELS_PER_POINT = 200 / 72
TYPE_SIZE = 33  # In pixels.
_MOST_CHARACTERS = 32


def drawable(text: str) -> str:
    """Keep one line of what the fonts can draw, without controls or stacked accents."""
    kept = (
        character
        for character in " ".join(unicodedata.normalize("NFKC", text).split())
        if fonts.can_draw(character) and unicodedata.category(character)[0] not in "CM"
    )
    return " ".join("".join(kept).split())


def width(text: str) -> float:
    """Return the width of drawable text, in points."""
    return fonts.width(text, TYPE_SIZE) / PIXELS_PER_POINT


def seat_labels(names: Sequence[str], room: float) -> list[str]:
    """Fit each name into `room` points.

    A name that this leaves empty, or like another, starts with its seat's number.
    """
    texts = [drawable(name)[:_MOST_CHARACTERS] for name in names]
    labels = [shortened(text, room) for text in texts]
    return [
        label if label and labels.count(label) == 1 else shortened(f"#{seat} {text}".strip(), room)
        for seat, (text, label) in enumerate(zip(texts, labels, strict=True), 1)
    ]


def shortened(text: str, room: float) -> str:
    label = text
    while text and width(label) > room:
        text = text[:-1].rstrip()
        label = f"{text}…"
    return label
