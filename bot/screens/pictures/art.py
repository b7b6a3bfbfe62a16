"""The emojis, and the wordless lessons of /help, drawn with Pillow.

Lengths are in pixels of the finished picture. Everything is drawn `_FINE` times larger and
then reduced, which smooths the edges.
"""

from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import assert_never

from PIL import Image, ImageDraw, ImageFont

from bot.engine.cards import Card, Rank, Suit
from bot.screens.pictures import faces
from bot.screens.pictures.names import Backs, Face, LastBack, NamedSuit, Pictured
from bot.screens.pictures.shapes import BELLS, CAP, PIPS, Point, Shape

Box = tuple[int, int, int, int]

INKS = {
    Suit.CLUBS: "#0b7a35",
    Suit.DIAMONDS: "#1560d4",
    Suit.HEARTS: "#d81b2c",
    Suit.SPADES: "#16181d",
}
_JOKER_INK = "#7229b8"
_GOLD = "#e89c00"
_PAPER = "#ffffff"
_EDGE = "#80848e"
_FELT = "#17453b"
_CHALK = "#d5e8e1"
_MARKER = "#ffe680"
_BACK = "#4752c4"
_LAST_BACK = "#f23f42"

_FINE = 3
_SIDE = 128
_FACE = (8, 1, 120, 127)
_TILE = (3, 3, 125, 125)
# Two digits need more room, and the tail of the Q must stay clear of the pip.
_WIDEST_RANKS = {Rank.TEN: 70, Rank.QUEEN: 43}
_LESSON = (800, 184)
_LESSON_TOP = 20


def emoji(thing: Pictured) -> bytes:
    """Return a picture 128 pixels square, with transparent margins."""
    return _png(drawn(thing))


def drawn(thing: Pictured) -> Image.Image:
    """Return an emoji's picture before it is reduced."""
    match thing:
        case Card():
            return _face(thing)
        case Suit():
            return _tile(thing)
        case NamedSuit(suit):
            card = _blank(_FACE, radius=14)
            ImageDraw.Draw(card).rounded_rectangle(_fine(16, 9, 112, 119), 8 * _FINE, INKS[suit])
            _fill(card, PIPS[suit], _PAPER, (25, 25), 78)
            return card
        case Backs(count):
            return _backs(count, _BACK)
        case LastBack():
            return _backs(1, _LAST_BACK)
        case Face(computer):
            return faces.face(computer, _FINE)
        case _:
            assert_never(thing)


def following() -> bytes:
    """Show that KH and 5C can be played on 5H, and 9S cannot."""
    felt = _felt()
    _lay_on_discards(felt, _face(Card("5H")), 48)
    _arrow(felt, 204)
    _lay(felt, _face(Card("KH"), mark_suit=True), 300, playable=True)
    _lay(felt, _face(Card("5C"), mark_rank=True), 464, playable=True)
    _lay(felt, _face(Card("9S")), 628, playable=False)
    return _png(felt)


def naming() -> bytes:
    """Show the 8 of spades naming diamonds, and the 4 of diamonds going on it."""
    felt = _felt()
    _lay_on_discards(felt, _face(Card("8S")), 88)
    # The tile is a speech bubble: the suit is said, not played.
    _lay(felt, _tile(Suit.DIAMONDS), 272)
    ImageDraw.Draw(felt).polygon(_fine(280, 64, 232, 84, 280, 104), _PAPER)
    _arrow(felt, 456)
    _lay(felt, _face(Card("4D"), mark_suit=True), 588, playable=True)
    return _png(felt)


def _face(card: Card, *, mark_rank: bool = False, mark_suit: bool = False) -> Image.Image:
    """Rank and pip take opposite corners, where both can be larger than if stacked."""
    face = _blank(_FACE, radius=14)
    pen = ImageDraw.Draw(face)
    if card.rank is None or card.suit is None:
        _fill(face, CAP, _JOKER_INK, (20, 8), 88)
        _fill(face, BELLS, _GOLD, (20, 8), 88)
        _write(face, "JOKER", _JOKER_INK, (19, 100), size=24, widest=90)
        return face
    if mark_rank:
        pen.rounded_rectangle(_fine(13, 6, 63, 66), 10 * _FINE, _MARKER)
    if mark_suit:
        pen.rounded_rectangle(_fine(53, 62, 116, 123), 10 * _FINE, _MARKER)
    widest = _WIDEST_RANKS.get(card.rank, 46)
    _write(face, card.rank, INKS[card.suit], (18, 11), size=66, widest=widest)
    _fill(face, PIPS[card.suit], INKS[card.suit], (57, 65), 55)
    return face


def _tile(suit: Suit) -> Image.Image:
    tile = _blank(_TILE, radius=26)
    _fill(tile, PIPS[suit], INKS[suit], (16, 15), 96)
    return tile


