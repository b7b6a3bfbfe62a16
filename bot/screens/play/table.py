"""The public table, its announcements and its ping."""

from collections.abc import Sequence

from bot.engine.events import Events
from bot.engine.views import PublicView
from bot.screens.help.summary import game_name
from bot.screens.kit.actions import AtTable
from bot.screens.kit.components import (
    Component,
    Screen,
    Style,
    button,
    panel,
    plain_text,
    row,
    rule,
)
from bot.screens.kit.words import Words, fitted
from bot.screens.play import catching, narration, table_parts
from bot.screens.play.notices import open_proposal
from bot.tables.state.seats import Seat
from bot.tables.steps.latecomers import no_room
from bot.tables.views import TableView


def table_button(
    table: TableView, action: AtTable, label: str, style: Style = Style.GREY
) -> Component:
    return button(label, action.id(table.id, table.posting_number), style)


@fitted
def table_screen(w: Words, table: TableView, game: PublicView) -> Screen:
    w = w.among(table.seats + table.door.waiting)
    screen = _table(w, table, game, table_parts.MOST_TURNS_TOLD)
    return screen if w.emojis or screen.fits else _table(w, table, game, 1)


def _table(w: Words, table: TableView, game: PublicView, turns_told: int) -> Screen:
    return panel(
        table_parts.headline(w, table, game),
        table_parts.seats(w, table, game),
        rule(),
        table_parts.story(w, table, game, turns_told),
        *catching.on_table(w, table, game),
        *open_proposal(w, table),
        row(table_button(table, AtTable.RESUME, w.say("Resume"), Style.GREEN))
        if table.clock.pause
        else None,
        row(
            table_button(table, AtTable.MY_HAND, w.say("My hand"), Style.BLUE),
            None
            if no_room(table, game.number)
            else table_button(table, AtTable.JOIN, w.say("Join")),
            table_button(table, AtTable.RULES, w.say("Rules")),
        ),
        table_parts.footer(w, table, game),
        colour=table_parts.colour(table, game),
    )


@fitted
def announcement(w: Words, table: TableView, turns: Sequence[Events]) -> Screen:
    """Plain text, because screen readers speak new messages and not edits.

    If the turns do not fit even with short names, the oldest are left out.
    """
    w = w.among(table.seats)
    names, call = [*map(w.name, table.seats)], w.call(table.setup.rules.preset)
    told = [narration.tell(w, names.__getitem__, turn, "**", call) for turn in turns]
    screen = Screen(content="\n".join(told))
    while not screen.fits and w.longest_name < Words().longest_name and len(told) > 1:
        del told[0]
        screen = Screen(content="\n".join(told))
    return screen


def ping(w: Words, table: TableView, seat: Seat) -> Screen:
    my_hand = row(table_button(table, AtTable.MY_HAND, w.say("My hand"), Style.BLUE))
    game = game_name(w, table.setup.rules.preset)
    words = w.say("{mention}, it is your turn at {game}.", mention=f"<@{seat.user_id}>", game=game)
    return plain_text(words, my_hand, pings=(seat.user_id or 0,))
