"""Finds out who has left a server, without the privileged intent that would announce it.

Any bot may ask the gateway for up to 100 members by id, so it asks about those who are about
to be listed or crowned.
"""

import asyncio
from collections import deque
from collections.abc import Collection
from contextlib import suppress

import discord

from bot.community import Community
from bot.delivery.context import Context
from storage.scores import removals

MOST_ASKED = 100
TRUSTED_SECONDS = 60  # For so long, the answer about a person is not asked for again.
_PATIENCE = 1  # Seconds. Without an answer, everyone stays.
_MOST_A_MINUTE = 60  # Of the 120 that a gateway connection may send.


class Members:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._asked: dict[tuple[Community, int], float] = {}  # When.
        self._requests: deque[float] = deque(maxlen=_MOST_A_MINUTE)

    async def wait_for_room(self) -> None:
        while (seconds := self._wait()) > 0:  # noqa: ASYNC110  # Another may have taken the room.
            await asyncio.sleep(seconds)

    async def drop_departed(self, community: Community, user_ids: Collection[int]) -> bool:
        """Take those who have left off the leaderboards. Return whether anyone had."""
        guild, now = self._context.client.get_guild(community), self._context.tables.clock()
        recent = now - TRUSTED_SECONDS
        self._asked = {who: at for who, at in self._asked.items() if at > recent}
        doubtful = [it for it in user_ids if (community, it) not in self._asked][:MOST_ASKED]
        if not guild or guild.unavailable or not doubtful or self._wait() > 0:
            return False
        self._requests.append(asyncio.get_running_loop().time())
        self._asked |= {(community, it): now for it in doubtful}
        if gone := await _absent(guild, doubtful):
            await self._context.database.write(removals.note_departures, community, gone, now)
        return bool(gone)

    def _wait(self) -> float:
        """Seconds until another request may be sent."""
        full = len(self._requests) == _MOST_A_MINUTE
        return self._requests[0] + 60 - asyncio.get_running_loop().time() if full else 0


async def _absent(guild: discord.Guild, user_ids: list[int]) -> set[int]:
    with suppress(TimeoutError, OSError, discord.ConnectionClosed):
        async with asyncio.timeout(_PATIENCE):
            found = await guild.query_members(user_ids=user_ids, limit=MOST_ASKED, cache=False)
        return set(user_ids) - {member.id for member in found}
    return set()
