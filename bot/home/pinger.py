"""Chooses whom to ping from a server's list, and notices who comes."""

from collections.abc import Collection
from contextlib import suppress

import discord

from bot.community import Community
from bot.delivery.add_ons import AddOn
from bot.delivery.context import Context
from bot.delivery.member_lookup import MOST_ASKED, MemberLookup
from bot.delivery.offers import Audience, Topic
from bot.delivery.visibility import can_see
from bot.home.screens.pings import find_button, in_preferences, stop_button
from bot.screens.kit.components import Component
from bot.screens.kit.words import Words
from bot.tables.state.table import Phase, Table
from bot.tables.steps.searching import is_open
from bot.tables.views import TableView
from storage import ping_list
from storage.errors import StorageError

MOST_PINGED = {Topic.GAMES: 5, Topic.TOURNAMENTS: 40}  # By one message.


class Pinger(AddOn):
    def __init__(self, context: Context) -> None:
        self._context = context
        self._database = context.database
        self._clock = context.tables.clock
        self._lookup = MemberLookup(a_minute=30)

    def lobby_button(self, w: Words, table: TableView) -> Component | None:
        return find_button(w, table.id) if table.origin.has_bot_user and is_open(table) else None

    def preference(self, w: Words) -> Component:
        return in_preferences(w)

    async def audience(
        self, community: Community, channel_id: int, topic: Topic, but: Collection[int] = ()
    ) -> Audience | None:
        guild, now = self._context.client.get_guild(community), self._clock()
        listed = await self._database.read(ping_list.candidates, community, topic, now, MOST_ASKED)
        if guild is None or not (wanted := [it for it in listed if it not in but]):
            return None
        seeing = await self._seeing(guild, channel_id, wanted)
        chosen = await self._database.write(
            ping_list.claim, community, topic, seeing, self._clock(), MOST_PINGED[topic]
        )
        return Audience(chosen, stop_button) if chosen else None

    def changed(self, before: Table | None, after: Table) -> None:
        joining = before is None or before.phase is Phase.LOBBY or before.door != after.door
        if not joining or after.mode.private or not after.origin.has_bot_user:
            return
        if come := {*after.present} - {*(before.present if before else ())}:
            self._context.background.start(self._came(after.community, come))

    async def _came(self, community: Community, user_ids: set[int]) -> None:
        with suppress(StorageError):  # At worst they are pinged less.
            if await self._database.read(ping_list.awaited, community, user_ids):
                await self._database.write(ping_list.came, community, user_ids)

    async def _seeing(self, guild: discord.Guild, channel_id: int, ids: list[int]) -> list[int]:
        """Ask Discord for their roles. Without an answer, go by what everyone may see."""
        if (found := await self._lookup.find(guild, ids)) is None:
            return ids if can_see(guild.default_role, channel_id) else []
        if gone := {*ids} - {it.id for it in found}:
            await self._database.write(ping_list.drop, Community(guild.id), gone)
        seeing = {it.id for it in found if can_see(it, channel_id)}
        return [it for it in ids if it in seeing]
