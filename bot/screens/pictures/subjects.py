"""What can be drawn. Each import waits for its call, so only the painter loads Pillow."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from bot.engine.cards import Cards, Rank
from bot.screens.pictures.names import Pictured

LESSONS = ("following", "naming")


@dataclass(frozen=True, slots=True)
class Placed:
    place: int
    name: str
    score: str
    computer: str | None = None  # Whose face to draw.


@dataclass(frozen=True, slots=True)
class Totals:
    """A chart with a line for each seat, labelled with its name and last total.

    `rows[deal][seat]` is the running total after that deal. A latecomer is missing from the
    earlier rows, and their line starts where they joined.
    """

    names: Sequence[str]
    rows: Sequence[Sequence[int]]
    target: int | None  # Drawn as a dashed line.
    x_label: str

    def __post_init__(self) -> None:
        if not self.names or max(map(len, self.rows), default=0) != len(self.names):
            raise ValueError("A chart of totals needs a name and a total for every seat.")


@dataclass(frozen=True, slots=True)
class Tile:
    cards: Cards  # Up to four, shown as a fan.
    caption: str


def podium(title: str, wild: Rank, placed: Sequence[Placed], chart: Totals | None) -> bytes:
    from bot.screens.pictures import podium

    return podium.podium(title, wild, placed, chart)


def rating_chart(ratings: Sequence[float], x_label: str) -> bytes:
    from bot.screens.pictures import charts

    return charts.rating_chart(ratings, x_label)


def which_card_does_what(tiles: Sequence[Tile]) -> bytes:
    from bot.screens.pictures import roles

    return roles.which_card_does_what(tiles)


def lesson(name: str) -> bytes:
    from bot.screens.pictures import art

    return art.following() if name == "following" else art.naming()


@cache
def emoji(thing: Pictured) -> bytes:
    from bot.screens.pictures import art

    return art.emoji(thing)
