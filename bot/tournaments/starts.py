"""Reads when a tournament starts, as people type it. What is ambiguous is never guessed."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from enum import Enum, auto
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

MOST_DAYS_AHEAD = 90

_TIMESTAMP = re.compile(r"<t:([0-9]{1,12})(?::[a-z])?>|([0-9]{10})")
_AMOUNT = re.compile(r"([0-9]+(?:[.,][0-9]+)?) ?([^\W\d]*)(?:,| and| und| y)? ?")
_SECONDS = {
    **dict.fromkeys(("m", "min", "minute", "minuten", "minuto"), 60),
    **dict.fromkeys(("h", "hr", "hour", "std", "stunde", "stunden", "hora"), 3600),
    **dict.fromkeys(("d", "day", "tag", "tagen", "día", "dia"), 24 * 3600),
    **dict.fromkeys(("w", "week", "woche", "wochen", "semana"), 7 * 24 * 3600),
}
_DAYS = {"today": 0, "tonight": 0, "heute": 0, "hoy": 0, "tomorrow": 1, "morgen": 1, "mañana": 1}
_OFFSET = re.compile(r"(.*?) ?(?:utc|gmt)? ?([+-])([0-9]{1,2})(?::?([0-5][0-9]))?")
# People write EST in summer too, so an abbreviation may mean its offset or its region's time.
_ABBREVIATIONS: dict[str, tuple[str | float, ...]] = {
    "utc": (0,), "gmt": (0,), "z": (0,), "uk": ("Europe/London",), "bst": (1, "Europe/London"),
    "cet": (1, "Europe/Berlin"), "cest": (2, "Europe/Berlin"),
    "mez": (1, "Europe/Berlin"), "mesz": (2, "Europe/Berlin"),
    "eet": (2, "Europe/Athens"), "eest": (3, "Europe/Athens"), "msk": (3,),
    "et": ("America/New_York",), "est": (-5, "America/New_York"), "edt": (-4, "America/New_York"),
    "ct": ("America/Chicago",), "cst": (-6, "America/Chicago", 8), "cdt": (-5, "America/Chicago"),
    "mt": ("America/Denver",), "mst": (-7, "America/Denver"), "mdt": (-6, "America/Denver"),
    "pt": ("America/Los_Angeles",), "pst": (-8, "America/Los_Angeles"),
    "pdt": (-7, "America/Los_Angeles"), "brt": (-3,), "ist": (5.5, 1, 2), "sgt": (8,),
    "jst": (9,), "kst": (9,), "aest": (10, "Australia/Sydney"), "aedt": (11, "Australia/Sydney"),
    "wib": (7,), "wita": (8,), "wit": (9,), "trt": (3,), "мск": (3,),
}  # fmt: skip


class Doubt(Enum):
    UNREADABLE = auto()
    NO_ZONE = auto()
    AMBIGUOUS = auto()
    PAST = auto()
    TOO_FAR = auto()


class UnclearStart(Exception):
    def __init__(self, doubt: Doubt, readings: tuple[int, ...] = ()) -> None:
        super().__init__(doubt.name)
        self.doubt = doubt
        self.readings = readings  # What an ambiguous time may mean.


def read_start(written: str, now: float) -> int:
    """Return seconds since the epoch. Raises `UnclearStart`."""
    typed = " ".join(written.lower().replace("`", "").split())
    if stamp := _TIMESTAMP.fullmatch(typed):
        readings = {float(stamp[1] or stamp[2])}
    elif (wait := _duration(typed)) is not None:
        readings = {now + wait}
    else:
        readings = _clock_times(typed, now)
    if max(readings) <= now:
        raise UnclearStart(Doubt.PAST)
    possible = sorted(int(it) for it in readings if 0 < it - now <= MOST_DAYS_AHEAD * 24 * 3600)
    if not possible:
        raise UnclearStart(Doubt.TOO_FAR)
    if len(possible) > 1:
        raise UnclearStart(Doubt.AMBIGUOUS, tuple(possible))
    return possible[0]


def _duration(typed: str) -> float | None:
    """Read `in 30 minutes`, `1.5 hours` or `in 1h30`. A bare `20h30` may be a time of day."""
    rest = re.sub(r"^(in|en) | from now$", "", typed)
    if rest != typed:
        rest = re.sub(r"(?<=h)([0-9]+)$", r"\1m", rest)
    rest = re.sub(r"^(an?|one|einer?|una?) ", "1 ", rest.replace("half an ", "0.5 "))
    amounts = [
        (float(number.replace(",", ".")), _SECONDS.get(unit.removesuffix("s")))
        for number, unit in _AMOUNT.findall(rest)
    ]
    if not amounts or _AMOUNT.sub("", rest) or not all(unit for _, unit in amounts):
        return None
    return sum(number * (unit or 0) for number, unit in amounts)


def _clock_times(typed: str, now: float) -> set[float]:
    """Return every moment that a time, with or without a date, may mean."""
    typed, zones = _split_zone(typed)
    words = [word for word in typed.replace(",", " ").split() if word not in ("at", "um", "uhr")]
    day = next((word for word in words if word in _DAYS), None)
    typed = " ".join(word for word in words if word != day)
    typed = re.sub(r"\b([0-9]{1,2})\.([0-9]{2})( ?[ap]m)?$", r"\1:\2\3", typed)  # 20.30
    typed = re.sub(r"^([0-9]{1,2})\.([0-9]{1,2})\.? ", r"\1/\2 ", typed)  # 25.03.
    typed = re.sub(r"(^| )([0-9]{1,2})$", r"\1\2:00", typed.replace("noon", "12pm"))
    hour = re.search(r"(?<![0-9:])([0-9]{1,2})(?::[0-9]{2}|h| ?[ap]\.?m)", typed)
    if hour is None:
        raise UnclearStart(Doubt.UNREADABLE)
    year_first = re.match(r"[0-9]{4}-", typed)
    # 8:30 may be in the evening; 08:30 and 20:30 are plain.
    either_half = hour[1][0] != "0" and int(hour[1]) <= 12 and not re.search(r"[ap]\.?m\b", typed)
    shifts = (0, 12 if hour[1] != "12" else -12) if either_half and not year_first else (0,)
    readings: set[float] = set()
    for zone in zones or [UTC]:
        today = datetime.fromtimestamp(now, zone).replace(hour=0, minute=0, second=0, microsecond=0)
        # What is left out is taken from today or, if that makes it past, from the next that fits.
        later = (0, 1, 365) if day is None else (_DAYS[day],)
        for day_first in (False,) if year_first else (False, True):
            for shift in shifts:
                days = (today + timedelta(days) for days in later)
                times = [_parse(typed, it, day_first) + timedelta(hours=shift) for it in days]
                time = next((it for it in times if it.timestamp() > now), times[0])
                # When the clocks change, an hour comes twice or not at all.
                readings |= {time.replace(fold=fold).timestamp() for fold in (0, 1)}
    if not zones:
        raise UnclearStart(Doubt.NO_ZONE)
    return readings


def _parse(typed: str, default: datetime, day_first: bool) -> datetime:
    """Read the day and the month in the order asked for, or else in the only one that fits."""
    for order in (day_first, not day_first):
        with suppress(ValueError, OverflowError):
            return parser.parse(typed, default=default, dayfirst=order, ignoretz=True)
    raise UnclearStart(Doubt.UNREADABLE)


def _split_zone(typed: str) -> tuple[str, list[tzinfo]]:
    """Take the zone off the end. dateutil would read `UTC+2` as two hours behind."""
    if (offset := _OFFSET.fullmatch(typed)) and int(offset[3]) <= 14:
        minutes = int(offset[3]) * 60 + int(offset[4] or 0)
        return offset[1], [timezone(timedelta(minutes=minutes if offset[2] == "+" else -minutes))]
    words = re.sub(r"(?<=[0-9])z$", " z", typed).removesuffix(" time").split()
    for start in range(1, len(words)):
        name = "_".join(words[start:]).strip("()")
        if meanings := _ABBREVIATIONS.get(name) or _places().get(name):
            return " ".join(words[:start]), [
                ZoneInfo(it) if isinstance(it, str) else timezone(timedelta(hours=it))
                for it in meanings
            ]
    return typed, []


@cache
def _places() -> dict[str, tuple[str]]:
    """Know each zone by its full name and by its city: `europe/berlin` and `berlin`."""
    zones = sorted(zone for zone in available_timezones() if "/" in zone)
    return {name.lower(): (zone,) for zone in zones for name in (zone, zone.rpartition("/")[2])}
