"""The pictures' fonts: DejaVu Sans, and Noto Sans CJK for the characters that it lacks.

`make font` cuts both. Neither a machine's own fonts nor its text libraries make any difference.
"""

import json
from functools import cache, lru_cache
from itertools import groupby
from math import inf
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_FOLDER = Path(__file__).parent
_PLAIN, _BOLD, _CJK = "sans.ttf", "sans-bold.ttf", "cjk.otf"
_LETTERS: dict[str, str] = json.loads((_FOLDER / "letters.json").read_bytes())
_THICKENING = 1 / 48  # Of its size, to make the CJK font bold.


def can_draw(character: str) -> bool:
    return character in _LETTERS[_PLAIN] or character in _LETTERS[_CJK]


@lru_cache(maxsize=1024)
def width(text: str, size: int, *, bold: bool = False) -> float:
    return sum(_font(file, size).getlength(run) for file, run in _runs(text, bold))


def write(
    image: Image.Image,
    text: str,
    middle: tuple[float, float],
    size: int,
    ink: str,
    widest: float = inf,
    *,
    bold: bool = False,
) -> None:
    """Centre a line of text. One that is too wide is set smaller."""
    if (wanted := width(text, size, bold=bold)) > widest:
        size = int(size * widest / wanted)
    ascent, descent = _font(_BOLD if bold else _PLAIN, size).getmetrics()
    x, baseline = middle[0] - width(text, size, bold=bold) / 2, middle[1] + (ascent - descent) / 2
    for file, run in _runs(text, bold):
        font, stroke = _font(file, size), size * _THICKENING * (bold and file == _CJK)
        ImageDraw.Draw(image).text((x, baseline), run, ink, font, "ls", stroke_width=stroke)
        x += font.getlength(run)


def _runs(text: str, bold: bool) -> list[tuple[str, str]]:
    """Split text by the font that it needs."""
    first = _BOLD if bold else _PLAIN
    by_font = groupby(text, lambda it: first if it in _LETTERS[_PLAIN] else _CJK)
    return [(file, "".join(run)) for file, run in by_font]


@cache
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FOLDER / file, size, layout_engine=ImageFont.Layout.BASIC)
