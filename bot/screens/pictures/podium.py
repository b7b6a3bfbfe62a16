"""Draws the picture that ends a match. Lengths are in pixels of the finished picture."""

from collections.abc import Sequence
from functools import lru_cache, partial
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw, ImageOps

from bot.engine.cards import Card, Rank
from bot.screens.pictures import art, fonts
from bot.screens.pictures.charts import totals_chart
from bot.screens.pictures.labels import MARKER, can_write, drawable, shortened
from bot.screens.pictures.names import Face
from bot.screens.pictures.subjects import Placed, Totals

_WIDTH, _HEIGHT = 900, 600  # As wide as a chart.
_FINE = 2
_FELT, _GLOW = "#0f3a31", "#26836c"
_INK, _CHALK = "#1e1f24", "#d5e8e1"
_CONFETTI = ("#ffd84d", "#ff8194", "#6cb8ff", "#5fdc9a", "#c7a4ff", "#ffffff")
_STEPS = {1: ("#ffcf40", 200), 2: ("#d5dae1", 160), 3: ("#e39a5b", 130)}  # Colour and height.
_COLUMN = 272
_FACE_ABOVE = 130  # From the top of a step to the middle of its face.
_NAME_ROOM = 84  # In the points of `labels`, whose type is a third as large.

_write = partial(fonts.write, widest=_COLUMN - 20, bold=True)


def podium(title: str, wild: Rank, placed: Sequence[Placed], chart: Totals | None) -> bytes:
    """Draw up to three players on their steps, the winner with four wilds, and any chart below.

    It is a JPEG, which takes a tenth of the time to write that a PNG would.
    """
    # The winner stands in the middle, with the runner-up on the left.
    order = [placed[index] for index in ([1, 0, 2][: len(placed)] if len(placed) > 1 else [0])]
    lines = totals_chart(chart) if chart else None
    stage = _stage(wild, tuple(who.place for who in order))
    poster = stage.crop((0, 0, _WIDTH, _HEIGHT + (lines.height if lines else 0)))
    title = " · ".join(filter(can_write, title.split(" · ")))  # The text has the whole of it.
    _write(poster, drawable(title), (_WIDTH / 2, 46), 34, _CHALK, widest=_WIDTH - 60)
    for who, x in zip(order, _columns(len(order)), strict=True):
        _name(poster, who, x)
    if lines:
        poster.paste(lines, (0, _HEIGHT))
    file = BytesIO()
    poster.save(file, "JPEG", quality=90, subsampling="4:4:4")
    return file.getvalue()


def _columns(count: int) -> list[float]:
    return [_WIDTH / 2 + (column - (count - 1) / 2) * _COLUMN for column in range(count)]


@lru_cache(maxsize=2)  # Each takes 2 MB, and most of a picture's time to draw.
def _stage(wild: Rank, places: tuple[int, ...]) -> Image.Image:
    """Draw all but the words and faces. It is drawn larger and then reduced, for smooth edges."""
    glow = ImageOps.colorize(Image.radial_gradient("L"), _GLOW, _FELT)
    image = glow.resize((_WIDTH * _FINE, _HEIGHT * _FINE), Image.Resampling.BILINEAR)
    _scatter_confetti(image, Random(wild.value))
    for place, x in zip(places, _columns(len(places)), strict=True):
        _step(image, place, wild, x)
    return image.reduce(_FINE)


def _scatter_confetti(image: Image.Image, random: Random) -> None:
    pen = ImageDraw.Draw(image)
    for colour in _CONFETTI * 9:
        x, y = random.uniform(0, _WIDTH), random.uniform(84, 230)
        dot = (x * _FINE, y * _FINE, random.uniform(4, 9) * _FINE)
        pen.regular_polygon(dot, random.choice((3, 4)), random.uniform(0, 90), colour)


def _step(image: Image.Image, place: int, wild: Rank, x: float) -> None:
    """Draw a step, and above it a ring for a face. The winner's has four wilds behind it."""
    pen = ImageDraw.Draw(image)
    colour, height = _STEPS[min(place, 3)]
    top, half = _HEIGHT - height, _COLUMN / 2 - 6
    step = (x - half, top, x + half, _HEIGHT + 20)
    pen.rounded_rectangle([it * _FINE for it in step], 18 * _FINE, colour)
    y = top - _FACE_ABOVE
    if place == 1:
        for suit, angle in zip("SHCD", (54, 20, -20, -54), strict=True):
            middle = (x - angle * 1.75, y - 104 + abs(angle) * 1.35)
            _lay_card(image, Card(wild + suit), middle, angle)
    pen.circle((x * _FINE, y * _FINE), 68 * _FINE, _INK, colour, 7 * _FINE)


def _lay_card(image: Image.Image, card: Card, middle: tuple[float, float], angle: int) -> None:
    face = art.drawn(card).resize((112 * _FINE, 112 * _FINE))
    face = face.rotate(angle, Image.Resampling.BILINEAR, expand=True)
    x, y = (int(it * _FINE - face.width / 2) for it in middle)
    image.paste(face, (x, y), face)


def _name(poster: Image.Image, who: Placed, x: float) -> None:
    """Write a place and a score on its step, and above it a name and a face or an initial."""
    colour, height = _STEPS[min(who.place, 3)]
    top, name = _HEIGHT - height, shortened(drawable(who.name), _NAME_ROOM)
    _write(poster, str(who.place), (x, top + height / 2 - 22), height * 2 // 5, _INK)
    _write(poster, drawable(who.score), (x, _HEIGHT - 32), 32, _INK)
    _write(poster, name, (x, top - 32), 36, "white")
    if who.computer:
        face = _face(who.computer)
        poster.paste(face, (int(x - 46), top - _FACE_ABOVE - 50), face)
    else:
        unmarked = MARKER.sub("", name)
        initial = next(filter(str.isalpha, unmarked), "★").upper()
        _write(poster, initial, (x, top - _FACE_ABOVE), 76, colour)


@lru_cache
def _face(computer: str) -> Image.Image:
    return art.drawn(Face(computer)).resize((92, 92))
