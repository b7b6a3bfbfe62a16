"""Keeps calls under a rate, first come first served."""

import asyncio

_SLACK = 0.07  # Seconds that a call may go early. At 45 a second, no second then holds 50.


class Pace:
    """discord.py learns of the bot-wide limit only from a 429, and too many of those get a ban."""

    def __init__(self, per_second: float) -> None:
        self._gap = 1 / per_second
        self._next = 0.0

    async def wait(self) -> None:
        now = asyncio.get_running_loop().time()
        turn = max(self._next, now)
        self._next = turn + self._gap
        if turn - _SLACK > now:
            await asyncio.sleep(turn - _SLACK - now)
