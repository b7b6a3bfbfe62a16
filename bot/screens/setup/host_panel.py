"""The private panel of someone in a lobby or a queue. The host's holds the table's settings."""

from collections.abc import Sequence

from bot.computer.levels import Level
from bot.engine.choices import Length
from bot.engine.rules import PRESETS
from bot.screens.kit.actions import AtTable, InPanel
from bot.screens.kit.components import (
    Component,
    Option,
    Screen,
    Style,
    button,
    panel,
    row,
    select,
    text,
)
from bot.screens.kit.escaping import tidy
from bot.screens.kit.words import BRAND_COLOUR, Words, capital
from bot.screens.play.table import table_button
from bot.screens.setup.invitations import waiting_for
from bot.tables.state import Seat, Setup
from bot.tables.views import TableView

SAVED = "saved:"  # Tells a server's rule set from a preset, among a select's values.

_LENGTHS = (
    *(Length("hands", count) for count in (1, 2, 3, 5, 10, 20)),
    *(Length("points", count) for count in (50, 100, 200, 300, 500, 1000)),
)
_TURN_TIMES = (20, 30, 60, 120, 300, 900, 3600, 8 * 3600, 24 * 3600)


def length_value(length: Length) -> str:
    return f"{length.count} {length.unit}"


def length_options(w: Words, current: Length | None = None) -> list[Option]:
    lengths = sorted({*_LENGTHS, current or _LENGTHS[0]}, key=lambda it: (it.unit, it.count))
    return [Option(capital(w.length(it)), length_value(it), it == current) for it in lengths]


def turn_time_options(w: Words, current: int) -> list[Option]:
    return [
        Option(w.say("{time} a turn", time=w.duration(seconds)), str(seconds), seconds == current)
        for seconds in sorted({*_TURN_TIMES, current})
    ]


def rules_options(w: Words, setup: Setup, rule_sets: Sequence[str]) -> list[Option]:
    presets = [
        Option(
            w.say("{preset} rules", preset=w.preset(preset)),
            preset,
            preset is setup.rules.preset,
            w.about(preset),
        )
        for preset in PRESETS
    ]
    saved = w.say("Saved in this server")
    return presets + [Option(tidy(name, 100), SAVED + name, False, saved) for name in rule_sets]


def host_panel(w: Words, table: TableView, rule_sets: Sequence[str]) -> Screen:
    setup = table.setup

    def choice(action: InPanel, placeholder: str, options: list[Option]) -> Component | None:
        return row(select(action.id(table.id), placeholder, options))

    game = [
        choice(InPanel.RULES, w.say("Rules"), rules_options(w, setup, rule_sets)),
        choice(InPanel.LENGTH, w.say("Length"), length_options(w, setup.rules.length)),
    ]
    house_rules = button(w.say("House rules"), InPanel.HOUSE_RULES.id(table.id))
    waiting = waiting_for(w, table)
    announce = w.say("Announce suits only") if setup.commentary else w.say("Announce every turn")
    return panel(
        text(
            w.say("**You are the host.** Change what you like, then start."),
            waiting and waiting + " " + w.say("**Start** deals only to those who have come."),
        ),
        *(() if table.chosen else game),
        choice(InPanel.TURN_TIME, w.say("Turn time"), turn_time_options(w, setup.turn_seconds)),
        row(
            None if table.chosen else house_rules,
            button(w.say("Seats"), InPanel.SEATS.id(table.id)),
        ),
        row(
            table_button(table, AtTable.START, w.say("Start"), Style.GREEN),
            button(announce, InPanel.COMMENTARY.id(table.id, int(not setup.commentary))),
        ),
        colour=BRAND_COLOUR,
    )


def seat_value(seat: Seat) -> str:
    return str(seat.user_id or seat.name)


def seats_panel(w: Words, table: TableView, picked: str | None) -> Screen:
    """Let the host pick a seat, then set its computer's level or send its person away."""
    w = w.among(table.seats)
    others = [seat for seat in table.seats if seat.user_id != table.host]
    seat = next((seat for seat in others if seat_value(seat) == picked), None)
    options = [
        Option(
            w.label(other),
            seat_value(other),
            other is seat,
            w.say("Invited")
            if other in table.invited
            else other.level and w.say("Computer, {level}", level=w.level(other.level)),
        )
        for other in others
    ]
    return panel(
        text(
            w.say("**Seats.** Pick one to set a computer's level, or to free it.")
            if others
            else w.say("**Seats.** You are alone so far.")
        ),
        row(select(InPanel.SEATS.id(table.id), w.say("Pick a seat"), options)) if others else None,
        *(_seat_buttons(w, table, seat) if seat else ()),
        row(
            button(w.say("Add computer"), InPanel.ADD_COMPUTER.id(table.id)),
            button(w.say("Back"), InPanel.HOME.id(table.id)),
        ),
        colour=BRAND_COLOUR,
    )


def _seat_buttons(w: Words, table: TableView, seat: Seat) -> list[Component | None]:
    if seat.level is None:
        label = w.say("Free the seat") if seat in table.invited else w.say("Kick")
        return [row(button(label, InPanel.KICK.id(table.id, seat.user_id), Style.RED))]
    levels = (
        button(
            capital(w.level(level)),
            InPanel.LEVEL.id(table.id, seat.name, level),
            Style.BLUE if level is seat.level else Style.GREY,
        )
        for level in Level
    )
    remove = button(w.say("Remove"), InPanel.REMOVE_COMPUTER.id(table.id, seat.name), Style.RED)
    return [row(*levels), row(remove)]


def guest_panel(w: Words) -> Screen:
    return panel(text(w.say("**You are in.** Your hand will appear here when the match starts.")))


def latecomer_panel(w: Words) -> Screen:
    return panel(
        text(w.say("**You are in from the next hand,** starting on the worst total at the table."))
    )
