"""Draws the charts with Matplotlib. Lengths are in points, about a pixel each on a phone."""

from collections.abc import Sequence
from io import BytesIO
from itertools import cycle
from math import ceil

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from PIL import Image

from bot.screens.pictures.charts import Totals
from bot.screens.pictures.fonts import FONT
from bot.screens.pictures.labels import drawable, seat_labels, width

# A chart brings its own background, so it looks the same on every theme.
_PANEL = "#1e1f24"
_GRID = "#3a3c44"
_MUTED = "#b5bac1"
_BRIGHT = "#f2f3f5"
_COLOURS = ("#6cb8ff", "#ffb04a", "#5fdc9a", "#ff8194", "#c7a4ff", "#f5ec7a", "#62e0e6", "#e3c2a8")
_MARKERS = "os^DvPX*"

_WIDTH = 324
_DPI = 200
_TOP, _BOTTOM, _MARGIN = 14, 42, 10
_ROW = 16
_LEADER = 22
_NAME_ROOM = 78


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
    axes = _axes(1, len(rows), values, chart.x_label, height, name_x + max(map(width, labels)))
    if target is not None:
        _mark_target(axes, target, height)

    low, high = axes.get_ylim()
    levels = [(last - low) / (high - low) * height for last in lasts]
    spread = _spread(levels, height)
    gap = ceil(len(rows) / 8)
    for seat, (line, marker) in enumerate(zip(lines, cycle(_MARKERS))):
        # Past eight seats the markers come round again, hollow and in other colours.
        lap = seat // len(_MARKERS)
        colour = _COLOURS[(seat + 3 * lap) % len(_COLOURS)]
        (drawn,) = axes.plot(
            list(line),
            list(line.values()),
            color=colour,
            linewidth=2 if len(names) <= 6 else 1.3,
            marker=marker,
            markersize=8.5 if marker == "*" else 6,
            markerfacecolor=_PANEL if lap else colour,
            markevery=[*range(seat % gap, len(line) - 1, gap), len(line) - 1],
            clip_on=False,
        )
        end = (len(rows) + _x_per_point(axes) * _LEADER, low + spread[seat] / height * (high - low))
        leader = ([max(line), end[0]], [lasts[seat], end[1]])
        axes.plot(*leader, color=colour, linewidth=0.8, linestyle=":", clip_on=False)
        (key,) = axes.plot(*end)
        key.update_from(drawn)
        _write(axes, str(lasts[seat]), end, (name_x - _LEADER - 6, 0), _BRIGHT, align="right")
        _write(axes, labels[seat], end, (name_x - _LEADER, 0), colour)
    return _image(axes)


def rating(ratings: Sequence[float], x_label: str) -> bytes:
    """Draw `charts.rating_chart`."""
    count, latest, colour = len(ratings) - 1, str(round(ratings[-1])), _COLOURS[0]
    axes = _axes(0, count, ratings, x_label, 110, 8 + width(latest))
    matches = range(count + 1)
    axes.fill_between(matches, ratings, axes.get_ylim()[0], color=colour, alpha=0.14, linewidth=0)
    marker = "o" if count <= 25 else ""
    axes.plot(matches, ratings, color=colour, linewidth=2, marker=marker, ms=4, clip_on=False)
    axes.plot(count, ratings[-1], color=_BRIGHT, marker="o", markersize=7, clip_on=False)
    _write(axes, latest, (count, ratings[-1]), (8, 0), _BRIGHT)
    file = BytesIO()
    _image(axes).save(file, "PNG")
    return file.getvalue()


def _axes(
    first: int, last: int, values: Sequence[float], x_label: str, height: float, right: float
) -> Axes:
    """Return axes `height` tall for x from `first` to `last`, with `right` points beside them."""
    pad = max(2, (max(values) - min(values)) * 0.06)
    low, high = min(values) - pad, max(values) + pad
    y_ticks = _whole_ticks(low, high)
    left = _MARGIN + 6 + max(width(str(tick)) for tick in [*y_ticks, round(max(values))])
    tall = _TOP + height + _BOTTOM
    wide = _WIDTH - left - right - _MARGIN
    figure = Figure((_WIDTH / 72, tall / 72), _DPI, facecolor=_PANEL)
    axes = figure.add_axes((left / _WIDTH, _BOTTOM / tall, wide / _WIDTH, height / tall))
    x_ticks = _whole_ticks(first, last)
    axes.set_xticks(x_ticks, map(str, x_ticks), fontproperties=FONT)
    axes.set_yticks(y_ticks, map(str, y_ticks), fontproperties=FONT)
    axes.set_xlim((first, last) if last > first else (first - 1, last + 1))
    axes.set_ylim(low, high)
    axes.set_xlabel(drawable(x_label), color=_MUTED, fontproperties=FONT, parse_math=False)
    axes.set_frame_on(False)
    axes.set_axisbelow(True)
    axes.tick_params(length=0, pad=6, labelcolor=_MUTED)
    axes.grid(axis="y", color=_GRID, linewidth=0.8)
    return axes


def _mark_target(axes: Axes, target: int, height: float) -> None:
    """Rule a dashed line, whose number displaces any tick it would overlap."""
    low, high = axes.get_ylim()
    row = (high - low) * _ROW / height
    ticks = [round(tick) for tick in axes.get_yticks() if abs(tick - target) >= row]
    axes.set_yticks(ticks, map(str, ticks), fontproperties=FONT)
    axes.axhline(target, color=_BRIGHT, linewidth=1, linestyle=(0, (4, 3)))
    _write(axes, str(target), (1, target), (-6, 0), _BRIGHT, align="right")


def _whole_ticks(low: float, high: float) -> list[int]:
    locator = MaxNLocator(6, integer=True, steps=[1, 2, 5, 10])
    ticks = {round(tick) for tick in locator.tick_values(low, high)}
    return sorted(tick for tick in ticks if low <= tick <= high)


def _x_per_point(axes: Axes) -> float:
    first, last = axes.get_xlim()
    return (last - first) / (axes.get_position().width * _WIDTH)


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


def _write(
    axes: Axes,
    text: str,
    point: tuple[float, float],
    offset: tuple[float, float],
    colour: str,
    *,
    align: str = "left",
) -> None:
    axes.annotate(
        text,
        point,
        (offset[0], offset[1] - 4.3),  # Centres capitals and digits on the point.
        textcoords="offset points",
        annotation_clip=False,
        color=colour,
        fontproperties=FONT,
        horizontalalignment=align,
        parse_math=False,
    )


def _image(axes: Axes) -> Image.Image:
    figure = axes.figure
    assert isinstance(figure, Figure)
    pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    return Image.frombuffer("RGBA", size, pixels, "raw", "RGBA", 0, 1)
