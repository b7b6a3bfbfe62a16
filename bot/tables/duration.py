"""Roughly how long a match takes, by a formula that `benchmarks/durations.py` fits to simulations.

docs/performance.md gives the method, and how far off it is.
"""

import json
from collections.abc import Mapping
from math import exp, log
from pathlib import Path

from bot.engine.rules import MIN_SEATS, OPTIONS, Rules
from bot.tables.steps.schedule import COMPUTER_RUN

PERSON_SECONDS = 4  # For a turn. This is an assumption: no person was timed.
COMPUTER_SECONDS, BREAK_SECONDS = 1.5, 8  # The default pauses.

WEIGHTS_FILE = Path(__file__).with_name("duration.json")
_WEIGHTS: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_text())


def features(rules: Rules, seats: int) -> dict[str, float]:
    """Return the numbers that the formula weighs. A new option is among them by itself."""
    size = log(seats)
    pickups = log(1 + rules.pickup_total / 52)
    found = {
        "always": 1,
        "seats": size,
        "two seats": seats == MIN_SEATS,
        "dealt": log(rules.deal_size(seats)),
        "levels": log(rules.countdown or 1),
        "levels by seats": log(rules.countdown or 1) * size,
        "packs": rules.packs(seats),
        "pick-ups": pickups,
        "pick-ups by seats": pickups * size,
        "pick-ups, reshuffled": pickups * rules.reshuffle,
        "pick-ups, passed on": pickups * rules.pass_on_pickups,
        "collected by seats": size * rules.winner_collects,
        rules.preset: 1,
        f"{rules.preset} by seats": size,
    }
    for name, option in OPTIONS.items():
        value = getattr(rules, name)
        if value and value in [*option.choices] and option.matters(rules):
            found[name if option.role else f"{name} {value}"] = 1
    return found


def target_features(rules: Rules, seats: int, points: int) -> dict[str, float]:
    target = log(points / 100)
    return features(rules, seats) | {
        "target": target,
        "target by seats": target * log(seats),
        "target by levels": target * log(rules.countdown or 1),
        "target, collected": target * rules.winner_collects,
    }


def hands(rules: Rules, seats: int) -> float:
    if rules.length.unit == "hands":
        return rules.length.count
    # On average, half of the last hand's score overshoots the target.
    return max(0.5 + _weighed("hands", target_features(rules, seats, rules.length.count)), 1)


def turns_each(rules: Rules, seats: int) -> float:
    """Return how many turns one seat has in the whole match."""
    return hands(rules, seats) * _weighed("turns", features(rules, seats)) / seats


def seconds(rules: Rules, people: int, computers: int) -> float:
    pauses = min(computers * COMPUTER_SECONDS, people * COMPUTER_RUN)  # In one round of turns.
    breaks = (hands(rules, people + computers) - 1) * BREAK_SECONDS
    return turns_each(rules, people + computers) * (people * PERSON_SECONDS + pauses) + breaks


def _weighed(what: str, found: Mapping[str, float]) -> float:
    return exp(sum(_WEIGHTS[what].get(name, 0) * value for name, value in found.items()))
