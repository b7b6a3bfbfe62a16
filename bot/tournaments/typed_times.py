"""Proposes what a typed start may mean. dateparser reads it, and the organiser then chooses."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo
from itertools import product
from typing import Literal
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_timedelta

from bot.screens.kit.languages import ENGLISH, babel_locale
from bot.tournaments.refusals import TournamentRefused, Why
from bot.zones import zones_named

MOST_DAYS_AHEAD = 90
MOST_READINGS = 6

_TIMESTAMP = re.compile(r"<t:([0-9]{1,12})(?::[a-z])?>|([0-9]{10})")
_SUGGESTION = re.compile(r".* · (.*) · .*")  # Discord may send its label in place of its value.
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{1,2}-")
# dateparser takes the 20 of `20h`, `20 Uhr` or `at 20` for a wait or a day, so it gets `20:00`.
_NUMBER = r"(?<![0-9:.])([0-9]{1,2})"
_MARK = r"(?: ?(?:h|hs|heures?|horas?|uhr|uur|o'clock)\b| ?[時时点點시]$)"
_HOURS = (
    re.compile(rf"{_NUMBER}:([0-9][0-9])(?![0-9:]){_MARK}?"),
    re.compile(rf"{_NUMBER}(?:\.| ?[h時时点點시] ?)([0-9][0-9])(?![0-9.])[分분]?{_MARK}?"),
    re.compile(rf"{_NUMBER}(){_MARK}"),
)
_LAST_NUMBER = re.compile(rf"(?<![/-]){_NUMBER}()$")
_FILLERS = ["t", "el", "las", "abend", "ce", "soir", "晚上"]  # That dateparser stumbles on.
_HALF_A_DAY = timedelta(hours=12)
_LAST_MINUTE = timedelta(hours=23, minutes=59)
_BASES = (timedelta(), _LAST_MINUTE)

_Order = Literal["DMY", "MDY", "YMD"]


@dataclass(frozen=True, slots=True)
class Readings:
    times: tuple[int, ...]  # Seconds since the epoch, the earliest first.
    certain: bool  # Whether it was a timestamp or a plain wait, which nobody need confirm.
    zone: tzinfo  # In which to spell them out.
    meant_in: Mapping[int, str]  # The zone that a time was given in, which a series keeps to.

    @property
    def sure_zone(self) -> str | None:
        return self.meant_in.get(self.times[0]) if self.certain else None


def read_start(written: str, now: float, language: str, home: tzinfo | None) -> Readings:
    """`home` is the server's zone. It may refuse, and is too slow for the event loop."""
    typed = " ".join(unicodedata.normalize("NFKC", written).lower().replace("`", "").split())
    typed, named = _split_zone(_SUGGESTION.sub(r"\1", typed))
    # Of two zones that give the same time the last is kept: a region, whose clocks may change.
    zones = sorted(named, key=lambda it: isinstance(it, ZoneInfo)) or [home or UTC]

    def readings(times: Mapping[float, tzinfo], certain: bool) -> Readings:
        meant_in = {int(at): str(zone) for at, zone in times.items() if named or home}
        return Readings(in_reach({*times}, now), certain, home or (named or zones)[0], meant_in)

    if stamp := _TIMESTAMP.fullmatch(typed):
        return readings({float(stamp[1] or stamp[2]): zones[-1]}, True)
    own = "zh-Hant" if language == "zh-TW" else babel_locale(language).language
    for tongue in dict.fromkeys((own, ENGLISH)):
        wait, plainly = _wait(typed, now, tongue)
        times = {} if plainly else {it: z for z in zones for it in _times(typed, now, tongue, z)}
        if times and not (named or home):
            raise TournamentRefused(Why.NO_ZONE)
        if wait and not (times and (named or " " in typed)):  # `20h` may be either.
            times[now + wait] = zones[-1]
        if times:
            return readings(times, plainly)
    raise TournamentRefused(Why.UNREADABLE_START)


def in_reach(times: set[float], now: float) -> tuple[int, ...]:
    """Return those at which a tournament can start, or refuse if there is none."""
    if found := sorted({int(it) for it in times if 0 < it - now <= MOST_DAYS_AHEAD * 24 * 3600}):
        return tuple(found[:MOST_READINGS])
    raise TournamentRefused(Why.PAST_START if max(times) <= now else Why.DISTANT_START)


