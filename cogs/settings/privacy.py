"""`/privacy`: a person sees, exports, hides and deletes their own data."""

import asyncio
import gzip
import json
import logging

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.screens.kit.components import Attachment
from bot.screens.kit.words import gettext_noop
from bot.screens.settings.privacy import (
    OwnData,
    confirm_deletion,
    deleted,
    export_file,
    privacy_screen,
)
from bot.tables import seating
from cogs.kit.base import Declined, GameCog, on_tap
from cogs.kit.files import send_file
from storage import people
from storage import tables as stored
from storage.errors import StorageError
from storage.shards import Shards

log = logging.getLogger(__name__)

_FILE_NAME = "crazy-eights-data.json"


class Privacy(GameCog):
    @app_commands.command(
        name="privacy", description=gettext_noop("Export, hide or delete my data")
    )
    async def show_privacy(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self.home(reply)

    @on_tap(OwnData.HOME)
    async def home(self, reply: Reply) -> None:
        preferences = await self.database.read(people.preferences, reply.user_id)
        application = reply.interaction.client.application
        url = application.privacy_policy_url if application else None
        await reply.update(lambda w: privacy_screen(w, hidden=preferences.hidden, policy_url=url))

    @on_tap(OwnData.HIDE)
    async def hide(self, reply: Reply, hidden: bool) -> None:
        await self.database.write(people.change_preferences, reply.user_id, hidden=hidden)
        await self.home(reply)

    @on_tap(OwnData.EXPORT)
    async def export(self, reply: Reply) -> None:
        exported = await self.database.read(people.export, reply.user_id)
        limit = reply.interaction.filesize_limit
        file = await asyncio.to_thread(_packed, exported, limit)
        if len(file.data) > limit:
            raise Declined(
                reply.w.say(
                    "Your data is more than Discord lets me send. "
                    "Ask whoever hosts this bot for a copy: see my profile."
                )
            )
        await send_file(reply, lambda w: export_file(w, file))

    @on_tap(OwnData.ASK_TO_DELETE)
    async def ask_to_delete(self, reply: Reply) -> None:
        open_tables = await self.database.read(stored.seating, reply.user_id)
        await reply.update(lambda w: confirm_deletion(w, len(open_tables)))

    @on_tap(OwnData.DELETE)
    async def delete(self, reply: Reply) -> None:
        try:
            # Tables come first: one that still named the person would store their name again.
            await self.tables.change_all_of(reply.user_id, seating.forget, reply.user_id)
            await self._discard_unreadable_tables(reply.user_id)
            await self.database.write(people.forget, reply.user_id)
            left = await self.database.read(stored.seating, reply.user_id)
        except StorageError as error:
            # The usual "nothing has changed" would be untrue once a table has been left.
            log.warning("A person's data could not be deleted: %s", error)
            raise Declined(
                reply.w.say("I could not finish deleting your data. Try again in a moment.")
            ) from None
        await reply.update(lambda w: deleted(w, len(left)))

    async def _discard_unreadable_tables(self, user_id: int) -> None:
        """Nobody can be taken out of a table that cannot be read, so all of it has to go."""
        settings = self.services.settings
        shards = Shards.of(settings.shard_count, settings.shard_ids)
        for entry in await self.database.read(stored.seating, user_id):
            released = entry.channel_id is None and entry.id not in self.tables
            if released and shards.serves(entry.guild_id):
                await self.database.write(stored.discard, entry.id)


def _packed(exported: people.Exported, limit: int) -> Attachment:
    """Return the export as a file, compressed if it is over the limit."""
    data = json.dumps(exported, ensure_ascii=False, indent=1).encode()
    if len(data) <= limit:
        return Attachment(_FILE_NAME, data)
    return Attachment(f"{_FILE_NAME}.gz", gzip.compress(data))
