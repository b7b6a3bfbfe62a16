"""House rules: changing the options of a preset, and listing what was changed."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.engine.cards import JOKER, Rank, Suit
from bot.engine.choices import Values, read_choice
from bot.engine.presets import Preset
from bot.engine.rules import OPTIONS, PRESETS, Rules, read_options


def read_preset(value: object) -> Preset:
    return read_choice(value, Preset)


def with_options(rules: Rules, options: Mapping[str, object]) -> Rules:
    """Replace each option's value whole. Raises `RulesError`, naming the option at fault."""
    return replace(rules, **read_options(options))  # type: ignore[arg-type]


def house_rules(rules: Rules) -> dict[str, object]:
    """Return the options that differ from the preset, as `with_options` reads them."""
    preset = PRESETS[rules.preset]
    written = {
        "pickups": dict(rules.pickups),
        "cancel": [*rules.cancel],
        "values": rules.values if isinstance(rules.values, Values) else dict(rules.values),
        "length": {rules.length.unit: rules.length.count},
    }
    return {
        name: written.get(name, getattr(rules, name))
        for name in OPTIONS
        if getattr(rules, name) != getattr(preset, name)
    }


def change(rules: Rules, name: str, value: object) -> tuple[Rules, list[str]]:
    """Set one option as a host does: switching it off also switches off whatever needs it.

    Return the rules, and the options that were taken along. Raises `RulesError`.
    """
    along: dict[str, object] = {}
    if read_options({name: value}) == {name: False}:
        for other, option in OPTIONS.items():
            if any(it.option == name and it.when(getattr(rules, other)) for it in option.needs):
                along[other] = getattr(Rules, other)  # Its default.
    if "pickups" in along:  # Only the joker's needs anything.
        along["pickups"] = {face: size for face, size in rules.pickups if face is not JOKER}
    return with_options(rules, {name: value} | along), [*along]


def reset(rules: Rules) -> Rules:
    """Go back to the preset, but keep the length."""
    return replace(PRESETS[rules.preset], length=rules.length)


def add_pickups(rules: Rules, ranks: list[Rank], suits: Iterable[Suit], size: int) -> Rules:
    """Make pick-ups of these ranks, or only of their cards in `suits` if any are given."""
    faces = [rank + suit for suit in suits for rank in ranks] or ranks
    return with_options(rules, {"pickups": {**dict(rules.pickups), **dict.fromkeys(faces, size)}})


def remove_pickup(rules: Rules, face: str | None) -> Rules:
    """Remove the pick-up of one rank or card, or with None all of them."""
    return replace(rules, pickups=tuple(it for it in rules.pickups if face not in (it[0], None)))
