"""A match's podium, and charts of its totals and of a player's rating.

Matplotlib is imported on the first call, so a process that only hands these functions to a
pool never loads it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.cards import Rank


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


def podium(title: str, wild: Rank, placed: Sequence[Placed], chart: Totals | None) -> bytes:
    """Draw up to three players on their steps, the winner with four wilds, and any chart below.

    It is a JPEG, which takes a tenth of the time to write that a PNG would.
    """
    from bot.screens.pictures.podium import draw

    return draw(title, wild, placed, chart)


def rating_chart(ratings: Sequence[float], x_label: str) -> bytes:
    """Draw the starting rating at 0 and that after each match, with the latest written out."""
    if len(ratings) < 2:
        raise ValueError("A chart of ratings needs the start and at least one rating.")
    from bot.screens.pictures import plots

    return plots.rating(ratings, x_label)