def _backs(count: int, ink: str) -> Image.Image:
    """Overlap the cards from the left, so that several of these emojis make one row."""
    image = Image.new("RGBA", (_SIDE * _FINE, _SIDE * _FINE))
    pen = ImageDraw.Draw(image)
    for left in range(0, 29 * count, 29):
        pen.rounded_rectangle(_fine(left, 10, left + 69, 118), 10 * _FINE, _PAPER, _EDGE, 2 * _FINE)
        pen.rounded_rectangle(_fine(left + 7, 17, left + 62, 111), 5 * _FINE, ink)
    return image


def _blank(box: Box, radius: int) -> Image.Image:
    """White paper, with an edge that shows it against the light theme."""
    image = Image.new("RGBA", (_SIDE * _FINE, _SIDE * _FINE))
    ImageDraw.Draw(image).rounded_rectangle(_fine(*box), radius * _FINE, _PAPER, _EDGE, 3 * _FINE)
    return image


def _fill(image: Image.Image, shape: Shape, ink: str, corner: Point, side: int) -> None:
    left, top = corner
    pen = ImageDraw.Draw(image)
    for outline in shape:
        points = [(left + x * side / 100, top + y * side / 100) for x, y in outline]
        pen.polygon([(x * _FINE, y * _FINE) for x, y in points], ink)


def _write(
    image: Image.Image, text: str, ink: str, corner: tuple[int, int], *, size: int, widest: int
) -> None:
    """Start the ink exactly at `corner`. Wide text is narrowed, so that it keeps its height."""
    font = _font(size)
    _, _, right, bottom = font.getbbox(text)
    mask = Image.new("L", (int(right) + size, int(bottom)))
    ImageDraw.Draw(mask).text((size // 2, 0), text, 255, font)
    mask = mask.crop(mask.getbbox())
    mask = mask.resize((min(mask.width, widest * _FINE), mask.height))
    image.paste(ink, (corner[0] * _FINE, corner[1] * _FINE), mask)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    data = files("bot.screens.pictures").joinpath("ranks.ttf").read_bytes()
    return ImageFont.truetype(BytesIO(data), size * _FINE, layout_engine=ImageFont.Layout.BASIC)


def _felt() -> Image.Image:
    """A lesson brings its own background, so it looks the same on every theme."""
    width, height = _LESSON
    felt = Image.new("RGBA", (width * _FINE, height * _FINE))
    ImageDraw.Draw(felt).rounded_rectangle((0, 0, *felt.size), 20 * _FINE, _FELT)
    return felt


def _lay(felt: Image.Image, face: Image.Image, left: int, *, playable: bool | None = None) -> None:
    felt.alpha_composite(face, (left * _FINE, _LESSON_TOP * _FINE))
    if playable is not None:
        _verdict(felt, left + 20, _LESSON_TOP + 124, playable=playable)


def _lay_on_discards(felt: Image.Image, face: Image.Image, left: int) -> None:
    for angle in (14, -8):
        under = _blank(_FACE, radius=14).rotate(angle, expand=True)
        overhang = (under.width - face.width) // 2
        felt.alpha_composite(under, (left * _FINE - overhang, _LESSON_TOP * _FINE - overhang))
    _lay(felt, face, left)


def _verdict(felt: Image.Image, x: int, y: int, *, playable: bool) -> None:
    """A dark tick on a light disc, or a light cross on a dark one: they differ without colour."""
    disc, ink = ("#7df0a5", "#0c2b24") if playable else ("#d81b2c", _PAPER)
    ImageDraw.Draw(felt).ellipse(_fine(x - 30, y - 30, x + 30, y + 30), disc, _FELT, 4 * _FINE)
    tick = [(-13, 1, -4, 10), (-4, 10, 13, -9)]
    cross = [(-10, -10, 10, 10), (-10, 10, 10, -10)]
    for x0, y0, x1, y1 in tick if playable else cross:
        _stroke(felt, (x + x0, y + y0, x + x1, y + y1), ink)


def _arrow(felt: Image.Image, left: int) -> None:
    tip, y = left + 68, _LESSON_TOP + _SIDE // 2
    for start in ((left, y), (tip - 22, y - 22), (tip - 22, y + 22)):
        _stroke(felt, (*start, tip, y), _CHALK)


def _stroke(image: Image.Image, ends: Box, ink: str) -> None:
    pen = ImageDraw.Draw(image)
    pen.line(_fine(*ends), ink, 8 * _FINE)
    for x, y in (ends[:2], ends[2:]):
        pen.circle(_fine(x, y), 4 * _FINE - 1, ink)


def _fine(*lengths: int) -> list[int]:
    return [length * _FINE for length in lengths]


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.reduce(_FINE).save(file, "PNG")
    return file.getvalue()
