"""The time by which to do what cannot be undone. The system clock may be ahead for a moment."""

import asyncio
from collections.abc import Callable

BELIEVED_AFTER = 15 * 60  # Seconds for which the system clock must run evenly.
LOOK_AGAIN = 60  # Seconds, while it is in doubt.
_SLACK = 5  # Seconds by which two clocks that agree may differ.


class SureClock:
    """Believes the system clock once Discord agrees with it, or once it has run evenly for a while.

    Until then it counts on from what it last believed by the event loop's clock, which nobody can
    set. A new process has believed nothing yet, so for it the time is 1970 and nothing is due.
    """

    def __init__(self, system: Callable[[], float]) -> None:
        self._system = system
        self._even_since = _steady()
        self._lead = system() - self._even_since  # The system clock's, on the event loop's.
        self._believed_lead = -self._even_since

    def now(self) -> float:
        """Return a time that has surely come. It is never later than the system clock's."""
        system, steady = self._system(), _steady()
        if abs(system - steady - self._lead) > _SLACK:
            self._even_since = steady
        self._lead = system - steady
        believed = steady + self._believed_lead
        if system > believed + _SLACK and steady - self._even_since < BELIEVED_AFTER:
            return believed
        self._believed_lead = self._lead
        return system

    def heard(self, at: float) -> None:
        """Take Discord's word for the time, which comes with each tap and command."""
        self._even_since = _steady()
        self._believed_lead = at - self._even_since

    def wait_for(self, at: float) -> float:
        """Return the seconds after which to ask again, or 0 if this moment has surely come."""
        now = self.now()
        if now >= at:
            return 0
        left = min(at - now, LOOK_AGAIN) if self.in_doubt else at - now
        return max(left, 0.01)

    @property
    def in_doubt(self) -> bool:
        return self.now() + _SLACK < self._system()

    async def sleep_until(self, at: float) -> None:
        while seconds := self.wait_for(at):  # noqa: ASYNC110  # A clock raises no event.
            await asyncio.sleep(seconds)


def _steady() -> float:
    return asyncio.get_running_loop().time()
