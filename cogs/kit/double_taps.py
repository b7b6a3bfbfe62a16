"""Ignores the second half of a double tap, which lands on whatever the first put there."""

import asyncio
from collections.abc import Awaitable, Callable


class DoubleTaps:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._handling: set[tuple[int, str]] = set()  # A person, and a button.
        self._just_redrawn: set[int] = set()  # People.

    async def handle(
        self, user_id: int, custom_id: str, handler: Callable[[], Awaitable[None]]
    ) -> None:
        """Call the handler of a tap that redraws its message, unless the tap is a double.

        Until the redraw the buttons have not moved, so a tap on another one is deliberate.
        An ignored tap does not prolong the wait, and other people's moves start none.
        """
        tap = user_id, custom_id
        if self._seconds and (tap in self._handling or user_id in self._just_redrawn):
            return
        self._handling.add(tap)
        try:
            await handler()
        finally:
            self._handling.discard(tap)
        if self._seconds:
            self._just_redrawn.add(user_id)
            loop = asyncio.get_running_loop()
            loop.call_later(self._seconds, self._just_redrawn.discard, user_id)
