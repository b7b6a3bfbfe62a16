"""The values that options take, and how they are read from JSON."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeVar

from bot.engine.cards import JOKER, Card, Cards, Rank

T = TypeVar("T")

PICKUP_SIZES = range(1, 8)
CARD_VALUES = range(101)
LENGTHS = {"hands": range(1, 21), "points": range(50, 1001)}

ByFace = tuple[tuple[Rank | Card, int], ...]
"""A number for each of some ranks and single cards."""


class RulesError(ValueError):
    """Options that make no game."""


class AfterDraw(StrEnum):
    MUST_PLAY = "must_play"
    MAY_PLAY = "may_play"
    TURN_ENDS = "turn_ends"
    DRAWN_ONLY = "drawn_only"

    @property
    def may_keep(self) -> bool:
        """Whether a player who has drawn may pass with a playable card."""
        return self in (AfterDraw.MAY_PLAY, AfterDraw.DRAWN_ONLY)


class Starter(StrEnum):
    ACTS = "acts"
    PLAIN = "plain"
    INERT = "inert"


class WildStarter(StrEnum):
    OWN_SUIT = "own_suit"
    DEALER_NAMES = "dealer_names"
    BURY = "bury"
    ANYTHING = "anything"


class LastCard(StrEnum):
    ANNOUNCED = "announced"
    CALLED = "called"
    CAUGHT = "caught"

    @property
    def needs_call(self) -> bool:
        return self is not LastCard.ANNOUNCED


class SwapWith(StrEnum):
    CHOSEN = "chosen"
    NEXT = "next"


class Values(StrEnum):
    STANDARD = "standard"
    ACTION = "action"
    CRATES = "crates"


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


ONE_HAND = Length("hands", 1)


def spelling(value: object) -> str:
    """Spell a value so that letter case, spaces and quotes round a number make no difference."""
    return (value if isinstance(value, str) else json.dumps(value)).strip().lower()


def read_choice(value: object, choices: Iterable[T], described: str = "") -> T:
    known = {spelling(choice): choice for choice in choices}
    if spelling(value) not in known:
        allowed = described or "one of " + ", ".join(map(json.dumps, known.values()))
        raise RulesError(f"{json.dumps(value)[:40]} is not {allowed}")
    return known[spelling(value)]


def _each_once(written: Iterable[object], faces: Iterable[T], described: str) -> list[T]:
    read = [read_choice(face, faces, described) for face in written]
    if len(set(read)) < len(read):
        raise RulesError("a rank or card is given twice")
    return read


def read_pickups(value: object) -> ByFace:
    if not isinstance(value, dict):
        raise RulesError('write it like {"2": 2, "QS": 5}')
    faces: list[Rank | Card] = [*Rank, *Card]
    keys = _each_once(value, faces, 'a rank or a card, such as "2" or "QS"')
    return tuple(zip(keys, (read_choice(n, PICKUP_SIZES) for n in value.values()), strict=True))


def read_cancel(value: object) -> Cards:
    if not isinstance(value, list | tuple):
        raise RulesError('write it like ["JH", "JD"]')
    return tuple(_each_once(value, [it for it in Card if it.suit], 'a card such as "JH"'))


def read_values(value: object) -> Values | ByFace:
    if not isinstance(value, dict):
        return read_choice(
            value, Values, '"standard", "action", "crates", or like {"J": 20, "A": 11}'
        )
    faces: list[Rank | Card] = [*Rank, JOKER]
    keys = _each_once(value, faces, 'a rank or "JK"')
    points = (read_choice(n, CARD_VALUES, "0 to 100 points") for n in value.values())
    return tuple(sorted(zip(keys, points, strict=True))) or Values.STANDARD


def read_length(value: object) -> Length:
    if isinstance(value, dict):
        match [(spelling(unit), count) for unit, count in value.items()]:
            case [("hands", count)] if type(count) is int:
                return Length("hands", count)
            case [("points", count)] if type(count) is int:
                return Length("points", count)
    raise RulesError('write it like {"hands": 3} or {"points": 100}')
