"""Asks the gateway for members by their ids, which needs no privileged intent."""

import asyncio
from collections import deque
from contextlib import suppress

import discord

MOST_ASKED = 100  # In one request.
_PATIENCE = 1.5  # Seconds.


class MemberLookup:
    """Each has its own share of the 120 requests a minute that a gateway connection may send."""

    def __init__(self, a_minute: int) -> None:
        self._sent: deque[float] = deque(maxlen=a_minute)

    @property
    def has_room(self) -> bool:
        sent, now = self._sent, asyncio.get_running_loop().time()
        return len(sent) != sent.maxlen or now >= sent[0] + 60

    async def find(self, guild: discord.Guild, user_ids: list[int]) -> list[discord.Member] | None:
        """Return those who are members, or None if Discord cannot be asked or does not answer."""
        if self.has_room:
            self._sent.append(asyncio.get_running_loop().time())
            with suppress(TimeoutError, OSError, discord.ConnectionClosed):
                async with asyncio.timeout(_PATIENCE):
                    return await guild.query_members(
                        user_ids=user_ids, limit=MOST_ASKED, cache=False
                    )
        return None
