"""The words for each option: its label, and a short phrase for each of its values.

One phrase serves as the label in the host's select and as the house rule in the lobby. A phone
shows about 26 characters of a label.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.engine.cards import JOKER, Rank
from bot.engine.choices import AfterDraw, LastCard, NextLead, Starter, SwapWith, Values, WildStarter
from bot.engine.rules import OPTIONS, ROLE_EFFECTS, Rules
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.roles import ROLES, Role
from bot.screens.kit.words import Words


@dataclass(frozen=True, slots=True)
class Wording:
    label: str
    phrases: Mapping[object, str] = field(default_factory=dict)
    other: str = ""  # For any other value: a rank as `{ranks}`, a number as `{n}` or `{cards}`.
    role: str = ""  # For an option that gives cards a role: on its button, and in the picture.

    @classmethod
    def of(cls, role: Role) -> "Wording":
        unused: dict[object, str] = {None: role.unused} if role.unused else {}
        return cls(role.option, unused, role.phrase, role.short or role.name)


WORDING = {
    **{name: Wording.of(ROLES[effect]) for name, effect in ROLE_EFFECTS.items()},
    "pack": Wording(
        gettext_noop("Pack"),
        {
            52: gettext_noop("52 cards"),
            36: gettext_noop("36 cards: 6 to ace"),
            32: gettext_noop("32 cards: 7 to ace"),
        },
    ),
    "deal": Wording(
        gettext_noop("Cards dealt"),
        {
            None: gettext_noop("deal by number of players"),
            "ladder": gettext_noop("deal 8 down to 1, and back"),
        },
        gettext_noop("deal {cards} each"),
    ),
    "countdown": Wording(
        gettext_noop("Countdown"),
        {None: gettext_noop("no countdown")},
        gettext_noop("count down from level {n}"),
    ),
    "starter": Wording(
        gettext_noop("The first card turned up"),
        {
            Starter.ACTS: gettext_noop("first card has its effect"),
            Starter.PLAIN: gettext_noop("start on a plain card"),
            Starter.INERT: gettext_noop("first card has no effect"),
        },
    ),
    "draws": Wording(
        gettext_noop("How many to draw"),
        {
            1: gettext_noop("draw one card"),
            3: gettext_noop("draw up to three cards"),
            "until": gettext_noop("draw until you can play"),
        },
    ),
    "free_draw": Wording(
        gettext_noop("When to draw"),
        {
            False: gettext_noop("draw only if you can't play"),
            True: gettext_noop("draw even if you can play"),
        },
    ),
    "after_draw": Wording(
        gettext_noop("After drawing"),
        {
            AfterDraw.MUST_PLAY: gettext_noop("after drawing, must play"),
            AfterDraw.MAY_PLAY: gettext_noop("after drawing, may pass"),
            AfterDraw.TURN_ENDS: gettext_noop("drawing ends your turn"),
            AfterDraw.DRAWN_ONLY: gettext_noop("play only the card drawn"),
        },
    ),
    "reshuffle": Wording(
        gettext_noop("When the draw pile runs out"),
        {True: gettext_noop("reshuffle the discards"), False: gettext_noop("never reshuffle")},
    ),
    "jokers": Wording(
        gettext_noop("Jokers"),
        {False: gettext_noop("no jokers"), True: gettext_noop("jokers are wild too")},
    ),
    "wild_starter": Wording(
        gettext_noop("If the first card turned up is wild"),
        {
            WildStarter.OWN_SUIT: gettext_noop("first wild: its own suit"),
            WildStarter.DEALER_NAMES: gettext_noop("first wild: dealer chooses"),
            WildStarter.BURY: gettext_noop("first wild: turn up another"),
            WildStarter.ANYTHING: gettext_noop("first wild: play any card"),
        },
    ),
    "wild_on_wild": Wording(
        gettext_noop("A wild on a wild"),
        {True: gettext_noop("wild on a wild allowed"), False: gettext_noop("no wild on a wild")},
    ),
    "finish_on_wild": Wording(
        gettext_noop("Finishing with a wild"),
        {
            True: gettext_noop("may finish with a wild"),
            False: gettext_noop("last card cannot be wild"),
        },
    ),
    "answer_skips": Wording(
        gettext_noop("Answering a skip"),
        {False: gettext_noop("no answering skips"), True: gettext_noop("skips can be answered")},
    ),
    "reverse_skips": Wording(
        gettext_noop("A reverse with two players"),
        {
            False: gettext_noop("2 players: no reversing"),
            True: gettext_noop("2 players: reverse skips"),
        },
    ),
    "swap_with": Wording(
        gettext_noop("Whom to swap with"),
        {
            SwapWith.CHOSEN: gettext_noop("swap with any player"),
            SwapWith.NEXT: gettext_noop("swap with the next player"),
        },
    ),
    "pickups": Wording(gettext_noop("A joker that picks up")),
    "joker_names_suit": Wording(
        gettext_noop("The suit after a joker"),
        {
            False: gettext_noop("any card follows a joker"),
            True: gettext_noop("a joker chooses the suit"),
        },
    ),
    "pass_on_pickups": Wording(
        gettext_noop("Answering a pick-up"),
        {
            False: gettext_noop("pick-ups do not stack"),
            True: gettext_noop("pick-ups stack"),
        },
    ),
    "mixed_pickups": Wording(
        gettext_noop("Which pick-ups stack"),
        {
            False: gettext_noop("stack the same rank only"),
            True: gettext_noop("stack any pick-ups"),
        },
    ),
    "cancel": Wording(
        gettext_noop("A card that cancels"),
        role=gettext_noop("Cancel pick-up"),
    ),
    "play_after_paying": Wording(
        gettext_noop("After picking up"),
        {
            False: gettext_noop("picking up ends your turn"),
            True: gettext_noop("may play after picking up"),
        },
    ),
    "bursts": Wording(
        gettext_noop("Several cards at once"),
        {
            False: gettext_noop("play one card at a time"),
            True: gettext_noop("play several of a rank"),
        },
    ),
    "runs": Wording(
        gettext_noop("Runs"),
        {False: gettext_noop("no runs"), True: gettext_noop("play runs in a suit")},
    ),
    "finish_on_action": Wording(
        gettext_noop("Finishing with an action card"),
        {
            True: gettext_noop("may finish with an action"),
            False: gettext_noop("no finishing with an action"),
        },
    ),
    "last_card_acts": Wording(
        gettext_noop("The card that you finish with"),
        {
            False: gettext_noop("last card has no effect"),
            True: gettext_noop("last card has its effect"),
        },
    ),
    "last_card": Wording(
        gettext_noop("Last card"),
        {
            LastCard.ANNOUNCED: gettext_noop("no need to call last card"),
            LastCard.CALLED: gettext_noop("call last card or draw {penalty}"),
            LastCard.CAUGHT: gettext_noop("call last card or be caught"),
        },
    ),
    "call_penalty": Wording(
        gettext_noop("Forgetting to call"), other=gettext_noop("forget to call: draw {cards}")
    ),
    "values": Wording(
        gettext_noop("Card values"),
        {
            Values.STANDARD: gettext_noop("wilds count 50"),
            Values.ACTION: gettext_noop("wilds 40, action cards 20"),
            Values.CRATES: gettext_noop("Crates values: threes pair"),
        },
    ),
    "wild_out_doubles": Wording(
        gettext_noop("Winning with a wild"),
        {
            False: gettext_noop("penalties never double"),
            True: gettext_noop("win with a wild: double"),
        },
    ),
    "winner_collects": Wording(
        gettext_noop("Who scores"),
        {
            False: gettext_noop("score the cards you hold"),
            True: gettext_noop("winner collects the points"),
        },
    ),
    "teams": Wording(
        gettext_noop("Teams"),
        {False: gettext_noop("no teams"), True: gettext_noop("two teams, with 4, 6 or 8")},
    ),
    "next_lead": Wording(
        gettext_noop("Who plays first in the next hand"),
        {
            NextLead.WINNER: gettext_noop("last winner plays first"),
            NextLead.ROTATE: gettext_noop("take turns to play first"),
        },
    ),
}
LISTED = [name for name, option in OPTIONS.items() if option.choices]


def phrase(w: Words, rules: Rules, option: str, value: object) -> str:
    """Return the phrase for one value of an option, among the other options of `rules`."""
    wording = WORDING[option]
    if option == "jokers" and value and JOKER in rules.pickup_cards:
        return w.say("jokers are pick-ups")
    if option == "jokers" and value and rules.swap is JOKER:
        return phrase(w, rules, "swap", JOKER)
    if option == "values" and not isinstance(value, Values):
        return w.say("custom card values")
    if value in wording.phrases:
        return w.say(wording.phrases[value], penalty=rules.call_penalty)
    if isinstance(value, int):
        return w.say(wording.other, n=value, cards=w.cards(value))
    return w.say(
        wording.other, ranks=w.say("jokers") if value is JOKER else w.ranks(Rank(str(value)))
    )


def written(value: object) -> str:
    """Return a value as a select holds it and `with_options` reads it."""
    return str(value) if isinstance(value, str) else json.dumps(value)
