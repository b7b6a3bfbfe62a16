"""The private panel of someone in a lobby or a queue. The host's holds the table's settings."""

from collections.abc import Sequence

from bot.computer.levels import Level
from bot.engine.choices import ONE_HAND, Length
from bot.engine.rules import PRESETS, Rules
from bot.screens.help import summary
from bot.screens.kit.actions import AtTable, InPanel
from bot.screens.kit.components import (
    MOST_OPTIONS,
    Component,
    Option,
    Screen,
    Style,
    button,
    panel,
    row,
    select,
    tab,
    text,
)
from bot.screens.kit.escaping import tidy
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted
from bot.screens.play.confirmations import KICKING, InMore
from bot.screens.play.table import table_button
from bot.screens.scores.shared_deals import seat_choice
from bot.screens.setup import game_menu
from bot.screens.setup.invitations import waiting_for
from bot.screens.setup.saved_sets import InSavedSets
from bot.tables.opening.rule_sets import RuleSet, same_game
from bot.tables.state.seats import Seat
from bot.tables.state.setup import Setup
from bot.tables.views import TableView

SAVED = "saved:"  # Tells a server's rule set from a preset, among a select's values.
CHANGED = "changed"  # The value of the option that stands for the table's own rules.

_LENGTHS = (
    *(Length("hands", count) for count in (1, 2, 3, 5, 10, 20)),
    *(Length("points", count) for count in (50, 100, 200, 300, 500, 1000)),
)
_LADDER_LENGTHS = (Length("hands", 8), Length("hands", 15))  # Down to one card, and back up.
_LEVELS = (8, 5, 3)  # In a countdown, these set the length.
_TURN_TIMES = (20, 30, 60, 120, 300, 900, 3600, 8 * 3600, 24 * 3600)


def length_options(
    w: Words, current: Length | None = None, *, ladder: bool = False
) -> list[Option]:
    offered = {*_LENGTHS, *_LADDER_LENGTHS * ladder, current or _LENGTHS[0]}
    lengths = sorted(offered, key=lambda it: (it.unit, it.count))
    return [
        Option(w.capital(w.length(it)), f"{it.count} {it.unit}", it == current) for it in lengths
    ]


def turn_time_options(w: Words, current: int) -> list[Option]:
    return [
        Option(w.say("{time} a turn", time=w.duration(seconds)), str(seconds), seconds == current)
        for seconds in sorted({*_TURN_TIMES, current})
    ]


def set_label(w: Words, name: str) -> str:
    return tidy(name, w.longest_name if w.brief else 100)


def rules_options(w: Words, setup: Setup, saved: Sequence[RuleSet]) -> list[Option]:
    def chosen(rules: Rules, name: str | None) -> bool:
        return name == setup.rule_set and same_game(rules, setup.rules)

    presets = [
        game_menu.option(w, it, summary.title(w, it), chosen=chosen(PRESETS[it], None))
        for it in game_menu.IN_ORDER
    ]
    about = None if w.brief else w.say("Saved here")
    return presets + [
        Option(set_label(w, it.name), SAVED + it.name, chosen(it.rules, it.name), about)
        for it in saved
        if it.name
    ]


def _game_options(w: Words, setup: Setup, saved: Sequence[RuleSet]) -> list[Option]:
    """Changed rules get an option of their own, so that their preset can be picked again."""
    options, preset = rules_options(w, setup, saved), setup.rules.preset
    if any(it.chosen for it in options):
        return options
    if len(options) == MOST_OPTIONS:  # `Reset`, among the house rules, still brings it back.
        options = [it for it in options if it.value != preset]
    label = w.say("{rules}, changed", rules=summary.title(w, preset))
    return [Option(label, CHANGED, chosen=True), *options]


def _level_options(w: Words, current: int) -> list[Option]:
    return [
        Option(w.say("From level {n}", n=level), str(level), level == current)
        for level in sorted({*_LEVELS, current}, reverse=True)
    ]


