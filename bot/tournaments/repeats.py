"""When the nights of a series fall: at one local time, whatever the clocks do."""

from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import count

from bot.zones import zones_named


class Repeat(StrEnum):
    WEEKLY = "weekly"
    MONTHLY = "monthly"  # On the same date, or on the last day of a month that lacks it.


@dataclass(frozen=True, slots=True)
class Slot:
    """A night's time, counted from the first, so that a short month shifts no later one."""

    first: float
    zone: str
    number: int = 0

    @property
    def local(self) -> datetime:
        return datetime.fromtimestamp(self.first, zones_named(self.zone)[0])

    def time(self, repeat: Repeat) -> float:
        """A time that the clocks skip comes an hour later, and one that comes twice, first."""
        first = self.local.replace(fold=0)
        if repeat is Repeat.WEEKLY:
            return (first + timedelta(weeks=self.number)).timestamp()
        year, months = divmod(first.year * 12 + first.month - 1 + self.number, 12)
        day = min(first.day, monthrange(year, months + 1)[1])
        return first.replace(year, months + 1, day).timestamp()

    def next_after(self, repeat: Repeat, at: float) -> "Slot":
        later = (replace(self, number=number) for number in count(self.number + 1))
        return next(slot for slot in later if slot.time(repeat) > at)
