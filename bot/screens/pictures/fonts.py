"""The pictures' fonts: DejaVu Sans, and Noto Sans CJK for the characters that it lacks.

Both come with the packages, so the fonts that a machine has installed make no difference.
"""

from functools import cache, lru_cache
from itertools import groupby
from math import inf
from pathlib import Path

from matplotlib import get_data_path
from matplotlib.font_manager import get_font
from PIL import Image, ImageDraw, ImageFont

_PLAIN, _BOLD = (
    str(Path(get_data_path(), "fonts", "ttf", name))
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")
)
_CJK = str(Path(__file__).with_name("cjk.otf"))
_THICKENING = 1 / 48  # Of its size, to make the CJK font bold.


def can_draw(character: str) -> bool:
    return _has(_PLAIN, character) or _has(_CJK, character)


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
    by_font = groupby(text, lambda it: _CJK if not _has(first, it) and _has(_CJK, it) else first)
    return [(file, "".join(run)) for file, run in by_font]


@lru_cache(maxsize=4096)
def _has(file: str, character: str) -> bool:
    return bool(get_font(file).get_char_index(ord(character)))


@cache
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)
