"""How to play, in a few pages that each fit a phone."""

import re
from collections.abc import Iterator, Mapping, Sequence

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
from bot.screens.kit.words import BRAND_COLOUR, Words
from bot.screens.setup import game_menu
from bot.tables.opening.rule_sets import RuleSet

_COMMANDS = (  # Those that no button here leads to. `/stats` leads to the history.
    *("eights challenge", "eights games", "tournament create", "leaderboard", "seasons"),
    *("stats", "achievements", "preferences", "privacy"),
)
_COMMAND = re.compile(r"`/([\w -]+)`")


class InHelp(Action):
    GAME = "help"
    PAGE = "help-page"  # The page from 0, and the name by which the rules were asked for.


def help_screen(
    w: Words,
    page: int,
    taught: RuleSet,
    asked_for: str,
    command_ids: Mapping[str, int | None],
    ways_in: Sequence[Component | None] = (),
    roles: Attachment | None = None,
    lessons: Sequence[Attachment] = (),
) -> Screen:
    """`asked_for` is the name by which the rules were asked for, if they were.

    `ways_in` are the add-ons' buttons. `command_ids` has every command of the bot, with its id if
    that is known. The first page has the picture of `roles`, or the two of `lessons`.
    """
    rules = taught.rules
    cards, scoring = [*_cards(w, rules)], [*_finishing(w, rules)]
    review = w.say(
        "After a hand, tap **Details** and **Review** to see where another move was better."
    )
    commands = "\n".join(f"`/{it}`" for it in _COMMANDS if it.split()[0] in command_ids)
    pages: list[tuple[str, Sequence[Component | None]]] = [
        (w.say("Playing"), _playing(w, rules, roles, lessons, command_ids)),
        (w.say("Cards"), [text(*rulebook.bullets(cards))]),
        (w.say("Finishing"), [text(*rulebook.bullets(scoring))]),
        (w.say("More"), [text(review, _tappable(w, command_ids, commands))]),
    ]
    if examples_hold(rules) and not cards[1:]:  # The first page tells of the wild.
        del pages[1]
    page = min(page, len(pages) - 1)
    tabs = [tab(it[0], InHelp.PAGE.id(n, asked_for), n == page) for n, it in enumerate(pages)]
    return panel(
        text(
            w.say("### How to play {game}", game=summary.game_name(w, rules.preset)),
            f"**{summary.title(w, rules.preset, taught.name)}**" if taught.name else None,
        ),
        *pages[page][1],
        rule(),
        *rows(tabs, 3),
        row(button(w.say("Play a computer"), Opens.SOLO.id(asked_for), Style.GREEN), *ways_in),
        colour=BRAND_COLOUR,
        attachments=[roles] if roles else lessons,
    )


def examples_hold(rules: Rules) -> bool:
    """Whether to give the fixed examples. Games with action cards show those instead."""
    usual = rules.wild is Rank.EIGHT and rules.pack == 52 and not rules.countdown
    return usual and not (rules.has_actions or rules.has_party_roles)


def _playing(
    w: Words,
    rules: Rules,
    roles: Attachment | None,
    lessons: Sequence[Attachment],
    command_ids: Mapping[str, int | None],
) -> list[Component | None]:
    """Without pictures, each is told in the words that would be its alt text."""

    def example(number: int, words: str) -> Component:
        return picture(lessons[number], words) if lessons else text(f"> {words}")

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
        shown = [example(0, following), text(next(_cards(w, rules))), example(1, naming)]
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
            _tappable(w, command_ids, friends),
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


def _tappable(w: Words, ids: Mapping[str, int | None], words: str) -> str:
    """A command can be tapped once Discord has given it an id."""

    def mention(found: re.Match[str]) -> str:
        command_id = ids[found[1].split()[0]]
        return f"</{found[1]}:{command_id}>" if command_id and w.has_app else found[0]

    return _COMMAND.sub(mention, words)
