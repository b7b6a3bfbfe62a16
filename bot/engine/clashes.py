"""The ways in which options can contradict each other."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.cards import JOKER, Card, Rank
from bot.engine.choices import RulesError
from bot.engine.effects import Effect


@dataclass(frozen=True, slots=True)
class Need:
    """The value that another option must have, while `when` holds of this option's value."""

    option: str
    value: object = True
    when: Callable[..., bool] = bool

    def is_met_by(self, value: object) -> bool:
        return value == self.value

    def __str__(self) -> str:
        return f"{self.option} to be {json.dumps(self.value)}"


class NeedJokerPickUp(Need):
    def is_met_by(self, value: object) -> bool:
        return isinstance(value, tuple) and JOKER in dict(value)

    def __str__(self) -> str:
        return f'"{JOKER}" in {self.option}'


class NeedClash(RulesError):
    def __init__(self, option: str, value: object, need: Need) -> None:
        said = f'{option} "{value}"' if isinstance(value, str) else option
        said += ' with "JK"' * (option == "pickups")
        super().__init__(f"{said} needs {need}")
        self.option, self.value, self.need = option, value, need


class RoleClash(RulesError):
    def __init__(self, face: Rank | Card, *effects: Effect) -> None:
        first, second = (type(effect).__name__.lower() for effect in effects)
        super().__init__(f"{_named(face)} cannot be both {first} and {second}")
        self.face = face


class PackClash(RulesError):
    def __init__(self, face: Rank | Card, pack: int) -> None:
        super().__init__(f"{_named(face)} has a role, but is not in a pack of {pack}")
        self.face, self.pack = face, pack


class NoPlainCard(RulesError):
    def __init__(self) -> None:
        super().__init__("the pack has no plain card")


def _named(face: Rank | Card) -> str:
    return f"{type(face).__name__.lower()} {face}"
