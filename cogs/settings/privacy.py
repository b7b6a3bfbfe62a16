"""`/privacy`: a person sees, exports, hides and deletes their own data."""

import logging
from functools import partial

import discord
from discord import app_commands

from bot.delivery.calls.reply import Reply
from bot.screens.kit.components import Attachment
from bot.screens.kit.languages import gettext_noop
from bot.screens.settings.privacy import (
    OwnData,
    confirm_deletion,
    deleted,
    deleting,
    export_file,
    not_deleted,
    privacy_screen,
)
from cogs.kit.base import Declined, GameCog, Services, on_tap
from cogs.kit.files import check_can_attach, send_file, upload_limit, wait_for_export
from cogs.settings.deletion import delete_person
from storage import people
from storage import tables as stored
from storage.errors import StorageError
from storage.export import File, export

log = logging.getLogger(__name__)

_FILE_NAME = "crazy-eights-data"


class Privacy(GameCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._exporting: set[int] = set()  # People's ids.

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
        await self.delivery.context.hiding_changed(reply.user_id)
        await self.home(reply)

    @on_tap(OwnData.EXPORT)
    async def export(self, reply: Reply) -> None:
        check_can_attach(reply)
        if reply.user_id in self._exporting:
            raise Declined(reply.w.say("I am still preparing the export that you asked for."))
        self._exporting.add(reply.user_id)
        try:
            await _send_export(reply, await self._prepare_export(reply))
        finally:
            self._exporting.remove(reply.user_id)

    @on_tap(OwnData.ASK_TO_DELETE)
    async def ask_to_delete(self, reply: Reply) -> None:
        open_tables = await self.database.read(stored.seating, reply.user_id)
        await reply.update(lambda w: confirm_deletion(w, len(open_tables)))

    @on_tap(OwnData.DELETE)
    async def delete(self, reply: Reply) -> None:
        await reply.update(deleting)
        try:
            left = await delete_person(self.services, reply.user_id)
        except StorageError as error:
            # The usual "nothing has changed" would be untrue once a table has been left.
            log.warning("A person's data could not be deleted: %s", error)
            await reply.update(not_deleted)
        else:
            await reply.update(lambda w: deleted(w, left))

    async def _prepare_export(self, reply: Reply) -> list[File]:
        limit = upload_limit(reply)
        try:
            return await wait_for_export(reply, export(self.database, reply.user_id, limit))
        except StorageError as error:
            log.warning("A person's data could not be exported: %s", error)
            raise Declined(
                reply.w.say("I could not read your data. Try again in a moment.")
            ) from None


async def _send_export(reply: Reply, files: list[File]) -> None:
    if any(len(file.data) > upload_limit(reply) for file in files):
        raise Declined(
            reply.w.say(
                "Your data is too large for Discord. Ask whoever runs this bot for a copy: see "
                "my profile."
            )
        )
    # One to a message, since Discord also limits the size of a whole request.
    for number, file in enumerate(files, 1):
        name = _FILE_NAME if len(files) == 1 else f"{_FILE_NAME}-{number}-of-{len(files)}"
        attachment = Attachment(name + (".json.gz" if file.gzipped else ".json"), file.data)
        await send_file(reply, partial(export_file, file=attachment, number=number, of=len(files)))
