"""Finds out who has left a server, without the privileged intent that would announce it.

Any bot may ask for members by id, so it asks about those who are about to be listed or crowned.
The gateway answers for 100 at once, but takes few requests. Those are kept for whoever is waiting
to see a board, and a month's few leaders are fetched with ordinary calls.
"""

from collections.abc import Collection
from contextlib import suppress

import discord

from bot.community import Community
from bot.delivery.add_ons import AddOn
from bot.delivery.calls.errors import Undelivered, call
from bot.delivery.calls.throttle import Throttle
from bot.delivery.context import Context
from bot.delivery.member_lookup import MOST_ASKED, MemberLookup
from storage.scores import removals

TRUSTED_SECONDS = 60  # For so long, the answer about a person is not asked for again.
_UNKNOWN = 10007, 10013  # Discord's codes for an unknown member and an unknown user.


class Members(AddOn):
    def __init__(self, context: Context) -> None:
        self._context = context
        self._asked: dict[tuple[Community, int], float] = {}  # When.
        self._lookup = MemberLookup(a_minute=60)

    async def takes_off(
        self, community: Community, user_ids: Collection[int], *, patient: bool = False
    ) -> bool:
        guild, now = self._context.client.get_guild(community), self._context.tables.clock()
        recent = now - TRUSTED_SECONDS
        self._asked = {who: at for who, at in self._asked.items() if at > recent}
        doubtful = [it for it in user_ids if (community, it) not in self._asked][:MOST_ASKED]
        if not guild or guild.unavailable or not doubtful or not (patient or self._lookup.has_room):
            return False
        self._asked |= {(community, it): now for it in doubtful}
        if patient:
            gone = await _absent_one_by_one(guild, doubtful, self._context.throttle)
        else:
            gone = await _absent(guild, doubtful, self._lookup)
        if gone:
            await self._context.database.write(removals.note_departures, community, gone, now)
        return bool(gone)


async def _absent(guild: discord.Guild, user_ids: list[int], lookup: MemberLookup) -> set[int]:
    found = await lookup.find(guild, user_ids)  # Without an answer, everyone stays.
    return set() if found is None else set(user_ids) - {member.id for member in found}


async def _absent_one_by_one(
    guild: discord.Guild, user_ids: list[int], throttle: Throttle
) -> set[int]:
    gone = set()
    with suppress(Undelivered):  # Without an answer, the rest stay.
        for user_id in user_ids:
            await throttle.wait()
            if await call(_has_left(guild, user_id)):
                gone.add(user_id)
    return gone


async def _has_left(guild: discord.Guild, user_id: int) -> bool:
    try:
        await guild.fetch_member(user_id)
    except discord.NotFound as error:
        return error.code in _UNKNOWN
    return False
