"""Draws the picture that ends a match. Lengths are in pixels of the finished picture."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw, ImageOps

from bot.engine.cards import Card, Rank
from bot.screens.pictures import art, fonts, plots
from bot.screens.pictures.charts import Placed, Totals
from bot.screens.pictures.labels import drawable, shortened
from bot.screens.pictures.names import Face

_WIDTH, _HEIGHT = 900, 600  # As wide as a chart.
_FINE = 2
_FELT, _GLOW = "#0f3a31", "#26836c"
_INK, _CHALK = "#1e1f24", "#d5e8e1"
_CONFETTI = ("#ffd84d", "#ff8194", "#6cb8ff", "#5fdc9a", "#c7a4ff", "#ffffff")
_STEPS = {1: ("#ffcf40", 200), 2: ("#d5dae1", 160), 3: ("#e39a5b", 130)}  # Colour and height.
_COLUMN = 272
_NAME_ROOM = 84  # In the points of `labels`, whose type is a third as large.


def draw(title: str, wild: Rank, placed: Sequence[Placed], chart: Totals | None) -> bytes:
    """Draw `charts.podium`."""
    image = _felt().copy()
    _scatter_confetti(image, Random(title))
    _write(image, drawable(title), (_WIDTH / 2, 46), 34, _CHALK, widest=_WIDTH - 60)
    # The winner stands in the middle, with the runner-up on the left.
    for column, index in enumerate([1, 0, 2][: len(placed)] if len(placed) > 1 else [0]):
        middle = _WIDTH / 2 + (column - (len(placed) - 1) / 2) * _COLUMN
        _stand(image, placed[index], wild, middle)

    poster = image.reduce(_FINE)
    if chart:
        lines = plots.totals(chart)
        poster = poster.crop((0, 0, _WIDTH, _HEIGHT + lines.height))
        poster.paste(lines, (0, _HEIGHT))
    file = BytesIO()
    poster.save(file, "JPEG", quality=90, subsampling="4:4:4")
    return file.getvalue()


@cache
def _felt() -> Image.Image:
    glow = Image.radial_gradient("L").resize((_WIDTH * _FINE, _HEIGHT * _FINE))
    return ImageOps.colorize(glow, _GLOW, _FELT)


def _scatter_confetti(image: Image.Image, random: Random) -> None:
    pen = ImageDraw.Draw(image)
    for colour in _CONFETTI * 9:
        x, y = random.uniform(0, _WIDTH), random.uniform(84, 230)
        dot = (x * _FINE, y * _FINE, random.uniform(4, 9) * _FINE)
        pen.regular_polygon(dot, random.choice((3, 4)), random.uniform(0, 90), colour)


def _stand(image: Image.Image, who: Placed, wild: Rank, x: float) -> None:
    """Draw a step with its place and score, and on it a name and a face or an initial."""
    pen = ImageDraw.Draw(image)
    colour, height = _STEPS[min(who.place, 3)]
    top, half = _HEIGHT - height, _COLUMN / 2 - 6
    step = (x - half, top, x + half, _HEIGHT + 20)
    pen.rounded_rectangle([it * _FINE for it in step], 18 * _FINE, colour)
    _write(image, str(who.place), (x, top + height / 2 - 22), height * 2 // 5, _INK)
    _write(image, drawable(who.score), (x, _HEIGHT - 32), 32, _INK)
    name = shortened(drawable(who.name), _NAME_ROOM)
    _write(image, name, (x, top - 32), 36, "white")

    y = top - 130
    if who.place == 1:
        for suit, angle in zip("SHCD", (54, 20, -20, -54), strict=True):
            _lay_card(
                image, Card(wild + suit), (x - angle * 1.75, y - 104 + abs(angle) * 1.35), angle
            )
    pen.circle((x * _FINE, y * _FINE), 68 * _FINE, _INK, colour, 7 * _FINE)
    if who.computer:
        face = art.drawn(Face(who.computer)).resize((92 * _FINE, 92 * _FINE))
        image.paste(face, (int((x - 46) * _FINE), int((y - 50) * _FINE)), face)
    else:
        initial = next(filter(str.isalpha, name), "★").upper()
        _write(image, initial, (x, y), 76, colour)


@cache
def _turned(card: Card, angle: int) -> Image.Image:
    face = art.drawn(card).resize((112 * _FINE, 112 * _FINE))
    return face.rotate(angle, Image.Resampling.BILINEAR, expand=True)


def _lay_card(image: Image.Image, card: Card, middle: tuple[float, float], angle: int) -> None:
    face = _turned(card, angle)
    x, y = (int(it * _FINE - face.width / 2) for it in middle)
    image.paste(face, (x, y), face)


def _write(
    image: Image.Image,
    text: str,
    middle: tuple[float, float],
    size: int,
    ink: str,
    widest: int = _COLUMN - 20,
) -> None:
    at = (middle[0] * _FINE, middle[1] * _FINE)
    fonts.write(image, text, at, size * _FINE, ink, widest * _FINE, bold=True)
