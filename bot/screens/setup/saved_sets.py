"""Saving a table's rules for the server, and correcting or deleting a saved set."""

from collections.abc import Sequence

from bot.engine.presets import Preset
from bot.screens.help import summary
from bot.screens.kit.actions import Action, InPanel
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
from bot.screens.kit.escaping import escape, tidy
from bot.screens.kit.languages import LANGUAGES
from bot.screens.kit.words import BRAND_COLOUR, Words
from bot.tables.opening.rule_sets import RuleSet, letters, preset_named

LONGEST_NAME = 30


class InSavedSets(Action):
    """Arguments: the table's id, then those noted."""

    ASK_NAME = "hr-ask-name"
    SAVE = "hr-save"
    LIST = "sets"
    REPLACE = "sets-replace"  # The set's name.
    DELETE = "sets-delete"  # The set's name.


def name_fault(w: Words, name: str) -> str | None:
    """Say why a new set cannot have this name: it could not be shown, or not be chosen."""
    if len(name) > LONGEST_NAME or not name.strip("? \N{ZERO WIDTH JOINER}"):
        return w.say("Give the rules a name of 1 to {most} characters.", most=LONGEST_NAME)
    reserved = {
        letters(label)
        for reader in map(Words, LANGUAGES)
        for preset in Preset
        for label in (reader.preset(preset), summary.title(reader, preset))
    }
    if letters(name) in reserved or preset_named(name):
        return w.say("**{name}** is a built-in game. Choose another name.", name=escape(name))
    return None


def sets_panel(w: Words, table_id: int, own: Sequence[RuleSet], note: str | None) -> Screen:
    """List the sets that this host may change."""
    options = [Option(tidy(it.name, 100), it.name) for it in own if it.name]
    return panel(
        text(
            w.say("**Saved rule sets**"),
            note,
            w.say("Pick one to replace it with this table's rules, or to delete it.")
            if own
            else w.say("You have none here. **Save as…** saves this table's rules."),
        ),
        row(select(InSavedSets.LIST.id(table_id), w.say("Your rule sets"), options))
        if own
        else None,
        row(
            button(w.say("Done"), InPanel.HOME.id(table_id), Style.GREEN),
            button(w.say("Save as…"), InSavedSets.ASK_NAME.id(table_id)),
        ),
        colour=BRAND_COLOUR,
    )


def confirm_change(w: Words, table_id: int, rule_set: RuleSet, *, default: bool) -> Screen:
    name = rule_set.name or ""
    return panel(
        text(w.say("**{name}** is already saved, with these rules:", name=escape(name))),
        described(w, rule_set, default=default),
        text(w.say("**Replace** saves this table's rules in their place.")),
        row(
            button(w.say("Keep"), InSavedSets.LIST.id(table_id)),
            button(w.say("Replace"), InSavedSets.REPLACE.id(table_id, name), Style.RED),
            button(w.say("Delete"), InSavedSets.DELETE.id(table_id, name), Style.RED),
        ),
        colour=BRAND_COLOUR,
    )


def described(w: Words, rule_set: RuleSet, *, default: bool) -> Component:
    """Describe a set that is about to be replaced or deleted."""
    return text(
        *(f"-# {line}" for line in summary.lines(w, rule_set.rules)),
        summary.house_rules_line(w, rule_set.rules),
        w.say("It is this server's default. If it is deleted, new tables start with Classic.")
        if default
        else None,
    )
