"""The computers' faces: robots that differ in colour, head, eyes and mouth."""

from PIL import Image, ImageDraw

from bot.computer.names import COMPUTER_NAMES

_COLOURS = (
    "#ff8a4c", "#ffd84d", "#4fd08a", "#ff8fb8", "#6cb8ff", "#c7a4ff", "#5fe0dc", "#b9e05a",
)  # fmt: skip
_INK = "#16181d"
_SIDE = 128


def face(name: str, scale: int) -> Image.Image:
    """Draw a computer's face, `scale` times 128 pixels square."""
    number = COMPUTER_NAMES.index(name)
    lap, place = divmod(number, len(_COLOURS))
    colour = _COLOURS[place]
    image = Image.new("RGBA", (_SIDE * scale, _SIDE * scale))
    pen = ImageDraw.Draw(image)

    def block(box: tuple[int, int, int, int], radius: int, fill: str, edge: int = 0) -> None:
        pen.rounded_rectangle([it * scale for it in box], radius * scale, fill, _INK, edge * scale)

    for x in (40, 88) if lap else (64,):
        block((x - 4, 12, x + 4, 34), 0, "#80848e")
        block((x - 10, 1, x + 10, 21), 10, colour, 3)
    block((1, 60, 127, 94), 8, "#80848e")
    block((11, 28, 117, 126), (18, 44)[number % 2], colour, 5)
    eyes = number // 2 % 4
    if eyes == 1:
        block((24, 50, 104, 82), 14, _INK)
    for x in (44, 84):
        if eyes == 0:
            block((x - 16, 49, x + 16, 81), 16, "white", 3)
            block((x - 7, 59, x + 9, 75), 8, _INK)
        elif eyes == 1:
            block((x - 10, 60, x + 10, 72), 5, "white")
        elif eyes == 2:
            block((x - 14, 60, x + 14, 72), 3, _INK)
        else:
            block((x - 8, 50, x + 8, 80), 8, _INK)
    if number % 3 == 1:
        block((44, 95, 84, 105), 4, _INK)
    else:
        grin = (38, 72, 90, 113) if number % 3 == 0 else (50, 80, 78, 109)
        pen.chord([it * scale for it in grin], 0, 180, _INK)
    return image
