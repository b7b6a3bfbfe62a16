"""The games that can be chosen by name."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from enum import StrEnum


class Preset(StrEnum):
    CLASSIC = "classic"
    ACTION = "action"
    PARTY = "party"
    FAMILY = "family"


@dataclass(frozen=True, slots=True)
class Game:
    """A preset's seating, and the options that differ from their defaults, as records have them."""

    options: Mapping[str, object]
    most_seats: int = 8
    extra_packs_from: tuple[int, ...] = (6,)
    seven_cards_for: Container[int] = ()  # Other numbers of seats get five.


_ONE_HAND = {"wild_starter": "dealer_names", "length": {"hands": 1}}
_ACTIONS = _ONE_HAND | {"skip": "Q", "reverse": "A", "pickups": {"2": 2}}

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
}
