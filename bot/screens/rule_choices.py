"""The options that are picked from a list, and a short phrase for each of their values.

One phrase serves as the label in the host's select and as the house rule in the lobby. A phone
shows about 26 characters of a label.
"""

import json
from dataclasses import dataclass
from enum import StrEnum

from bot.engine.cards import Rank
from bot.engine.rules import DEAL_SIZES, AfterDraw, LastCard, NextLead, Rules, Values, WildStarter
from bot.screens.words import Words, later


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
    Setting.DEAL: {None: later("deal by table size")},
    Setting.DRAWS: {
        1: later("draw one card"),
        3: later("draw up to three cards"),
        "until": later("draw until a card goes"),
    },
    Setting.FREE_DRAW: {
        False: later("draw only if nothing goes"),
        True: later("draw even if a card goes"),
    },
    Setting.AFTER_DRAW: {
        AfterDraw.MUST_PLAY: later("after drawing, must play"),
        AfterDraw.MAY_PLAY: later("after drawing, may pass"),
        AfterDraw.TURN_ENDS: later("drawing ends your turn"),
    },
    Setting.RESHUFFLE: {
        True: later("reshuffle the discards"),
        False: later("never reshuffle"),
    },
    Setting.JOKERS: {False: later("no jokers"), True: later("jokers are wild too")},
    Setting.WILD_STARTER: {
        WildStarter.OWN_SUIT: later("wild starter: its own suit"),
        WildStarter.DEALER_NAMES: later("wild starter: dealer picks"),
        WildStarter.BURY: later("wild starter: turn another"),
        WildStarter.ANYTHING: later("wild starter: any card goes"),
    },
    Setting.FINISH_ON_WILD: {
        True: later("you may go out on a wild"),
        False: later("no going out on a wild"),
    },
    Setting.SKIP: {None: later("no skips")},
    Setting.REVERSE: {None: later("no reverses")},
    Setting.REVERSE_SKIPS: {
        False: later("2 players: reverse is plain"),
        True: later("2 players: reverse skips"),
    },
    Setting.PASS_ON_PICKUPS: {
        False: later("no passing on pick-ups"),
        True: later("pick-ups can be passed on"),
    },
    Setting.BURSTS: {
        False: later("play one card at a time"),
        True: later("play several of a rank"),
    },
    Setting.LAST_CARD: {
        LastCard.ANNOUNCED: later("no need to call last card"),
        LastCard.CALLED: later("call last card or draw 2"),
    },
    Setting.VALUES: {
        Values.STANDARD: later("wilds count 50"),
        Values.ACTION: later("wilds 40, action cards 20"),
    },
    Setting.WINNER_COLLECTS: {
        False: later("score the cards you hold"),
        True: later("winner collects the points"),
    },
    Setting.NEXT_LEAD: {
        NextLead.WINNER: later("the last winner leads"),
        NextLead.ROTATE: later("take turns to lead"),
    },
}
RANK_ROLES = {
    Setting.WILD: later("{ranks} are wild"),
    Setting.SKIP: later("{ranks} skip"),
    Setting.REVERSE: later("{ranks} reverse"),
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
