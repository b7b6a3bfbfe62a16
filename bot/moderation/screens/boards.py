"""Where a moderator takes people off a server's boards, and puts them back."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.moderation.screens.tools import Tools, tool_row
from bot.scoring.boards import Span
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
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted
from bot.screens.scores.leaderboard import Listing, OnBoard


class Moderates(Action):
    """Selects of people. Arguments: those of `OnBoard.PAGE`."""

    TAKE_OFF = "board-take-off"
    PUT_BACK = "board-put-back"


@dataclass(frozen=True, slots=True)
class BoardPage:
    board: str  # A `Board`, or the key of an add-on's.
    span: Span
    number: int

    def id(self, action: Action, *more: object) -> str:
        return action.id(self.board, self.span, self.number, *more)


@fitted
def moderation_screen(
    w: Words,
    at: BoardPage,
    listing: Listing,
    taken_off: Sequence[Occupant],
    off_page: int,
    note: str | None = None,
    *,
    manager: bool,
) -> Screen:
    """People are offered by their stored names, since Discord cannot list those who have left."""
    w = w.among([*listing.people, *taken_off])

    def people(action: str, placeholder: str, who: Sequence[Occupant]) -> Component | None:
        options = [Option(w.label(it), str(it.user_id), description=str(it.user_id)) for it in who]
        return row(select(action, placeholder, options)) if options else None

    pages = max(len(taken_off) - 1, 0) // MOST_OPTIONS + 1
    off = taken_off[off_page % pages * MOST_OPTIONS :][:MOST_OPTIONS]
    more = button(w.say("More to restore"), at.id(OnBoard.MODERATE, (off_page + 1) % pages))
    return panel(
        text(
            listing.heading(w),
            w.say(
                "A player you remove stays off all of this server's leaderboards until a "
                "moderator restores them. Their matches still count, and nothing is deleted."
            ),
            w.say("-# To remove someone on another page, tap **Moderate** on that page."),
        ),
        text(note) if note else None,
        people(at.id(Moderates.TAKE_OFF), w.say("Remove someone"), listing.people),
        people(at.id(Moderates.PUT_BACK), w.say("Restore someone"), off),
        people(Tools.PLAYER, w.say("Ban, void or reset someone"), listing.people),
        tool_row(w, manager=manager),
        row(button(w.say("Back"), listing.back), more if pages > 1 else None),
        colour=BRAND_COLOUR,
    )
