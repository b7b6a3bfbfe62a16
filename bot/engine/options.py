"""House rules: a preset's options as a record gives them, and listing what was changed."""

from collections.abc import Mapping
from dataclasses import replace

from bot.engine.choices import Values
from bot.engine.rules import OPTIONS, PRESETS, Rules, read_options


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
