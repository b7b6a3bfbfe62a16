"""Who the host has blocked. The list is held in memory, so that a tap reads nothing."""

import asyncio
from contextlib import suppress
from typing import NoReturn

import discord

from bot.screens.kit.words import Words
from bot.screens.settings.privacy import OwnData
from storage import blocks
from storage.database import Database
from storage.errors import StorageError

READ_EVERY = 2  # Seconds.

_OWN_DATA = frozenset(OwnData)


class Blocked(Exception):
    def __init__(self, *, person: bool) -> None:
        super().__init__()
        self._person = person  # If not, it is the server.

    def explain(self, w: Words) -> str:
        if self._person:
            return w.say("Whoever runs this bot has blocked you. `/privacy` still works.")
        return w.say("Whoever runs this bot has blocked this server. `/privacy` still works.")


class Blocks:
    def __init__(self) -> None:
        self._ids = frozenset[int]()

    async def read(self, database: Database) -> None:
        self._ids = frozenset(await database.read(blocks.every))

    async def follow(self, database: Database) -> NoReturn:
        """The list is changed by another process: `crazy-eights block`."""
        while True:
            await asyncio.sleep(READ_EVERY)
            with suppress(StorageError):  # The last list stands.
                await self.read(database)

    def check(self, interaction: discord.Interaction) -> None:
        """Raise `Blocked`, unless all that is asked for is the person's own data."""
        person = interaction.user.id in self._ids
        if (person or interaction.guild_id in self._ids) and not _is_about_own_data(interaction):
            raise Blocked(person=person)


def _is_about_own_data(interaction: discord.Interaction) -> bool:
    if interaction.type is discord.InteractionType.application_command:
        return dict(interaction.data or {}).get("name") == "privacy"
    return str(interaction.custom_id).partition(":")[0] in _OWN_DATA
