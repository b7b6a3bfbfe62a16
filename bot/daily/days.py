"""The daily deal's calendar: when a day ends, and which game it has."""

from dataclasses import replace
from datetime import UTC, date, datetime, time

from bot.engine.choices import ONE_HAND
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS, Rules
from bot.scoring.daily import DAY

GRACE = 15 * 60  # After midnight, to finish a hand that was begun before it.

_GAMES = (  # From Monday.
    Preset.CLASSIC,
    Preset.ACTION,
    Preset.MAU_MAU,
    Preset.SWITCH,
    Preset.PESTEN,
    Preset.LAST_CARD,
    Preset.HUIT_AMERICAIN,
)


def ends_at(day: date) -> float:
    return datetime.combine(day + DAY, time(), UTC).timestamp()


def closes_at(day: date) -> float:
    """Return when the day's unfinished attempts are played out."""
    return ends_at(day) + GRACE


def game(day: date) -> Preset:
    return _GAMES[day.weekday()]


def rules(day: date) -> Rules:
    return replace(PRESETS[game(day)], length=ONE_HAND)
