"""Where a moderator takes people off a server's boards, and puts them back."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.daily.screens.board import daily_title
from bot.daily.screens.day import InDaily
from bot.scoring.boards import Board
from bot.scoring.daily import Span
from bot.scoring.results import Occupant
from bot.screens.kit.actions import Action
from bot.screens.kit.components import (
    MOST_OPTIONS,
    Component,
    Option,
    Screen,
    button,
    panel,
    row,
    select,
    text,
)
from bot.screens.kit.words import BRAND_COLOUR, Words
from bot.screens.scores.leaderboard import AnyBoard, OnBoard, title


class Moderates(Action):
    """Selects of people. Arguments: those of `OnBoard.PAGE`."""

    TAKE_OFF = "board-take-off"
    PUT_BACK = "board-put-back"


@dataclass(frozen=True, slots=True)
class BoardPage:
    board: AnyBoard
    span: Span
    number: int

    def id(self, action: Action, *more: object) -> str:
        return action.id(self.board, self.span, self.number, *more)


def moderation_screen(
    w: Words,
    at: BoardPage,
    listed: Sequence[Occupant],
    taken_off: Sequence[Occupant],
    off_page: int,
    note: str | None = None,
) -> Screen:
    """People are offered by their stored names, since Discord cannot list those who have left."""
    w = w.among([*listed, *taken_off])

    def people(action: Moderates, placeholder: str, who: Sequence[Occupant]) -> Component | None:
        options = [Option(w.label(it), str(it.user_id), description=str(it.user_id)) for it in who]
        return row(select(at.id(action), placeholder, options)) if options else None

    pages = max(len(taken_off) - 1, 0) // MOST_OPTIONS + 1
    start = off_page % pages * MOST_OPTIONS
    more = button(w.say("More to restore"), at.id(OnBoard.MODERATE, (off_page + 1) % pages))
    heading, back = daily_title(w, at.span), InDaily.BOARD.id(at.span, at.number)
    if isinstance(at.board, Board):
        heading, back = title(w, at.board, at.span.period), at.id(OnBoard.PAGE)
    return panel(
        text(
            heading,
            w.say(
                "A player you remove stays off all of this server's leaderboards until a "
                "moderator restores them. Their matches still count, and nothing is deleted."
            ),
            w.say("-# To remove someone on another page, tap **Moderate** on that page."),
        ),
        text(note) if note else None,
        people(Moderates.TAKE_OFF, w.say("Remove someone"), listed),
        people(Moderates.PUT_BACK, w.say("Restore someone"), taken_off[start:][:MOST_OPTIONS]),
        row(button(w.say("Back"), back), more if pages > 1 else None),
        colour=BRAND_COLOUR,
    )
