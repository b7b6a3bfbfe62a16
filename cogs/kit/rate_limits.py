"""Keeps one person's requests from slowing everybody else."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from math import ceil
from time import perf_counter
from weakref import WeakValueDictionary

TAPS_PER_SECOND = 50
WORK_AT_ONCE = 5.0  # Work is measured in seconds.
WORK_PER_SECOND = 0.2
MOST_CHARGED = 2.0  # A request can be slow through no fault of the person, as when a worker starts.
MOST_WAITING = 5  # Of one person's costly requests.
OVERLAP_PAUSE = 0.25  # Seconds. It spreads out a flood, even while the person's allowance lasts.
REVIEWS_AT_ONCE = 5
REVIEW_SECONDS = 30  # After which a person has one more.
MOST_REVIEWS_WAITING = 20  # Of everybody's.


class RateLimited(Exception):
    """The person has asked for too much, and may ask again after `seconds`."""

    def __init__(self, seconds: int) -> None:
        super().__init__(seconds)
        self.seconds = seconds


class Resource(Enum):
    """What a costly request shares with play."""

    DATABASE = auto()
    SEARCHERS = auto()
    PAINTER = auto()


# There are four database readers and two searchers, so some are always left for play. There is
# one painter, so the end of a match waits for one other chart at most.
_SLOTS = {Resource.DATABASE: 2, Resource.SEARCHERS: 1, Resource.PAINTER: 1}


class _Allowance:
    """A token bucket for each person: `size` can be spent at once, and comes back at `rate`."""

    def __init__(self, size: float, rate: float) -> None:
        self._size, self._rate = size, rate
        self._spent: OrderedDict[int, tuple[float, float]] = OrderedDict()  # How much, and when.

    def check(self, user_id: int, needed: float = 0) -> None:
        """Raise `RateLimited` if the person has less than this left."""
        if (short := self._owed(user_id) + needed - self._size) > 0:
            raise RateLimited(ceil(short / self._rate))

    def spend(self, user_id: int, amount: float) -> None:
        """A negative amount is given back."""
        self._spent[user_id] = self._owed(user_id) + amount, time.monotonic()
        self._spent.move_to_end(user_id)
        while self._spent and not self._owed(next(iter(self._spent))):
            self._spent.popitem(last=False)  # Their bucket is full again.

    def refill(self, user_id: int) -> None:
        self._spent.pop(user_id, None)

    def _owed(self, user_id: int) -> float:
        now = time.monotonic()
        spent, at = self._spent.get(user_id, (0, now))
        return max(spent - (now - at) * self._rate, 0)


@dataclass
class _Queue:
    """One person's costly requests."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class RateLimits:
    """Gives each person an allowance of taps, one of seconds of costly work, and one of reviews."""

    def __init__(self) -> None:
        self._taps = _Allowance(TAPS_PER_SECOND, TAPS_PER_SECOND)
        self._work = _Allowance(WORK_AT_ONCE, WORK_PER_SECOND)
        self._reviews = _Allowance(REVIEWS_AT_ONCE, 1 / REVIEW_SECONDS)
        self._slots = {resource: asyncio.Semaphore(n) for resource, n in _SLOTS.items()}
        self._queues: WeakValueDictionary[int, _Queue] = WeakValueDictionary()

    def tapped(self, user_id: int) -> None:
        """Count a tap, a command or an autocomplete. Raises `RateLimited`."""
        self._taps.check(user_id, 1)
        self._taps.spend(user_id, 1)

    def moved(self, user_id: int) -> None:
        """A move earns back the taps and pays for a hint, since the game's turns limit moves."""
        self._taps.refill(user_id)
        self._work.spend(user_id, -WORK_PER_SECOND)

    def review(self, user_id: int, waiting: int) -> None:
        """Count a review that so many others are ahead of. Raises `RateLimited`."""
        if waiting >= MOST_REVIEWS_WAITING:
            raise RateLimited(REVIEW_SECONDS)
        self._reviews.check(user_id, 1)
        self._reviews.spend(user_id, 1)

    @asynccontextmanager
    async def costly(
        self, user_id: int, resource: Resource = Resource.DATABASE
    ) -> AsyncIterator[None]:
        """Wait for a slot, and charge the person for the time spent in it. Raises `RateLimited`.

        A person's requests run one at a time, so people take turns however much each has asked.
        Do not nest these blocks. Answer outside them, or the person pays for Discord's time.
        """
        queue = self._queues.setdefault(user_id, _Queue())
        if queue.length >= MOST_WAITING:
            raise RateLimited(1)
        overlaps = queue.length > 0
        queue.length += 1
        try:
            async with queue.lock:
                self._work.check(user_id)
                if overlaps:
                    await asyncio.sleep(OVERLAP_PAUSE)
                async with self._slots[resource]:
                    began = perf_counter()
                    try:
                        yield
                    finally:
                        self._work.spend(user_id, min(perf_counter() - began, MOST_CHARGED))
        finally:
            queue.length -= 1
