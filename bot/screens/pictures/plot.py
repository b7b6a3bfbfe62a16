"""Draws the charts with Matplotlib. Lengths are in points, about a pixel each on a phone."""

from collections.abc import Sequence
from io import BytesIO
from itertools import cycle
from math import ceil

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D
from PIL import Image

from bot.screens.pictures import fonts
from bot.screens.pictures.charts import Totals
from bot.screens.pictures.labels import PIXELS_PER_POINT, TYPE_SIZE, drawable, seat_labels, width

Point = tuple[float, float]

# A chart brings its own background, so it looks the same on every theme.
_PANEL = "#1e1f24"
_GRID = "#3a3c44"
_MUTED = "#b5bac1"
_BRIGHT = "#f2f3f5"
_COLOURS = ("#6cb8ff", "#ffb04a", "#5fdc9a", "#ff8194", "#c7a4ff", "#f5ec7a", "#62e0e6", "#e3c2a8")
_MARKERS = "os^DvPX*"

_WIDTH = 324
_DPI = 72 * PIXELS_PER_POINT
_POINTS = Affine2D().scale(PIXELS_PER_POINT)
_TOP, _BOTTOM, _MARGIN = 14, 42, 10
_ROW = 16
_LEADER = 22
_NAME_ROOM = 78
_TO_MIDDLE = {"left": 0.5, "center": 0, "right": -0.5}  # As a share of the words' width.


def totals(chart: Totals) -> Image.Image:
    names, rows, target = chart.names, chart.rows, chart.target
    lines = [
        {deal: row[seat] for deal, row in enumerate(rows, 1) if seat < len(row)}
        for seat in range(len(names))
    ]
    lasts = [line[max(line)] for line in lines]
    labels = seat_labels(names, _NAME_ROOM)
    name_x = _LEADER + 14 + max(width(str(last)) for last in lasts)
    height = max(150, _ROW * len(names))
    values = [0, target or 0, *(total for row in rows for total in row)]
    plot = _Plot(1, len(rows), values, height, name_x + max(map(width, labels)))
    plot.label_axes(chart.x_label, target)

    spread = _spread([plot.y(last) - _BOTTOM for last in lasts], height)
    gap, edge = ceil(len(rows) / 8), plot.x(len(rows))
    for seat, (line, marker) in enumerate(zip(lines, cycle(_MARKERS))):
        # Past eight seats the markers come round again, hollow and in other colours.
        lap = seat // len(_MARKERS)
        colour = _COLOURS[(seat + 3 * lap) % len(_COLOURS)]
        look = {
            "marker": marker,
            "markersize": 8.5 if marker == "*" else 6,
            "markerfacecolor": _PANEL if lap else colour,
        }
        points = [(plot.x(deal), plot.y(total)) for deal, total in line.items()]
        marked = [*range(seat % gap, len(line) - 1, gap), len(line) - 1]
        plot.line(points, colour, 2 if len(names) <= 6 else 1.3, markevery=marked, **look)
        y = _BOTTOM + spread[seat]
        leader = [points[-1], (edge + _LEADER, y)]
        plot.line(leader, colour, 0.8, linestyle=":", markevery=[1], **look)
        plot.write(str(lasts[seat]), edge + name_x - 6, y, _BRIGHT, "right")
        plot.write(labels[seat], edge + name_x, y, colour)
    return plot.image()


def rating(ratings: Sequence[float], x_label: str) -> bytes:
    """Draw `charts.rating_chart`."""
    count, latest, colour = len(ratings) - 1, str(round(ratings[-1])), _COLOURS[0]
    plot = _Plot(0, count, ratings, 110, 8 + width(latest))
    plot.label_axes(x_label)
    points = [(plot.x(match), plot.y(value)) for match, value in enumerate(ratings)]
    x, y = points[-1]
    plot.shade([(plot.x(0), _BOTTOM), *points, (x, _BOTTOM)], colour)
    plot.line(points, colour, 2, marker="o" if count <= 25 else "", markersize=4)
    plot.line([(x, y)], _BRIGHT, 0, marker="o", markersize=7)
    plot.write(latest, x + 8, y, _BRIGHT)
    file = BytesIO()
    plot.image().save(file, "PNG")
    return file.getvalue()


