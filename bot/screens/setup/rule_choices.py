"""The words for each option: its label, and a short phrase for each of its values.

One phrase serves as the label in the host's select and as the house rule in the lobby. A phone
shows about 26 characters of a label.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.engine.cards import Rank
from bot.engine.choices import AfterDraw, LastCard, NextLead, Values, WildStarter
from bot.engine.rules import OPTIONS
from bot.screens.kit.words import Words, gettext_noop


@dataclass(frozen=True, slots=True)
class Wording:
    label: str
    phrases: Mapping[object, str] = field(default_factory=dict)
    other: str = ""  # For any other value: a rank as `{ranks}`, or a number as `{cards}`.
    # Only for an option that gives a rank its role:
    taken: str = ""  # Under that rank, in the other roles' lists.
    clash: str = ""  # When the host gives that rank another role.
    rule: str = ""  # Among the action cards of the rules screen.


WORDING = {
    "deal": Wording(
        gettext_noop("Cards dealt"),
        {None: gettext_noop("deal by table size")},
        gettext_noop("deal {cards} each"),
    ),
    "draws": Wording(
        gettext_noop("How many to draw"),
        {
            1: gettext_noop("draw one card"),
            3: gettext_noop("draw up to three cards"),
            "until": gettext_noop("draw until a card goes"),
        },
    ),
    "free_draw": Wording(
        gettext_noop("When to draw"),
        {
            False: gettext_noop("draw only if nothing goes"),
            True: gettext_noop("draw even if a card goes"),
        },
    ),
    "after_draw": Wording(
        gettext_noop("After drawing"),
        {
            AfterDraw.MUST_PLAY: gettext_noop("after drawing, must play"),
            AfterDraw.MAY_PLAY: gettext_noop("after drawing, may pass"),
            AfterDraw.TURN_ENDS: gettext_noop("drawing ends your turn"),
        },
    ),
    "reshuffle": Wording(
        gettext_noop("When the stock runs out"),
        {True: gettext_noop("reshuffle the discards"), False: gettext_noop("never reshuffle")},
    ),
    "wild": Wording(
        gettext_noop("Wild rank"),
        other=gettext_noop("{ranks} are wild"),
        taken=gettext_noop("Taken: they are wild"),
        clash=gettext_noop(
            "{ranks} are wild already. Make another rank wild first, under **Wilds**."
        ),
    ),
    "jokers": Wording(
        gettext_noop("Jokers"),
        {False: gettext_noop("no jokers"), True: gettext_noop("jokers are wild too")},
    ),
    "wild_starter": Wording(
        gettext_noop("If the first card turned up is wild"),
        {
            WildStarter.OWN_SUIT: gettext_noop("wild starter: its own suit"),
            WildStarter.DEALER_NAMES: gettext_noop("wild starter: dealer picks"),
            WildStarter.BURY: gettext_noop("wild starter: turn another"),
            WildStarter.ANYTHING: gettext_noop("wild starter: any card goes"),
        },
    ),
    "finish_on_wild": Wording(
        gettext_noop("Going out on a wild"),
        {
            True: gettext_noop("you may go out on a wild"),
            False: gettext_noop("no going out on a wild"),
        },
    ),
    "skip": Wording(
        gettext_noop("Skips"),
        {None: gettext_noop("no skips")},
        gettext_noop("{ranks} skip"),
        taken=gettext_noop("Taken: they skip"),
        clash=gettext_noop("{ranks} skip already. Change that first, under **Actions**."),
        rule=gettext_noop("**{ranks} skip** the next player."),
    ),
    "reverse": Wording(
        gettext_noop("Reverses"),
        {None: gettext_noop("no reverses")},
        gettext_noop("{ranks} reverse"),
        taken=gettext_noop("Taken: they reverse"),
        clash=gettext_noop("{ranks} reverse already. Change that first, under **Actions**."),
        rule=gettext_noop("**{ranks} reverse** the direction of play."),
    ),
    "reverse_skips": Wording(
        gettext_noop("A reverse with two players"),
        {
            False: gettext_noop("2 players: reverse is plain"),
            True: gettext_noop("2 players: reverse skips"),
        },
    ),
    "pickups": Wording(
        gettext_noop("Pick-ups"),
        taken=gettext_noop("Taken: they are pick-ups"),
        clash=gettext_noop("{ranks} have a pick-up already. Remove it first, under **Pick-ups**."),
    ),
    "pass_on_pickups": Wording(
        gettext_noop("Answering a pick-up"),
        {
            False: gettext_noop("no passing on pick-ups"),
            True: gettext_noop("pick-ups can be passed on"),
        },
    ),
    "bursts": Wording(
        gettext_noop("Several cards at once"),
        {
            False: gettext_noop("play one card at a time"),
            True: gettext_noop("play several of a rank"),
        },
    ),
    "last_card": Wording(
        gettext_noop("Last card"),
        {
            LastCard.ANNOUNCED: gettext_noop("no need to call last card"),
            LastCard.CALLED: gettext_noop("call last card or draw 2"),
        },
    ),
    "values": Wording(
        gettext_noop("Card values"),
        {
            Values.STANDARD: gettext_noop("wilds count 50"),
            Values.ACTION: gettext_noop("wilds 40, action cards 20"),
        },
    ),
    "winner_collects": Wording(
        gettext_noop("Who scores"),
        {
            False: gettext_noop("score the cards you hold"),
            True: gettext_noop("winner collects the points"),
        },
    ),
    "next_lead": Wording(
        gettext_noop("Who leads the next hand"),
        {
            NextLead.WINNER: gettext_noop("the last winner leads"),
            NextLead.ROTATE: gettext_noop("take turns to lead"),
        },
    ),
}
LISTED = [name for name, option in OPTIONS.items() if option.choices]
ROLES = [name for name, option in OPTIONS.items() if option.role]


def phrase(w: Words, option: str, value: object) -> str:
    wording = WORDING[option]
    if value in wording.phrases:
        return w.say(wording.phrases[value])
    if isinstance(value, int):
        return w.say(wording.other, cards=w.cards(value))
    return w.say(wording.other, ranks=w.ranks(Rank(str(value))))


def written(value: object) -> str:
    """Return a value as a select holds it and `with_options` reads it."""
    return str(value) if isinstance(value, str) else json.dumps(value)
