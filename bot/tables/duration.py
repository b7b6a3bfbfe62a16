"""Roughly how long a match takes, scaled from how long a hand of its preset was measured to take.

`python -m benchmarks.durations check` says how far off it is.
"""

from math import sqrt
from statistics import fmean

from bot.engine.crates import LADDER
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS, Rules
from bot.tables.steps.schedule import COMPUTER_RUN

PERSON_SECONDS = 4  # For a turn. This is an assumption: no person was timed.
COMPUTER_SECONDS, BREAK_SECONDS = 1.5, 8  # The default pauses.

MEASURED_SEATS = 4
TURNS_A_HAND = {  # From `python -m benchmarks.durations measure`.
    Preset.CLASSIC: 31,
    Preset.ACTION: 31,
    Preset.PARTY: 30,
    Preset.FAMILY: 25,
    Preset.MAU_MAU: 27,
    Preset.PRSI: 23,
    Preset.TSCHAU_SEPP: 29,
    Preset.PESTEN: 53,
    Preset.SWITCH: 33,
    Preset.HUIT_AMERICAIN: 44,
    Preset.LAST_CARD: 45,
    Preset.COUNTDOWN: 369,
    Preset.SWAP: 34,
    Preset.MAYHEM: 67,
    Preset.CRATES: 37,
}
# Round numbers, which `python -m benchmarks.durations check` tries.
_CARDS_A_LEVEL = 6  # What a countdown's level costs beyond its own cards, in cards to play.
_POINTS_A_HAND = 20  # That the highest total gains, before one for each card of the pick-ups.
_POINTS_A_COUNTDOWN = 8  # Its losers are left with few cards.


def turns_each(rules: Rules, seats: int) -> float:
    """Return how many turns one seat has in the whole match."""
    scale = _size(rules, seats) / _size(PRESETS[rules.preset], MEASURED_SEATS)
    return _hands(rules, seats) * TURNS_A_HAND[rules.preset] * scale / seats


def seconds(rules: Rules, people: int, computers: int) -> float:
    pauses = min(computers * COMPUTER_SECONDS, people * COMPUTER_RUN)  # In one round of turns.
    breaks = (_hands(rules, people + computers) - 1) * BREAK_SECONDS
    return turns_each(rules, people + computers) * (people * PERSON_SECONDS + pauses) + breaks


def _size(rules: Rules, seats: int) -> float:
    """A hand's turns grow with the cards that its winner must play, the pick-ups and the seats."""
    cards = fmean(LADDER) if rules.deal == "ladder" else rules.deal_size(seats)
    if rules.countdown:
        cards = sum(level + _CARDS_A_LEVEL for level in range(1, rules.countdown + 1))
    return cards * (1 + rules.pickup_total(seats) / 52) * sqrt(seats)


def _hands(rules: Rules, seats: int) -> float:
    if rules.length.unit == "hands":
        return rules.length.count
    points = _POINTS_A_COUNTDOWN if rules.countdown else _POINTS_A_HAND + rules.pickup_total()
    points *= sqrt(seats / MEASURED_SEATS) * (sqrt(seats) if rules.winner_collects else 1)
    # On average, half of the last hand's score overshoots the target.
    return max(0.5 + rules.length.count / points, 1)
