"""What every part of delivery works with."""

from dataclasses import dataclass, field

import discord

from bot.background import Background
from bot.delivery.channel import Channel
from bot.delivery.pacing import Pace
from bot.engine.cards import Card, Suit
from bot.screens.kit.components import Emoji
from bot.screens.kit.languages import language_of
from bot.screens.kit.words import Words
from bot.tables.tables import Tables
from bot.tables.timekeeper import Timekeeper
from storage.database import Database


@dataclass(frozen=True, slots=True)
class Context:
    client: discord.Client
    database: Database
    tables: Tables
    timekeeper: Timekeeper
    pace: Pace
    emojis: dict[Card | Suit, Emoji] = field(default_factory=dict)
    background: Background = field(default_factory=Background)

    def words(self, locale: object, *, words_only: bool = False) -> Words:
        return Words(language_of(locale), self.emojis, words_only)

    def channel(self, guild_id: int, channel_id: int, locale: object) -> Channel:
        return Channel(self.client, self.pace, guild_id, channel_id, self.words(locale))
