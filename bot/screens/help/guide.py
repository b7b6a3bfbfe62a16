"""How to play, in brief."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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
    select,
    text,
)
from bot.screens.kit.words import BRAND_COLOUR, Words
from bot.screens.setup import game_menu
from bot.tables.opening.rule_sets import RuleSet

_OTHER_COMMANDS = "leaderboard", "stats", "preferences", "privacy"  # `/stats` leads to the history.
_COMMAND = re.compile(r"`/([\w -]+)`")
_FIRST_OF_GROUP = {"tournament": "tournament create"}


class InHelp(Action):
    GAME = "help"


@dataclass(frozen=True, slots=True)
class Lessons:
    following: Attachment
    naming: Attachment


def help_screen(
    w: Words,
    taught: RuleSet,
    asked_for: str,
    roles: Attachment | None,
    lessons: Lessons | None,
    command_ids: Mapping[str, int | None],
    ways_in: Sequence[Component | None] = (),
) -> Screen:
    """Without pictures, each example is told in the words that would be its alt text.

    `asked_for` is the name by which the rules were asked for, if they were. `ways_in` are the
    add-ons' buttons. `command_ids` has every command of the bot, with its id if that is known.
    """
    rules, attachments = taught.rules, [*filter(None, [roles])]

    def example(drawn: Attachment | None, words: str) -> Component | None:
        """The examples show fixed cards, and so are given only where they are true."""
        if not _examples_hold(rules):
            return None
        attachments.extend(filter(None, [drawn]))
        return picture(drawn, words) if drawn else text(f"> {words}")

    games = [game_menu.option(w, it, w.preset(it)) for it in game_menu.IN_ORDER]
    topics = (
        rulebook.special_plays,
        rulebook.party_actions,
        rulebook.answers,
        rulebook.sides_and_threes,
    )
    specials = [line for topic in topics for line in topic(w, rules)]
    parts = [
        text(
            w.say("### How to play {game}", game=summary.game_name(w, rules.preset)),
            f"**{summary.title(w, rules.preset, taught.name)}**" if taught.name else None,
        ),
        card_roles.shown(w, rules, roles),
        text(
            w.sentences(summary.aim(w, rules), summary.how_to_win(w, rules)),
            w.say("**Match the top card's suit or rank.** If you cannot, draw."),
        ),
        example(
            lessons.following if lessons else None,
            w.say(
                "On the 5 of hearts, you can play the king of hearts (same suit) or the 5 of "
                "clubs (same rank), but not the 9 of spades."
            ),
        ),
        text(
            summary.special_cards(w, rules) if rules.has_actions and not roles else None,
            *(f"- {line}" if specials[1:] else line for line in specials),
        ),
        example(
            lessons.naming if lessons else None,
            w.say(
                "The 8 of spades changes the suit to diamonds, so the 4 of diamonds can be "
                "played on it."
            ),
        ),
        text(
            w.say("Cards you can play are marked “playable”. Tap one to play it.")
            if w.words_only
            else w.say("Cards you can play are blue. Tap one to play it."),
            w.say("Play high cards early, and save a wild until you are stuck.")
            if _examples_hold(rules)
            else None,
            w.say(
                "After a hand, tap **Details** and **Review** to see where another move was better."
            ),
            _commands(w, command_ids),
        ),
        row(select(InHelp.GAME, w.say("Learn another game"), games)),
        row(button(w.say("Play a computer"), Opens.SOLO.id(asked_for), Style.GREEN), *ways_in),
    ]
    return panel(*parts, colour=BRAND_COLOUR, attachments=attachments)


def _commands(w: Words, ids: Mapping[str, int | None]) -> str:
    """A command can be tapped once Discord has given it an id. A group alone cannot."""

    def mention(found: re.Match[str]) -> str:
        name = _FIRST_OF_GROUP.get(found[1], found[1])
        root = name.split()[0]
        return f"</{name}:{ids[root]}>" if ids[root] and w.has_app else found[0]

    def true_here(line: str) -> str:
        """A line that names a command of a missing add-on gives way to a list of its others."""
        named = _COMMAND.findall(line)
        here = [name for name in named if name.split()[0] in ids]
        return line if here == named else _listed(here)

    lines = (
        w.say("-# `/eights play` opens a table for friends. `/rules` has every detail."),
        w.say(
            "-# `/eights challenge` invites one friend, and `/eights games` finds your tables. "
            "Servers also have `/tournament` and `/seasons`."
        ),
        w.say("-# `/achievements` shows what you can earn."),
        _listed(_OTHER_COMMANDS),
    )
    return _COMMAND.sub(mention, "\n".join(map(true_here, lines)))


def _listed(commands: Sequence[str]) -> str:
    return "-# " + " · ".join(f"`/{name}`" for name in commands)


def _examples_hold(rules: Rules) -> bool:
    """Whether to give the fixed examples. Games with action cards have enough else to show."""
    usual = rules.wild is Rank.EIGHT and rules.pack == 52 and not rules.countdown
    return usual and not (rules.has_actions or rules.has_party_roles)
