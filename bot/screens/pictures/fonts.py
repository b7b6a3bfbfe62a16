"""The pictures' fonts: DejaVu Sans, and Noto Sans CJK for the characters that it lacks.

`make font` cuts both. Neither a machine's own fonts nor its text libraries make any difference.
"""

from functools import cache, lru_cache
from itertools import groupby
from math import inf
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.screens.pictures import letters

_FOLDER = Path(__file__).parent
_PLAIN, _BOLD, _CJK = "sans.ttf", "sans-bold.ttf", "cjk.otf"
_THICKENING = 1 / 48  # Of its size, to make the CJK font bold.


@lru_cache(maxsize=1024)
def _width(text: str, size: int, *, bold: bool = False) -> float:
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
    if (wanted := _width(text, size, bold=bold)) > widest:
        size = int(size * widest / wanted)
    ascent, descent = _font(_BOLD if bold else _PLAIN, size).getmetrics()
    x, baseline = middle[0] - _width(text, size, bold=bold) / 2, middle[1] + (ascent - descent) / 2
    for file, run in _runs(text, bold):
        font, stroke = _font(file, size), size * _THICKENING * (bold and file == _CJK)
        ImageDraw.Draw(image).text((x, baseline), run, ink, font, "ls", stroke_width=stroke)
        x += font.getlength(run)


def _runs(text: str, bold: bool) -> list[tuple[str, str]]:
    """Split text by the font that it needs."""
    by_font = groupby(text, lambda it: found.font if (found := letters.find(it)) else _CJK)
    return [(_BOLD if bold and it == _PLAIN else it, "".join(run)) for it, run in by_font]


@cache
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FOLDER / file, size, layout_engine=ImageFont.Layout.BASIC)
