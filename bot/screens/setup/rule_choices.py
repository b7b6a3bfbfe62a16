"""The options that are picked from a list, and a short phrase for each of their values.

One phrase serves as the label in the host's select and as the house rule in the lobby. A phone
shows about 26 characters of a label.
"""

import json
from dataclasses import dataclass
from enum import StrEnum

from bot.engine.cards import Rank
from bot.engine.rules import DEAL_SIZES, AfterDraw, LastCard, NextLead, Rules, Values, WildStarter
from bot.screens.kit.words import Words, gettext_noop


class Setting(StrEnum):
    """Every field of `Rules` but the preset, the pick-ups and the length."""

    DEAL = "deal"
    DRAWS = "draws"
    FREE_DRAW = "free_draw"
    AFTER_DRAW = "after_draw"
    RESHUFFLE = "reshuffle"
    WILD = "wild"
    JOKERS = "jokers"
    WILD_STARTER = "wild_starter"
    FINISH_ON_WILD = "finish_on_wild"
    SKIP = "skip"
    REVERSE = "reverse"
    REVERSE_SKIPS = "reverse_skips"
    PASS_ON_PICKUPS = "pass_on_pickups"
    BURSTS = "bursts"
    LAST_CARD = "last_card"
    VALUES = "values"
    WINNER_COLLECTS = "winner_collects"
    NEXT_LEAD = "next_lead"


@dataclass(frozen=True, slots=True)
class Choice:
    value: object
    phrase: str

    @property
    def written(self) -> str:
        """The value as `with_options` reads it."""
        return str(self.value) if isinstance(self.value, str) else json.dumps(self.value)


_PHRASES: dict[Setting, dict[object, str]] = {
    Setting.DEAL: {None: gettext_noop("deal by table size")},
    Setting.DRAWS: {
        1: gettext_noop("draw one card"),
        3: gettext_noop("draw up to three cards"),
        "until": gettext_noop("draw until a card goes"),
    },
    Setting.FREE_DRAW: {
        False: gettext_noop("draw only if nothing goes"),
        True: gettext_noop("draw even if a card goes"),
    },
    Setting.AFTER_DRAW: {
        AfterDraw.MUST_PLAY: gettext_noop("after drawing, must play"),
        AfterDraw.MAY_PLAY: gettext_noop("after drawing, may pass"),
        AfterDraw.TURN_ENDS: gettext_noop("drawing ends your turn"),
    },
    Setting.RESHUFFLE: {
        True: gettext_noop("reshuffle the discards"),
        False: gettext_noop("never reshuffle"),
    },
    Setting.JOKERS: {False: gettext_noop("no jokers"), True: gettext_noop("jokers are wild too")},
    Setting.WILD_STARTER: {
        WildStarter.OWN_SUIT: gettext_noop("wild starter: its own suit"),
        WildStarter.DEALER_NAMES: gettext_noop("wild starter: dealer picks"),
        WildStarter.BURY: gettext_noop("wild starter: turn another"),
        WildStarter.ANYTHING: gettext_noop("wild starter: any card goes"),
    },
    Setting.FINISH_ON_WILD: {
        True: gettext_noop("you may go out on a wild"),
        False: gettext_noop("no going out on a wild"),
    },
    Setting.SKIP: {None: gettext_noop("no skips")},
    Setting.REVERSE: {None: gettext_noop("no reverses")},
    Setting.REVERSE_SKIPS: {
        False: gettext_noop("2 players: reverse is plain"),
        True: gettext_noop("2 players: reverse skips"),
    },
    Setting.PASS_ON_PICKUPS: {
        False: gettext_noop("no passing on pick-ups"),
        True: gettext_noop("pick-ups can be passed on"),
    },
    Setting.BURSTS: {
        False: gettext_noop("play one card at a time"),
        True: gettext_noop("play several of a rank"),
    },
    Setting.LAST_CARD: {
        LastCard.ANNOUNCED: gettext_noop("no need to call last card"),
        LastCard.CALLED: gettext_noop("call last card or draw 2"),
    },
    Setting.VALUES: {
        Values.STANDARD: gettext_noop("wilds count 50"),
        Values.ACTION: gettext_noop("wilds 40, action cards 20"),
    },
    Setting.WINNER_COLLECTS: {
        False: gettext_noop("score the cards you hold"),
        True: gettext_noop("winner collects the points"),
    },
    Setting.NEXT_LEAD: {
        NextLead.WINNER: gettext_noop("the last winner leads"),
        NextLead.ROTATE: gettext_noop("take turns to lead"),
    },
}
RANK_ROLES = {
    Setting.WILD: gettext_noop("{ranks} are wild"),
    Setting.SKIP: gettext_noop("{ranks} skip"),
    Setting.REVERSE: gettext_noop("{ranks} reverse"),
}


def choices(w: Words, setting: Setting) -> list[Choice]:
    listed = [Choice(value, w.say(words)) for value, words in _PHRASES.get(setting, {}).items()]
    if setting is Setting.DEAL:
        listed += [Choice(n, w.say("deal {cards} each", cards=w.cards(n))) for n in DEAL_SIZES]
    elif setting in RANK_ROLES:
        listed += [Choice(rank, w.say(RANK_ROLES[setting], ranks=w.ranks(rank))) for rank in Rank]
    return listed


def phrase(w: Words, rules: Rules, setting: Setting) -> str:
    """Return the phrase for the value that these rules have."""
    return next(it.phrase for it in choices(w, setting) if it.value == getattr(rules, setting))


def applies(rules: Rules, setting: Setting) -> bool:
    """Say whether the cards that a setting is about are in the game."""
    match setting:
        case Setting.REVERSE_SKIPS:
            return rules.reverse is not None
        case Setting.PASS_ON_PICKUPS:
            return bool(rules.pickups)
    return True
