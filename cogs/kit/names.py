"""Keeps people's stored names up to date, from the names that interactions bring."""

import logging

import discord

from bot.community import Community
from bot.delivery.calls.reply import Reply
from bot.tables.live.tables import Tables
from bot.tables.steps import personal
from storage import names
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)

_MOST_REMEMBERED = 50_000


class Names:
    """Looks a person up once, and again only when their name changes."""

    def __init__(self) -> None:
        self._checked: dict[tuple[Community, int], int] = {}  # The name's hash. Oldest first.

    async def update(self, database: Database, tables: Tables, reply: Reply) -> None:
        """Rename whoever tapped, and any member whom their command names."""
        options = (value for _, value in reply.interaction.namespace)
        members = (it for it in options if isinstance(it, discord.Member))
        for person in (reply.interaction.user, *members):
            who, name = (reply.community, person.id), person.display_name
            if self._checked.get(who) == hash(name):
                continue
            try:
                # Tables first, or one that ends meanwhile would store the old name again.
                await tables.change_all_of(person.id, personal.rename, *who, name)
                if await database.read(names.is_outdated, *who, name):
                    await database.write(names.rename, *who, name)
            except StorageError as error:
                log.warning("A name was not brought up to date: %s", error)
                return
            self._checked[who] = hash(name)
            if len(self._checked) > _MOST_REMEMBERED:
                del self._checked[next(iter(self._checked))]
