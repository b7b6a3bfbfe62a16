"""The games that can be chosen by name."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from enum import StrEnum


class Preset(StrEnum):
    CLASSIC = "classic"
    ACTION = "action"
    PARTY = "party"
    FAMILY = "family"
    MAU_MAU = "mau-mau"
    PRSI = "prsi"
    TSCHAU_SEPP = "tschau-sepp"
    PESTEN = "pesten"
    SWITCH = "switch"
    HUIT_AMERICAIN = "huit-americain"
    LAST_CARD = "last-card"
    COUNTDOWN = "countdown"
    SWAP = "swap"
    MAYHEM = "mayhem"
    CRATES = "crates"


@dataclass(frozen=True, slots=True)
class Game:
    """A preset's seating, and the options that differ from their defaults, as records have them."""

    options: Mapping[str, object]
    most_seats: int = 8
    extra_packs_from: tuple[int, ...] = (6,)
    seven_cards_for: Container[int] = ()  # Other numbers of seats get five.
    call: str | None = None  # What its players say for "Last card!", in whatever language.


_ONE_HAND: dict[str, object] = {"wild_starter": "dealer_names", "length": {"hands": 1}}
_ACTIONS = _ONE_HAND | {"skip": "Q", "reverse": "A", "pickups": {"2": 2}}
_REGIONAL = _ONE_HAND | {
    "free_draw": True,
    "after_draw": "drawn_only",
    "pass_on_pickups": True,
    "last_card": "called",
}
_PARTY_GAME: dict[str, object] = {
    "free_draw": True,
    "wild_starter": "own_suit",
    "length": {"hands": 1},
}
_PLAIN_FINISH = {"starter": "plain", "finish_on_wild": False, "finish_on_action": False}

GAMES = {
    Preset.CLASSIC: Game(
        {"draws": 3, "free_draw": True, "wild_starter": "own_suit"}
        | {"length": {"points": 100}, "next_lead": "winner"},
        most_seats=7,
        seven_cards_for=(2,),
    ),
    Preset.ACTION: Game(
        _ACTIONS | {"after_draw": "turn_ends", "pass_on_pickups": True, "last_card": "called"},
        seven_cards_for=(2,),
    ),
    Preset.PARTY: Game(
        _ACTIONS | {"after_draw": "may_play", "reverse_skips": True, "values": "action"},
        most_seats=16,
        extra_packs_from=(5, 11),
        seven_cards_for=(2, *range(5, 17)),
    ),
    Preset.FAMILY: Game({"reshuffle": False, "wild_starter": "bury", "length": {"hands": 3}}),
    Preset.MAU_MAU: Game(
        _REGIONAL
        | {"pack": 32, "deal": 5, "wild": "J", "skip": "8", "pickups": {"7": 2}}
        | {"wild_on_wild": False, "values": {"J": 20, "A": 11}, "wild_out_doubles": True}
        | {"length": {"hands": 3}},
        call="Mau!",
    ),
    Preset.PRSI: Game(
        _REGIONAL
        | {"pack": 32, "deal": 4, "wild": "Q", "skip": "A", "pickups": {"7": 2}}
        | {"answer_skips": True, "after_draw": "turn_ends", "wild_starter": "own_suit"}
        | {"last_card": "announced"},
    ),
    Preset.TSCHAU_SEPP: Game(
        _REGIONAL
        | {"pack": 36, "deal": 5, "wild": "J", "skip": "8", "reverse": "10", "again": "A"}
        | {"pickups": {"7": 2}, "reverse_skips": True},
        extra_packs_from=(5,),
        call="Tschau!",
    ),
    Preset.PESTEN: Game(
        _REGIONAL
        | _PLAIN_FINISH
        | {"jokers": True, "deal": 7, "wild": "J", "skip": "8", "reverse": "A", "again": "7"}
        | {"pickups": {"2": 2, "JK": 5}, "mixed_pickups": True, "play_after_paying": True}
        | {"reverse_skips": True},
        extra_packs_from=(5,),
        call="Laatste kaart!",
    ),
    Preset.SWITCH: Game(
        _REGIONAL
        | _PLAIN_FINISH
        | {"deal": 7, "wild": "A", "skip": "8", "reverse": "K", "again": "Q"}
        | {"pickups": {"2": 2, "JS": 5, "JC": 5}, "mixed_pickups": True, "cancel": ["JH", "JD"]}
        | {"reverse_skips": True, "bursts": True, "runs": True},
        extra_packs_from=(5,),
    ),
    Preset.HUIT_AMERICAIN: Game(
        _REGIONAL
        | {"jokers": True, "deal": 7, "skip": "J", "reverse": "A", "starter": "plain"}
        | {"pickups": {"2": 2, "2S": 4, "JK": 5}, "pass_on_pickups": False}
        | {"values": {"J": 20, "A": 20, "2": 20}, "length": {"hands": 3}},
        extra_packs_from=(5,),
        call="Carte !",
    ),
    Preset.LAST_CARD: Game(
        _REGIONAL
        | {"deal": 7, "wild": "A", "skip": "10", "pickups": {"2": 2, "5": 5}}
        | {"starter": "inert", "bursts": True, "after_draw": "turn_ends"},
        extra_packs_from=(5,),
    ),
    Preset.COUNTDOWN: Game(
        _REGIONAL
        | {"countdown": 8, "deal": 8, "skip": "J", "pickups": {"2": 2, "QS": 5}}
        | {"starter": "inert", "bursts": True, "last_card": "announced"},
        extra_packs_from=(5,),
    ),
    Preset.SWAP: Game(
        _PARTY_GAME
        | {"jokers": True, "deal": 5, "skip": "J", "reverse": "Q", "all_draw": "K", "swap": "JK"}
        | {"swap_with": "next", "after_draw": "may_play", "starter": "plain"}
        | {"reverse_skips": True},
    ),
    Preset.MAYHEM: Game(
        _PARTY_GAME
        | {"jokers": True, "deal": 7, "skip": "J", "reverse": "Q", "swap": "7", "rotate": "10"}
        | {"pickups": {"2": 2, "JK": 4}, "joker_names_suit": True, "pass_on_pickups": True}
        | {"mixed_pickups": True, "reverse_skips": True, "after_draw": "drawn_only"}
        | {"starter": "plain", "last_card": "caught", "values": "action"},
        extra_packs_from=(5,),
    ),
    Preset.CRATES: Game(
        {"deal": "ladder", "colour_wild": "9", "pickups": {"2": 2}, "raises": "A", "skip": "4"}
        | {"all_draw": "5", "again": "6", "across": "7", "reverse": "10", "pass_on_pickups": True}
        | {"mixed_pickups": True, "last_card_acts": True, "teams": True, "after_draw": "turn_ends"}
        | {"wild_starter": "dealer_names", "last_card": "called", "values": "crates"}
        | {"length": {"hands": 15}},
    ),
}