def spelt_out(at: int, now: float, language: str, zone: tzinfo) -> str:
    """Write a time for a suggestion, in which Discord shows no timestamps."""
    local, locale = datetime.fromtimestamp(at, zone), babel_locale(language)
    wait = format_timedelta(timedelta(seconds=at - now), add_direction=True, locale=locale)
    return f"{format_date(local, 'EEEE', locale)} · {local:%Y-%m-%d %H:%M} {zone} · {wait}"


def _split_zone(typed: str) -> tuple[str, list[tzinfo]]:
    """Take the zone off the end. dateparser knows no cities, and only one meaning of `CST`."""
    words = re.sub(r"(?<=:[0-9]{2})(z|[+-][0-9:]+)$", r" \1", typed).split()
    for start in range(1, len(words)):
        if zones := zones_named(" ".join(words[start:])):
            return " ".join(words[:start]), zones
    return typed, []


def _wait(typed: str, now: float, language: str) -> tuple[float, bool]:
    """Return the seconds of a wait, or 0, and whether it can only be one, as `in 2 hours` is."""
    typed = re.sub(r"^(in [0-9]+h)([0-9]+)$", r"\1 \2m", typed.replace("half an hour", "30 min"))
    today = datetime.combine(datetime.fromtimestamp(now, UTC), time())
    (early, _), (late, _) = (_parse(typed, language, today + it) for it in _BASES)
    if not early or not late or late.time() == early.time():
        return 0, False
    wait = late - today - _LAST_MINUTE
    # `20h` alone is read backwards from midnight, and `tomorrow 20h` as a day and 20 hours.
    return wait.total_seconds(), early - today == wait and timedelta() < wait < _HALF_A_DAY


def _times(typed: str, now: float, language: str, zone: tzinfo) -> Iterator[float]:
    """Yield the next moment for each way of reading the date and the hour."""
    today = datetime.combine(datetime.fromtimestamp(now, zone), time())
    tonight, typed = "tonight" in typed, typed.replace("tonight", "today")
    shifts = [timedelta()]
    if hour := _hour(typed, language, today):
        typed = f"{typed[: hour.start()]} {hour[1]}:{hour[2] or '00'} {typed[hour.end() :]}"
        # 8:30 may be in the evening; 08:30 and 8:30 am are not.
        if hour[1][0] != "0" and not re.search(r"[ap]\.?m\b", typed):
            shifts = [_HALF_A_DAY] if tonight else [timedelta(), _HALF_A_DAY]
    orders: tuple[_Order, ...] = ("YMD",) if _ISO_DATE.search(typed) else ("DMY", "MDY")
    for order, shift in product(orders, shifts):
        (early, period), (late, _) = (_parse(typed, language, today + it, order) for it in _BASES)
        if early and late and period == "time" and early.time() == late.time():
            later = shift * (early.hour <= 12)
            first, second = ((it + later).replace(tzinfo=it.tzinfo or zone) for it in (early, late))
            meant = first if first.timestamp() > now else second
            # When the clocks change, an hour comes twice or not at all.
            yield from (meant.replace(fold=fold).timestamp() for fold in (0, 1))


def _hour(typed: str, language: str, today: datetime) -> re.Match[str] | None:
    """Find the time of day. A last number is one in `Friday at 8`, but not in `April 8`."""
    if marked := next(filter(None, (pattern.search(typed) for pattern in _HOURS)), None):
        return marked
    number = _LAST_NUMBER.search(typed)
    is_date = number and _parse(typed[: number.start()], language, today)[1] in ("month", "time")
    return None if is_date else number


def _parse(
    typed: str, language: str, base: datetime, order: _Order = "DMY"
) -> tuple[datetime | None, str | None]:
    """Return a time and the smallest period that was named, such as "month" or "time".

    What is left out comes from the day of a `base` at midnight, and otherwise from after it.
    dateparser keeps tables for each base, so there are only two a day.
    """
    from dateparser import DateDataParser  # 11 MB, which most bots never need.

    found = DateDataParser(
        languages=[language],
        settings={
            "RELATIVE_BASE": base,
            "PREFER_DATES_FROM": "current_period" if base.time() == time() else "future",
            "DATE_ORDER": order,
            "RETURN_TIME_AS_PERIOD": True,
            "SKIP_TOKENS": _FILLERS,
            "TIMEZONE": "UTC",
        },
    ).get_date_data(typed)
    return found.date_obj, found.period
