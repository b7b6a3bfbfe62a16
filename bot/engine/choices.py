"""The values that options take, and how they are read from JSON."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeVar

from bot.engine.cards import JOKER, Card, Rank

T = TypeVar("T")

PICKUP_SIZES = range(1, 6)
LENGTHS = {"hands": range(1, 21), "points": range(50, 1001)}

Pickups = tuple[tuple[Rank | Card, int], ...]


class RulesError(ValueError):
    """Options that make no game."""


class AfterDraw(StrEnum):
    MUST_PLAY = "must_play"
    MAY_PLAY = "may_play"
    TURN_ENDS = "turn_ends"


class WildStarter(StrEnum):
    OWN_SUIT = "own_suit"
    DEALER_NAMES = "dealer_names"
    BURY = "bury"
    ANYTHING = "anything"


class LastCard(StrEnum):
    ANNOUNCED = "announced"
    CALLED = "called"


class Values(StrEnum):
    STANDARD = "standard"
    ACTION = "action"


class NextLead(StrEnum):
    WINNER = "winner"
    ROTATE = "rotate"


@dataclass(frozen=True, slots=True)
class Length:
    """A match ends after so many hands, or when a total reaches so many points."""

    unit: Literal["hands", "points"]
    count: int

    def __post_init__(self) -> None:
        allowed = LENGTHS[self.unit]
        if self.count not in allowed:
            raise RulesError(f"length must be {allowed[0]} to {allowed[-1]} {self.unit}")


def spelling(value: object) -> str:
    """Spell a value so that letter case, spaces and quotes round a number make no difference."""
    return (value if isinstance(value, str) else json.dumps(value)).strip().lower()


def read_choice(value: object, choices: Iterable[T], described: str = "") -> T:
    known = {spelling(choice): choice for choice in choices}
    if spelling(value) not in known:
        allowed = described or "one of " + ", ".join(map(json.dumps, known.values()))
        raise RulesError(f"{json.dumps(value)[:40]} is not {allowed}")
    return known[spelling(value)]


def read_pickups(value: object) -> Pickups:
    if not isinstance(value, dict):
        raise RulesError('write it like {"2": 2, "QS": 5}')
    faces: list[Rank | Card] = [*Rank, *(card for card in Card if card is not JOKER)]
    keys = [read_choice(key, faces, 'a rank or a card, such as "2" or "QS"') for key in value]
    if len(set(keys)) < len(keys):
        raise RulesError("a rank or card is given twice")
    return tuple(zip(keys, (read_choice(n, PICKUP_SIZES) for n in value.values()), strict=True))


def read_length(value: object) -> Length:
    if isinstance(value, dict):
        match [(spelling(unit), count) for unit, count in value.items()]:
            case [("hands", count)] if type(count) is int:
                return Length("hands", count)
            case [("points", count)] if type(count) is int:
                return Length("points", count)
    raise RulesError('write it like {"hands": 3} or {"points": 100}')
