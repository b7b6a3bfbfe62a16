"""What every part of delivery works with."""

from collections.abc import Collection
from dataclasses import dataclass, field

import discord

from bot.background import Background
from bot.community import Community
from bot.delivery.add_ons import AddOn
from bot.delivery.calls.throttle import Throttle
from bot.delivery.offers import Audience, Topic
from bot.delivery.surfaces.channel import ChannelSurface
from bot.delivery.surfaces.interaction import InteractionSurface
from bot.delivery.surfaces.surface import Surface
from bot.delivery.surfaces.token_pool import TokenPool
from bot.screens.kit.components import Emoji
from bot.screens.kit.languages import language_of
from bot.screens.kit.words import Words
from bot.screens.pictures.names import Pictured
from bot.tables.live.awards import Awards
from bot.tables.live.tables import Tables
from bot.tables.live.timekeeper import Timekeeper
from bot.tables.state.table import Table
from storage.database import Database


@dataclass(frozen=True, slots=True)
class Context:
    client: discord.Client
    database: Database
    tables: Tables
    timekeeper: Timekeeper
    throttle: Throttle
    awards: Awards
    add_ons: list[AddOn] = field(default_factory=list)
    emojis: dict[Pictured, Emoji] = field(default_factory=dict)
    command_ids: dict[str, int | None] = field(default_factory=dict)  # By name. None until synced.
    background: Background = field(default_factory=Background)
    _words: dict[object, Words] = field(default_factory=dict, init=False)  # By locale.

    def words(self, locale: object) -> Words:
        if locale not in self._words:
            self._words[locale] = Words(language_of(locale), self.emojis)
        return self._words[locale]

    def add_on(self, table: Table) -> AddOn:
        """Return the add-on that opened a table, or else one that has nothing to add."""
        return next((it for it in self.add_ons if it.purpose is table.origin.purpose), AddOn())

    async def takes_off(
        self, community: Community, user_ids: Collection[int], *, patient: bool = False
    ) -> bool:
        """Ask each add-on's `takes_off`."""
        return any(
            [await it.takes_off(community, user_ids, patient=patient) for it in self.add_ons]
        )

    async def hiding_changed(self, user_id: int) -> None:
        for add_on in self.add_ons:
            await add_on.hiding_changed(user_id)

    def news(self, community: Community, *, routine: bool = False) -> None:
        for add_on in self.add_ons:
            add_on.news(community, routine=routine)

    async def audience(
        self, community: Community, channel_id: int, topic: Topic, but: Collection[int] = ()
    ) -> Audience | None:
        """Ask the add-on that keeps the list of people to ping, if there is one."""
        for add_on in self.add_ons:
            if found := await add_on.audience(community, channel_id, topic, but):
                return found
        return None

    def surface(self, table: Table, tokens: TokenPool) -> Surface:
        if not table.origin.has_bot_user:
            return InteractionSurface(tokens, self.words(table.language))
        return self.channel(table.community, table.channel_id, table.language, tokens)

    def channel(
        self, community: Community, channel_id: int, locale: object, tokens: TokenPool | None = None
    ) -> ChannelSurface:
        w, tokens = self.words(locale), tokens or TokenPool()
        return ChannelSurface(self.client, self.throttle, community, channel_id, w, tokens)
