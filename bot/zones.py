"""Time zones as people name them: by a city, an abbreviation or an offset."""

import re
import unicodedata
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(0?[0-9]|1[0-4])(?::?([0-5][0-9]))?")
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


def zones_named(typed: str) -> list[tzinfo]:
    """Return every zone that a name may mean. The `str` of each is a name for it alone."""
    name = " ".join(typed.lower().replace("−", "-").split()).strip("()").removesuffix(" time")
    if offset := _OFFSET.fullmatch(name):
        hours = int(offset[2]) + int(offset[3] or 0) / 60
        return [_zone(hours if offset[1] == "+" else -hours)]
    return [*map(_zone, _ABBREVIATIONS.get(name) or _places().get(_without_accents(name), ()))]


def home_zone(typed: str) -> tzinfo | None:
    """Return the zone that a server means all year round: for `EST`, that of New York."""
    zones = zones_named(typed)
    regions = [zone for zone in zones if isinstance(zone, ZoneInfo)]
    if len(zones) > 2:  # Such as CST, which is in both China and Chicago.
        return None
    return next(iter(regions or zones), None)


def _zone(meaning: str | float) -> tzinfo:
    return ZoneInfo(meaning) if isinstance(meaning, str) else timezone(timedelta(hours=meaning))


def _without_accents(name: str) -> str:
    return "".join(
        it for it in unicodedata.normalize("NFKD", name) if not unicodedata.combining(it)
    )


@cache
def _places() -> dict[str, tuple[str]]:
    """Know each zone by its full name and by its city, as in `america/new_york` and `new york`."""
    zones = sorted(zone for zone in available_timezones() if "/" in zone)
    names = ((zone, name) for zone in zones for name in (zone, zone.rpartition("/")[2]))
    return {name.lower().replace("_", gap): (zone,) for zone, name in names for gap in "_ "}
