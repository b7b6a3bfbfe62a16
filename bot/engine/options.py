"""Rules written as a preset and the options that differ from it, in JSON's terms."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from bot.engine.cards import JOKER, Card, Rank
from bot.engine.rules import (
    DEAL_SIZES,
    PICKUP_SIZES,
    PRESETS,
    AfterDraw,
    LastCard,
    Length,
    NextLead,
    Pickups,
    Preset,
    Rules,
    RulesError,
    Values,
    WildStarter,
)

T = TypeVar("T")


def _spelling(value: object) -> str:
    """Spell a value so that letter case, spaces and quotes round a number make no difference."""
    return (value if isinstance(value, str) else json.dumps(value)).strip().lower()


def _one_of(choices: Iterable[T], described: str = "") -> Callable[[object], T]:
    known = {_spelling(choice): choice for choice in choices}
    allowed = described or "one of " + ", ".join(map(json.dumps, known.values()))

    def read(value: object) -> T:
        try:
            return known[_spelling(value)]
        except KeyError:
            raise RulesError(f"{json.dumps(value)[:40]} is not {allowed}") from None

    return read


_FACES: list[Rank | Card] = [*Rank, *(card for card in Card if card is not JOKER)]
_pickup_key = _one_of(_FACES, 'a rank or a card, such as "2" or "QS"')
_pickup_size = _one_of(PICKUP_SIZES)
_switch = _one_of([True, False])
_rank_or_none = _one_of([*Rank, None])


def _pickups(value: object) -> Pickups:
    if not isinstance(value, dict):
        raise RulesError('write it like {"2": 2, "QS": 5}')
    pickups = {_pickup_key(key): _pickup_size(size) for key, size in value.items()}
    if len(pickups) < len(value):
        raise RulesError("a rank or card is given twice")
    return tuple(pickups.items())


def _length(value: object) -> Length:
    if isinstance(value, dict):
        match [(_spelling(unit), count) for unit, count in value.items()]:
            case [("hands", count)] if type(count) is int:
                return Length("hands", count)
            case [("points", count)] if type(count) is int:
                return Length("points", count)
    raise RulesError('write it like {"hands": 3} or {"points": 100}')


_READERS: dict[str, Callable[[object], object]] = {
    "deal": _one_of([*DEAL_SIZES, None]),
    "draws": _one_of([1, 3, "until"]),
    "free_draw": _switch,
    "after_draw": _one_of(AfterDraw),
    "reshuffle": _switch,
    "wild": _one_of(Rank),
    "wild_starter": _one_of(WildStarter),
    "finish_on_wild": _switch,
    "skip": _rank_or_none,
    "reverse": _rank_or_none,
    "reverse_skips": _switch,
    "pickups": _pickups,
    "pass_on_pickups": _switch,
    "bursts": _switch,
    "jokers": _switch,
    "last_card": _one_of(LastCard),
    "values": _one_of(Values),
    "winner_collects": _switch,
    "length": _length,
    "next_lead": _one_of(NextLead),
}
OPTIONS = tuple(_READERS)

read_preset = _one_of(Preset)


def with_options(rules: Rules, options: Mapping[str, object]) -> Rules:
    """Replace each option's value whole. Raises `RulesError`, naming the option at fault."""
    values: dict[str, object] = {}
    for written, value in options.items():
        name = _spelling(written)
        if name not in _READERS:
            raise RulesError(f"there is no option {json.dumps(written[:40])}")
        if name in values:
            raise RulesError(f"option {name} is given twice")
        try:
            values[name] = _READERS[name](value)
        except RulesError as error:
            raise RulesError(f"option {name}: {error}") from None
    return replace(rules, **values)  # type: ignore[arg-type]  # Each reader gives its field's type.


def house_rules(rules: Rules) -> dict[str, object]:
    """Return the options that differ from the preset, as `with_options` reads them."""
    preset = PRESETS[rules.preset]
    written = {"pickups": dict(rules.pickups), "length": {rules.length.unit: rules.length.count}}
    return {
        name: written.get(name, getattr(rules, name))
        for name in OPTIONS
        if getattr(rules, name) != getattr(preset, name)
    }