@fitted
def host_panel(w: Words, table: TableView, saved: Sequence[RuleSet]) -> Screen:
    setup = table.setup

    def choice(action: InPanel, placeholder: str, options: list[Option]) -> Component | None:
        return row(select(action.id(table.id), placeholder, options))

    game = [choice(InPanel.RULES, w.say("Rules"), _game_options(w, setup, saved))]
    if level := setup.rules.countdown:
        game.append(choice(InPanel.COUNTDOWN, w.say("Length"), _level_options(w, level)))
    if not level or setup.rules.length != ONE_HAND:
        lengths = length_options(w, setup.rules.length, ladder=setup.rules.deal == "ladder")
        game.append(choice(InPanel.LENGTH, w.say("Length"), lengths))
    house_rules = button(w.say("House rules"), InPanel.HOUSE_RULES.id(table.id))
    waiting = waiting_for(w, table)
    announce = w.say("Announce suits only") if setup.commentary else w.say("Announce every turn")
    return panel(
        text(
            w.say("**You are the host.** Change what you like, then start."),
            waiting
            and w.sentences(waiting, w.say("**Start** deals only to those who have joined.")),
        ),
        *([seat_choice(w, table.id, table.origin.chosen)] if table.origin.chosen else game),
        choice(InPanel.TURN_TIME, w.say("Turn time"), turn_time_options(w, setup.turn_seconds)),
        row(
            None if table.origin.chosen else house_rules,
            button(w.say("Seats"), InPanel.SEATS.id(table.id)),
            button(w.say("Teams"), InPanel.TEAMS.id(table.id)) if setup.rules.teams else None,
            button(w.say("Saved rule sets"), InSavedSets.LIST.id(table.id)) if saved else None,
        ),
        row(
            table_button(table, AtTable.START, w.say("Start"), Style.GREEN),
            button(announce, InPanel.COMMENTARY.id(table.id, int(not setup.commentary))),
        ),
        colour=BRAND_COLOUR,
    )


def seats_panel(w: Words, table: TableView, picked: str | None = None) -> Screen:
    """Let the host pick a seat, then set its computer's level or send its person away."""
    w = w.among(table.seats)
    others = {str(it.user_id or it.name): it for it in table.seats if it.user_id != table.host}
    seat, full = others.get(picked or ""), len(table.seats) >= table.most_seats

    def about(other: Seat) -> str | None:
        if other.level:
            return w.say("Computer, {level}", level=w.level(other.level))
        return w.say("Invited") if other in table.invited else None

    options = [Option(w.label(it), value, it is seat, about(it)) for value, it in others.items()]
    return panel(
        text(
            w.say("**Seats.** Pick one to set a computer's level, or to free it.")
            if others
            else w.say("**Seats.** You are alone so far.")
        ),
        row(select(InPanel.SEATS.id(table.id), w.say("Pick a seat"), options)) if others else None,
        *(_seat_buttons(w, table, seat) if seat else ()),
        row(
            button(w.say("Add computer"), InPanel.ADD_COMPUTER.id(table.id), disabled=full),
            button(w.say("Back"), InPanel.HOME.id(table.id)),
        ),
        colour=BRAND_COLOUR,
    )


def _seat_buttons(w: Words, table: TableView, seat: Seat) -> list[Component | None]:
    if seat.level is None:
        kick = InPanel.KICK.id(table.id, seat.user_id)
        if seat in table.invited:
            return [row(button(w.say("Free the seat"), kick, Style.RED))]
        return [text("-# " + w.say(KICKING)), row(button(w.say("Kick"), kick, Style.RED))]
    levels = (
        tab(w.capital(w.level(it)), InPanel.LEVEL.id(table.id, seat.name, it), it is seat.level)
        for it in Level
    )
    remove = button(w.say("Remove"), InPanel.REMOVE_COMPUTER.id(table.id, seat.name), Style.RED)
    return [row(*levels), row(remove)]


def guest_panel(w: Words) -> Screen:
    return panel(text(w.say("**You are in.** Your hand will appear here when the match starts.")))


def latecomer_panel(w: Words, table_id: int, *, takes_over: bool = False) -> Screen:
    words = w.say("**You are in from the next hand,** starting with the worst total at the table.")
    if takes_over:
        words = w.say("**You are in from the next hand,** in a computer's seat and with its total.")
    return panel(text(words), row(button(w.say("Leave"), InMore.ASK_TO_LEAVE.id(table_id))))