class _Plot:
    """A plot `height` tall for x from `first` to `last`, with `right` points beside it.

    It draws on a bare figure, and Pillow adds the words. Matplotlib's own axes and text would each
    double the time of a picture.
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
        self._figure = Figure((_WIDTH / 72, (_TOP + height + _BOTTOM) / 72), _DPI, facecolor=_PANEL)
        self._words: list[tuple[str, float, float, str]] = []  # With their middle and colour.

    def x(self, value: float) -> float:
        share = (value - self._first) / (self._last - self._first)
        return self._left + share * (self._right - self._left)

    def y(self, value: float) -> float:
        return _BOTTOM + (value - self._low) / (self._high - self._low) * self._height

    def label_axes(self, x_label: str, target: int | None = None) -> None:
        """A target gets a dashed line, and its number displaces any tick that it would overlap."""
        for tick in self._x_ticks:
            self.write(str(tick), self.x(tick), _BOTTOM - 11, _MUTED, "center")
        self.write(
            drawable(x_label), (self._left + self._right) / 2, _BOTTOM - 27, _MUTED, "center"
        )
        for tick in self._y_ticks:
            if target is None or abs(self.y(tick) - self.y(target)) >= _ROW:
                self._rule(tick, _MUTED, _GRID, 0.8)
        if target is not None:
            self._rule(target, _BRIGHT, _BRIGHT, 1, linestyle=(0, (4, 3)))

    def _rule(self, value: int, ink: str, colour: str, thickness: float, **look: object) -> None:
        y = self.y(value)
        self.line([(self._left, y), (self._right, y)], colour, thickness, **look)
        self.write(str(value), self._left - 6, y, ink, "right")

    def line(self, points: Sequence[Point], colour: str, thickness: float, **look: object) -> None:
        line = Line2D([x for x, _ in points], [y for _, y in points], color=colour)
        line.update(look | {"linewidth": thickness, "transform": _POINTS})
        self._figure.add_artist(line)

    def shade(self, corners: Sequence[Point], colour: str) -> None:
        area = Polygon(corners, color=colour, alpha=0.14, linewidth=0, transform=_POINTS)
        self._figure.add_artist(area)

    def write(self, text: str, x: float, y: float, colour: str, align: str = "left") -> None:
        self._words.append((text, x + width(text) * _TO_MIDDLE[align], y, colour))

    def image(self) -> Image.Image:
        pixels, size = FigureCanvasAgg(self._figure).print_to_buffer()  # type: ignore[no-untyped-call]
        image = Image.frombytes("RGBA", size, pixels)
        for text, x, y, colour in self._words:
            middle = x * PIXELS_PER_POINT, image.height - y * PIXELS_PER_POINT
            fonts.write(image, text, middle, TYPE_SIZE, colour)
        return image


def _whole_ticks(low: float, high: float) -> list[int]:
    locator = MaxNLocator(6, integer=True, steps=[1, 2, 5, 10])
    ticks = {round(tick) for tick in locator.tick_values(low, high)}
    return sorted(tick for tick in ticks if low <= tick <= high)


def _spread(levels: Sequence[float], height: float) -> list[float]:
    """Move labels a row apart, keeping their order and staying between 0 and `height`."""
    placed = list(levels)
    order = sorted(range(len(levels)), key=lambda seat: (levels[seat], -seat))
    floor = 0.0
    for seat in order:
        placed[seat] = max(placed[seat], floor)
        floor = placed[seat] + _ROW
    ceiling = height
    for seat in reversed(order):
        placed[seat] = min(placed[seat], ceiling)
        ceiling = placed[seat] - _ROW
    return placed
