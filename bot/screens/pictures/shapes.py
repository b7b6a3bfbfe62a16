"""Outlines: the four suits and the joker's cap, in a square of side 100, and a chart's markers."""

from itertools import cycle
from math import cos, sin, tau

from bot.engine.cards import Suit

Point = tuple[float, float]
Outline = list[Point]
Shape = list[Outline]

_STEPS = 48


def _mirrored(start: Point, *curves: tuple[Point, Point, Point]) -> Outline:
    """Trace the right half of an outline along cubic Bézier curves, and reflect it."""
    half = [start]
    for (x1, y1), (x2, y2), (x3, y3) in curves:
        x0, y0 = half[-1]
        for step in range(1, _STEPS + 1):
            t = step / _STEPS
            a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
            half.append((a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3))
    return half + [(100 - x, y) for x, y in reversed(half)]


def _disc(x: float, y: float, radius: float) -> Outline:
    angles = (tau * step / _STEPS for step in range(_STEPS))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


_STEM = _mirrored((53, 40), ((53, 78), (56, 92), (69, 100)))

# The club's leaves stand well apart and the spade's point is long, so that the two differ
# at a dozen pixels and without colour.
PIPS: dict[Suit, Shape] = {
    Suit.CLUBS: [
        _disc(50, 22, 22),
        _disc(22, 61, 22),
        _disc(78, 61, 22),
        _mirrored((61, 38), ((54, 49), (56, 54), (66, 48)), ((66, 60), (62, 66), (50, 64))),
        _STEM,
    ],
    Suit.DIAMONDS: [
        _mirrored((50, 0), ((62, 18), (76, 35), (92, 50)), ((76, 65), (62, 82), (50, 100)))
    ],
    Suit.HEARTS: [
        _mirrored(
            (50, 24),
            ((54, 11), (63, 4), (74, 4)),
            ((89, 4), (99, 16), (99, 32)),
            ((99, 57), (68, 73), (50, 99)),
        )
    ],
    Suit.SPADES: [
        _mirrored(
            (50, 0),
            ((65, 23), (95, 37), (95, 60)),
            ((95, 74), (85, 82), (74, 82)),
            ((63, 82), (55, 76), (50, 66)),
        ),
        _STEM,
    ],
}

CAP: Shape = [
    _mirrored(
        (50, 14),
        ((57, 25), (62, 37), (63, 50)),
        ((72, 32), (92, 32), (94, 58)),
        ((82, 51), (76, 64), (75, 84)),
    ),
    [(24, 88), (76, 88), (76, 98), (24, 98)],
]
BELLS: Shape = [_disc(50, 10, 7.5), _disc(7.5, 63, 7.5), _disc(92.5, 63, 7.5)]


def _around(corners: int, turn: float, *radii: float) -> Outline:
    """Space corners evenly round the origin from `turn`, at each of the radii in turn."""
    angles = (tau * (turn + corner / corners) for corner in range(corners))
    return [(r * sin(angle), r * cos(angle)) for angle, r in zip(angles, cycle(radii))]


MARKERS = (  # Round the origin, in points.
    _around(16, 0, 3),
    _around(4, 1 / 8, 4.2),
    _around(3, 0, 4),
    _around(4, 0, 4.2),
    _around(3, 1 / 2, 4),
    _around(8, 0, 4.2, 1.3),
    _around(8, 1 / 8, 4.4, 1.3),
    _around(10, 0, 4.3, 1.7),
)
