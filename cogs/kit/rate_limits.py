"""Turns away a member who taps faster than a person can."""

import time
from collections import Counter

MOST_TAPS_PER_SECOND = 50


class FloodGate:
    """Counts taps and commands in windows of a second. The game's own turns limit moves."""

    def __init__(self) -> None:
        self._second = 0
        self._taps: Counter[int] = Counter()

    def admit(self, user_id: int) -> bool:
        if (second := int(time.monotonic())) != self._second:
            self._second = second
            self._taps.clear()
        self._taps[user_id] += 1
        return self._taps[user_id] <= MOST_TAPS_PER_SECOND

    def moved(self, user_id: int) -> None:
        del self._taps[user_id]
