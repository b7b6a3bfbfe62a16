"""Charts of a match's totals and of a player's rating. Lengths are in the points of `plot`."""

from collections.abc import Sequence
from io import BytesIO
from itertools import cycle
from math import ceil

from PIL import Image

from bot.screens.pictures.labels import NAME_ROOM, drawable, shortened, width
from bot.screens.pictures.plot import BOTTOM, BRIGHT, DOTTED, ROW, Plot
from bot.screens.pictures.shapes import MARKERS
from bot.screens.pictures.subjects import Totals

_COLOURS = ("#6cb8ff", "#ffb04a", "#5fdc9a", "#ff8194", "#c7a4ff", "#f5ec7a", "#62e0e6", "#e3c2a8")
_LEADER = 22


def totals_chart(chart: Totals) -> Image.Image:
    names, rows, target = chart.names, chart.rows, chart.target
    lines = [
        {deal: row[seat] for deal, row in enumerate(rows, 1) if seat < len(row)}
        for seat in range(len(names))
    ]
    lasts = [line[max(line)] for line in lines]
    labels = [shortened(drawable(name), NAME_ROOM) for name in names]
    name_x = _LEADER + 14 + max(width(str(last)) for last in lasts)
    height = max(150, ROW * len(names))
    values = [0, target or 0, *(total for row in rows for total in row)]
    plot = Plot(1, len(rows), values, height, name_x + max(map(width, labels)))
    plot.label_axes(chart.x_label, target)

    spread = _spread([plot.y(last) - BOTTOM for last in lasts], height)
    gap, edge = ceil(len(rows) / 8), plot.x(len(rows))
    for seat, (line, marker) in enumerate(zip(lines, cycle(MARKERS))):
        # Past eight seats the markers come round again, hollow and in other colours.
        lap = seat // len(MARKERS)
        colour = _COLOURS[(seat + 3 * lap) % len(_COLOURS)]
        points = [(plot.x(deal), plot.y(total)) for deal, total in line.items()]
        y = BOTTOM + spread[seat]
        plot.line(points, colour, 2 if len(names) <= 6 else 1.3)
        plot.dashes(points[-1], (edge + _LEADER, y), colour, 0.8, DOTTED)
        for point in (*points[seat % gap : -1 : gap], points[-1], (edge + _LEADER, y)):
            plot.mark(point, marker, colour, hollow=lap > 0)
        plot.write(str(lasts[seat]), edge + name_x - 6, y, BRIGHT, "right")
        plot.write(labels[seat], edge + name_x, y, colour)
    return plot.image()


def rating_chart(ratings: Sequence[float], x_label: str) -> bytes:
    """Draw the starting rating at 0 and that after each match, with the latest written out."""
    if len(ratings) < 2:
        raise ValueError("A chart of ratings needs the start and at least one rating.")
    count, latest, colour = len(ratings) - 1, str(round(ratings[-1])), _COLOURS[0]
    plot = Plot(0, count, ratings, 110, 8 + width(latest))
    plot.label_axes(x_label)
    points = [(plot.x(match), plot.y(value)) for match, value in enumerate(ratings)]
    x, y = points[-1]
    plot.shade([(plot.x(0), BOTTOM), *points, (x, BOTTOM)], colour)
    plot.line(points, colour, 2)
    for point in points if count <= 25 else ():
        plot.dot(point, 2.5, colour)
    plot.dot((x, y), 4, BRIGHT)
    plot.write(latest, x + 8, y, BRIGHT)
    file = BytesIO()
    plot.image().save(file, "PNG")
    return file.getvalue()


def _spread(levels: Sequence[float], height: float) -> list[float]:
    """Move labels a row apart, keeping their order and staying between 0 and `height`."""
    placed = list(levels)
    order = sorted(range(len(levels)), key=lambda seat: (levels[seat], -seat))
    floor = 0.0
    for seat in order:
        placed[seat] = max(placed[seat], floor)
        floor = placed[seat] + ROW
    ceiling = height
    for seat in reversed(order):
        placed[seat] = min(placed[seat], ceiling)
        ceiling = placed[seat] - ROW
    return placed
