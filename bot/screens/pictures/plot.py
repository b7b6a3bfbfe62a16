"""Axes to draw lines on. Lengths are in points, about a pixel each on a phone, and y goes up."""

from collections.abc import Sequence
from itertools import count
from math import ceil, dist, floor

from PIL import Image, ImageColor, ImageDraw

from bot.screens.pictures import fonts
from bot.screens.pictures.labels import PIXELS_PER_POINT, drawable, width
from bot.screens.pictures.letters import TYPE_SIZE
from bot.screens.pictures.shapes import Outline, Point

# A chart brings its own background, so it looks the same on every theme.
_PANEL = "#1e1f24"
_GRID = "#3a3c44"
_MUTED = "#b5bac1"
BRIGHT = "#f2f3f5"

_WIDTH = 324
_TOP, BOTTOM, _MARGIN = 14, 42, 10
ROW = 16
_DASHED, DOTTED = (4, 3), (0.8, 1.3)  # The length of a dash, and of the gap after it.
_MOST_GAPS = 6  # Between the ticks of an axis.
_FINE = 2
_SCALE = PIXELS_PER_POINT * _FINE
_TO_MIDDLE = {"left": 0.5, "center": 0, "right": -0.5}  # As a share of the words' width.


class Plot:
    """A plot `height` tall for x from `first` to `last`, with `right` points beside it.

    Lines are drawn `_FINE` times larger and then reduced, for smooth edges. Words go on last.
    """

    def __init__(
        self, first: int, last: int, values: Sequence[float], height: float, right: float
    ) -> None:
        pad = max(2, (max(values) - min(values)) * 0.06)
        self._low, self._high, self._height = min(values) - pad, max(values) + pad, height
        self._first, self._last = (first, last) if last > first else (first - 1, last + 1)
        self._x_ticks, self._y_ticks = (
            _whole_ticks(first, last),
            _whole_ticks(self._low, self._high),
        )
        widest = max(width(str(tick)) for tick in [*self._y_ticks, round(max(values))])
        self._left, self._right = _MARGIN + 6 + widest, _WIDTH - right - _MARGIN
        size = [round(it * PIXELS_PER_POINT) * _FINE for it in (_WIDTH, _TOP + height + BOTTOM)]
        self._canvas = Image.new("RGB", (size[0], size[1]), _PANEL)
        self._pen = ImageDraw.Draw(self._canvas, "RGBA")
        self._words: list[tuple[str, float, float, str]] = []  # With their middle and colour.

    def x(self, value: float) -> float:
        share = (value - self._first) / (self._last - self._first)
        return self._left + share * (self._right - self._left)

    def y(self, value: float) -> float:
        return BOTTOM + (value - self._low) / (self._high - self._low) * self._height

    def label_axes(self, x_label: str, target: int | None = None) -> None:
        """A target gets a dashed line, and its number displaces any tick that it would overlap."""
        for tick in self._x_ticks:
            self.write(str(tick), self.x(tick), BOTTOM - 11, _MUTED, "center")
        self.write(drawable(x_label), (self._left + self._right) / 2, BOTTOM - 27, _MUTED, "center")
        for tick in self._y_ticks:
            y = self.y(tick)
            if target is None or abs(y - self.y(target)) >= ROW:
                self.line([(self._left, y), (self._right, y)], _GRID, 0.8)
                self.write(str(tick), self._left - 6, y, _MUTED, "right")
        if target is not None:
            y = self.y(target)
            self.dashes((self._left, y), (self._right, y), BRIGHT, 1, _DASHED)
            self.write(str(target), self._left - 6, y, BRIGHT, "right")

    def line(self, points: Sequence[Point], colour: str, thickness: float) -> None:
        self._pen.line(self._pixels(points), colour, round(thickness * _SCALE), joint="curve")

    def dashes(
        self, start: Point, end: Point, colour: str, thickness: float, pattern: Point
    ) -> None:
        (x0, y0), (x1, y1), length = start, end, dist(start, end)
        for number in range(ceil(length / sum(pattern))):
            gone = number * sum(pattern)
            shares = gone / length, min((gone + pattern[0]) / length, 1)
            self.line(
                [(x0 + (x1 - x0) * it, y0 + (y1 - y0) * it) for it in shares], colour, thickness
            )

    def dot(self, middle: Point, radius: float, colour: str) -> None:
        self._pen.circle(self._pixels([middle])[0], radius * _SCALE, colour)

    def mark(self, middle: Point, marker: Outline, colour: str, *, hollow: bool) -> None:
        corners = [(middle[0] + x, middle[1] + y) for x, y in marker]
        self._pen.polygon(self._pixels(corners), _PANEL if hollow else colour)
        self.line([*corners, *corners[:2]], colour, 1)

    def shade(self, corners: Sequence[Point], colour: str) -> None:
        self._pen.polygon(self._pixels(corners), (*ImageColor.getrgb(colour)[:3], 36))

    def write(self, text: str, x: float, y: float, colour: str, align: str = "left") -> None:
        self._words.append((text, x + width(text) * _TO_MIDDLE[align], y, colour))

    def image(self) -> Image.Image:
        image = self._canvas.reduce(_FINE)
        for text, x, y, colour in self._words:
            middle = x * PIXELS_PER_POINT, image.height - y * PIXELS_PER_POINT
            fonts.write(image, text, middle, TYPE_SIZE, colour)
        return image

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        return [(x * _SCALE, self._canvas.height - y * _SCALE) for x, y in points]


def _whole_ticks(low: float, high: float) -> list[int]:
    """Step by 1, 2, 5, 10, 20 and so on: the least that leaves room for the numbers."""
    steps = (digit * 10**zeros for zeros in count() for digit in (1, 2, 5))
    step = next(it for it in steps if high - low <= it * _MOST_GAPS)
    return [*range(ceil(low / step) * step, floor(high) + 1, step)]
