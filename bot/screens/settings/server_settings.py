"""A server's defaults and saved rule sets, for those who manage it."""

from collections.abc import Sequence

from bot.scoring.boards import Board, Period
from bot.screens.help import summary
from bot.screens.kit.actions import Action
from bot.screens.kit.components import (
    Form,
    Option,
    Screen,
    Style,
    button,
    field,
    panel,
    row,
    rule,
    select,
    text,
)
from bot.screens.kit.escaping import escape
from bot.screens.kit.languages import LANGUAGES, OWN_NAMES
from bot.screens.kit.words import BRAND_COLOUR, Words, fitted
from bot.screens.scores.leaderboard import OnBoard
from bot.screens.setup.forms import text_input
from bot.screens.setup.host_panel import rules_options, set_label, turn_time_options
from bot.screens.setup.saved_sets import described
from bot.tables.opening.rule_sets import RuleSet
from bot.tables.state.setup import Setup

SERVER_LOCALE = "server"


class InSettings(Action):
    HOME = "set-home"
    RULES = "set-rules"
    TURN_TIME = "set-time"
    COMMENTARY = "set-commentary"
    REMARKS = "set-remarks"
    LANGUAGE = "set-language"
    ASK_ZONE = "set-ask-zone"
    ZONE = "set-zone"
    CHANNELS = "set-channels"
    TABLE_CHANNELS = "set-table-channels"
    SEASON_CHANNEL = "set-season-channel"
    ASK_DELETE = "set-ask-delete"
    DELETE = "set-delete"  # The rule set's name.


@fitted
def settings_screen(
    w: Words,
    setup: Setup,
    language: str | None,
    saved: Sequence[RuleSet],
    note: str | None = None,
    *,
    most: int,
    zone: str | None = None,
) -> Screen:
    announcements = [
        Option(w.say("Announce suits only"), "0", not setup.commentary),
        Option(
            w.say("Announce every turn"),
            "1",
            setup.commentary,
            w.say("One message per turn, for screen readers"),
        ),
    ]
    remarks = [
        Option(w.say("Computers make remarks"), "1", setup.remarks),
        Option(w.say("Computers keep quiet"), "0", not setup.remarks),
    ]
    languages = [
        Option(w.say("The server's language"), SERVER_LOCALE, language not in LANGUAGES),
        *(Option(OWN_NAMES.get(it, it), it, it == language) for it in LANGUAGES),
    ]
    deletable = [Option(set_label(w, it.name), it.name) for it in saved if it.name]
    return panel(
        text(
            w.say("### Server settings"),
            w.say("New tables start with these. A host can change all but the last two."),
        ),
        row(select(InSettings.RULES, w.say("Default rules"), rules_options(w, setup, saved))),
        text(
            *(f"-# {line}" for line in summary.lines(w, setup.rules)),
            summary.house_rules_line(w, setup.rules, setup.rule_set),
        ),
        row(
            select(
                InSettings.TURN_TIME, w.say("Turn time"), turn_time_options(w, setup.turn_seconds)
            )
        ),
        row(select(InSettings.COMMENTARY, w.say("Announcements"), announcements)),
        row(select(InSettings.REMARKS, w.say("Remarks"), remarks)),
        row(select(InSettings.LANGUAGE, w.say("Language"), languages)),
        rule(),
        text(
            w.say("**Saved rule sets** · {n} of {most}", n=len(saved), most=most),
            note,
            w.say("-# A host saves one from **House rules** in the lobby."),
        ),
        row(select(InSettings.ASK_DELETE, w.say("Delete a rule set"), deletable))
        if saved
        else None,
        rule(),
        text(
            w.say("**Time zone** · {zone}", zone=escape(zone))
            if zone
            else w.say("**Time zone** · not set"),
            w.say("-# For reading a tournament's start, such as `Friday 8pm`."),
        ),
        row(button(w.say("Set time zone"), InSettings.ASK_ZONE)),
        row(
            button(w.say("Channels"), InSettings.CHANNELS),
            button(
                w.say("Moderate leaderboards"), OnBoard.MODERATE.id(Board.WINS, Period.ALL, 0, 0)
            ),
        ),
        colour=BRAND_COLOUR,
    )


def zone_form(w: Words) -> Form:
    zone = field(
        w.say("Time zone"),
        text_input("zone", 40, "Europe/Berlin") | {"required": False},
        w.say("Its main city in English, such as New York, or an offset such as UTC+2."),
    )
    return Form(w.say("Set time zone"), InSettings.ZONE, (zone,))


def confirm_deletion(w: Words, rule_set: RuleSet, *, default: bool) -> Screen:
    name = rule_set.name or ""
    return panel(
        text(w.say("Delete **{name}**? Open tables keep their rules.", name=escape(name))),
        described(w, rule_set, default=default),
        row(
            button(w.say("Delete"), InSettings.DELETE.id(name), Style.RED),
            button(w.say("Keep"), InSettings.HOME),
        ),
        colour=BRAND_COLOUR,
    )
