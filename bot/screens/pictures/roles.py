"""The picture of which card does what."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw

from bot.screens.pictures import art, fonts
from bot.screens.pictures.subjects import Tile

_WIDTH, _TILE_HEIGHT, _MARGIN = 800, 196, 16
_COLUMNS = 4
_CARD, _TEXT = 128, 38
_FAN_STEP = 14


def which_card_does_what(tiles: Sequence[Tile]) -> bytes:
    rows = ceil(len(tiles) / _COLUMNS)
    columns = ceil(len(tiles) / rows)
    felt = Image.new("RGBA", (_WIDTH, rows * _TILE_HEIGHT + _MARGIN))
    pen = ImageDraw.Draw(felt)
    pen.rounded_rectangle((0, 0, *felt.size), 20, "#17453b")
    room = (_WIDTH - 2 * _MARGIN) // columns
    for number, tile in enumerate(tiles):
        row, column = divmod(number, columns)
        in_row = min(columns, len(tiles) - row * columns)
        middle = _WIDTH // 2 + round((column - (in_row - 1) / 2) * room)
        top = _MARGIN + row * _TILE_HEIGHT
        # Two cards lie further apart than four, so that both suits can be read.
        step = 52 if len(tile.cards) == 2 else _FAN_STEP
        left = middle - (_CARD + step * (len(tile.cards) - 1)) // 2
        for place, card in reversed([*enumerate(tile.cards)]):
            face = art.drawn(card).resize((_CARD, _CARD), Image.Resampling.BOX)
            felt.alpha_composite(face, (left + place * step, top))
        fonts.write(felt, tile.caption, (middle, top + _CARD + 28), _TEXT, "white", room - 12)
    file = BytesIO()
    felt.save(file, "PNG")
    return file.getvalue()
