"""How to play, in a few pages that each fit a phone."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.engine.cards import Rank
from bot.engine.rules import Rules
from bot.screens.help import card_roles, rulebook, summary
from bot.screens.kit.actions import Action, Opens
from bot.screens.kit.components import (
    Attachment,
    Component,
    Screen,
    Style,
    button,
    panel,
    picture,
    row,
    rows,
    rule,
    select,
    tab,
    text,
)
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import BRAND_COLOUR, Words
from bot.screens.setup import game_menu
from bot.tables.opening.rule_sets import RuleSet

_OTHER_COMMANDS = "leaderboard", "stats", "preferences", "privacy"  # `/stats` leads to the history.
_COMMAND = re.compile(r"`/([\w -]+)`")
_FIRST_OF_GROUP = {"tournament": "tournament create"}


class InHelp(Action):
    GAME = "help"
    TOPIC = "help-topic"  # The topic, and the name by which the rules were asked for.


class Topic(StrEnum):
    PLAYING = "playing"
    CARDS = "cards"
    FINISHING = "finishing"
    MORE = "more"


_TITLES = {
    Topic.PLAYING: gettext_noop("Playing"),
    Topic.CARDS: gettext_noop("Cards"),
    Topic.FINISHING: gettext_noop("Finishing"),
    Topic.MORE: gettext_noop("More"),
}


@dataclass(frozen=True, slots=True)
class Lessons:
    following: Attachment
    naming: Attachment


def help_screen(
    w: Words,
    topic: Topic,
    taught: RuleSet,
    asked_for: str,
    command_ids: Mapping[str, int | None],
    ways_in: Sequence[Component | None] = (),
    roles: Attachment | None = None,
    lessons: Lessons | None = None,
) -> Screen:
    """`asked_for` is the name by which the rules were asked for, if they were.

    `ways_in` are the add-ons' buttons. `command_ids` has every command of the bot, with its id if
    that is known. Only the first page has pictures.
    """
    rules = taught.rules
    cards = [*_cards(w, rules)]
    pages: dict[Topic, Sequence[Component | None]] = {
        Topic.PLAYING: _playing(w, rules, roles, lessons, command_ids),
        Topic.CARDS: [text(*rulebook.bullets(cards))],
        Topic.FINISHING: [text(*rulebook.bullets(_finishing(w, rules)))],
        Topic.MORE: [text(*_more(w, command_ids))],
    }
    tabs = [
        tab(w.say(title), InHelp.TOPIC.id(it, asked_for), it is topic)
        for it, title in _TITLES.items()
        if it is not Topic.CARDS or cards[1:] or not examples_hold(rules)
    ]
    return panel(
        text(
            w.say("### How to play {game}", game=summary.game_name(w, rules.preset)),
            f"**{summary.title(w, rules.preset, taught.name)}**" if taught.name else None,
        ),
        *pages[topic],
        rule(),
        *rows(tabs, 3),
        row(button(w.say("Play a computer"), Opens.SOLO.id(asked_for), Style.GREEN), *ways_in),
        colour=BRAND_COLOUR,
        attachments=[lessons.following, lessons.naming] if lessons else [*filter(None, [roles])],
    )


def examples_hold(rules: Rules) -> bool:
    """Whether to give the fixed examples. Games with action cards show those instead."""
    usual = rules.wild is Rank.EIGHT and rules.pack == 52 and not rules.countdown
    return usual and not (rules.has_actions or rules.has_party_roles)


def _playing(
    w: Words,
    rules: Rules,
    roles: Attachment | None,
    lessons: Lessons | None,
    command_ids: Mapping[str, int | None],
) -> list[Component | None]:
    """Without pictures, each is told in the words that would be its alt text."""

    def example(drawn: Attachment | None, words: str) -> Component:
        return picture(drawn, words) if drawn else text(f"> {words}")

    shown = [card_roles.shown(w, rules, roles) or text(summary.special_cards(w, rules))]
    if examples_hold(rules):
        following = w.say(
            "On the 5 of hearts, you can play the king of hearts (same suit) or the 5 of "
            "clubs (same rank), but not the 9 of spades."
        )
        naming = w.say(
            "The 8 of spades changes the suit to diamonds, so the 4 of diamonds can be "
            "played on it."
        )
        shown = [
            example(lessons.following if lessons else None, following),
            text(next(_cards(w, rules))),
            example(lessons.naming if lessons else None, naming),
        ]
    games = [game_menu.option(w, it, w.preset(it)) for it in game_menu.IN_ORDER]
    friends = w.say("-# `/eights play` opens a table for friends. `/rules` has every detail.")
    return [
        text(
            summary.aim(w, rules),
            w.say("**Match the top card's suit or rank.** If you cannot, draw."),
        ),
        *shown,
        text(
            w.say("Cards you can play are marked “playable”. Tap one to play it.")
            if w.words_only
            else w.say("Cards you can play are blue. Tap one to play it."),
            _with_commands(w, command_ids, friends),
        ),
        row(select(InHelp.GAME, w.say("Learn another game"), games)),
    ]


def _cards(w: Words, rules: Rules) -> Iterator[str]:
    for told in (rulebook.special_plays, rulebook.party_actions, rulebook.answers):
        yield from told(w, rules)


def _finishing(w: Words, rules: Rules) -> Iterator[str]:
    yield from rulebook.finishing(w, rules)
    yield summary.how_to_win(w, rules)
    yield from rulebook.partners(w, rules)
    yield from rulebook.threes(w, rules)
    if examples_hold(rules):
        yield w.say("Play high cards early, and save a wild until you are stuck.")


def _more(w: Words, command_ids: Mapping[str, int | None]) -> Iterator[str]:
    yield w.say(
        "After a hand, tap **Details** and **Review** to see where another move was better."
    )
    for line in (
        w.say(
            "-# `/eights challenge` invites one friend, and `/eights games` finds your tables. "
            "Servers also have `/tournament` and `/seasons`."
        ),
        w.say("-# `/achievements` shows what you can earn."),
        _listed(_OTHER_COMMANDS),
    ):
        yield _with_commands(w, command_ids, line)


def _with_commands(w: Words, ids: Mapping[str, int | None], line: str) -> str:
    """A command can be tapped once Discord has given it an id. A group alone cannot.

    A line that names a command of a missing add-on gives way to a list of its others.
    """

    def mention(found: re.Match[str]) -> str:
        name = _FIRST_OF_GROUP.get(found[1], found[1])
        root = name.split()[0]
        return f"</{name}:{ids[root]}>" if ids[root] and w.has_app else found[0]

    named = _COMMAND.findall(line)
    here = [name for name in named if name.split()[0] in ids]
    return _COMMAND.sub(mention, line if here == named else _listed(here))


def _listed(commands: Sequence[str]) -> str:
    return "-# " + " · ".join(f"`/{name}`" for name in commands)
