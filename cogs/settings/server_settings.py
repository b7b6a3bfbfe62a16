"""`/eights-settings`."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

import discord
from discord import app_commands
from pydantic import BaseModel

from bot.delivery.calls.reply import Reply
from bot.screens.kit.escaping import escape
from bot.screens.kit.languages import LANGUAGES, gettext_noop
from bot.screens.settings.server_settings import (
    SERVER_LOCALE,
    InSettings,
    confirm_deletion,
    settings_screen,
    zone_form,
)
from bot.tables.opening import rule_sets
from bot.tables.state.snapshots import write_setup
from bot.tables.steps import lobby
from bot.zones import home_zone
from cogs.kit.access import server_only
from cogs.kit.base import Declined, GameCog, on_tap
from cogs.kit.forms import read_form
from cogs.setup.host_panel import TurnSeconds, picked_rules
from cogs.setup.saved_sets import editor
from storage import servers


def check_manager(reply: Reply) -> None:
    """Check at every tap: a server can open the command to anyone, and people lose roles."""
    if not reply.interaction.permissions.manage_guild:
        raise Declined(
            reply.w.say(
                "The server's settings need **Manage Server**. "
                "You can set up a table of your own with `/eights play`."
            )
        )


class _ZoneForm(BaseModel):
    zone: str = ""


class ServerSettings(GameCog):
    @app_commands.command(
        name="eights-settings", description=gettext_noop("Set this server's defaults")
    )
    @app_commands.default_permissions(manage_guild=True)
    @server_only
    async def settings(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self.home(reply)

    @on_tap(InSettings.HOME)
    async def home(self, reply: Reply) -> None:
        check_manager(reply)
        await self._show(reply)

    @on_tap(InSettings.RULES)
    async def rules(self, reply: Reply, name: str) -> None:
        check_manager(reply)
        picked = await picked_rules(self.database, reply.community, name)
        await self._set_up(reply, picked.chosen_in)

    @on_tap(InSettings.TURN_TIME)
    async def turn_time(self, reply: Reply, seconds: TurnSeconds) -> None:
        check_manager(reply)
        await self._set_up(reply, lambda setup: replace(setup, turn_seconds=seconds))

    @on_tap(InSettings.COMMENTARY)
    async def commentary(self, reply: Reply, on: bool) -> None:
        check_manager(reply)
        await self._set_up(reply, lambda setup: replace(setup, commentary=on))

    @on_tap(InSettings.REMARKS)
    async def remarks(self, reply: Reply, on: bool) -> None:
        check_manager(reply)
        await self._set_up(reply, lambda setup: replace(setup, remarks=on))

    @on_tap(InSettings.LANGUAGE)
    async def language(self, reply: Reply, picked: str) -> None:
        check_manager(reply)
        if picked not in (SERVER_LOCALE, *LANGUAGES):
            raise Declined(reply.w.say("That is not one of the choices. Pick from the list."))
        language = None if picked == SERVER_LOCALE else picked
        await self._change(reply, lambda settings: replace(settings, language=language))

    @on_tap(InSettings.ASK_ZONE)
    async def ask_zone(self, reply: Reply) -> None:
        check_manager(reply)
        await reply.form(zone_form(reply.w))

    @on_tap(InSettings.ZONE)
    async def zone(self, reply: Reply) -> None:
        check_manager(reply)
        typed = read_form(reply, _ZoneForm).zone.strip()
        zone = await asyncio.to_thread(home_zone, typed)  # It lists the zones' files at first.
        if typed and zone is None:
            raise Declined(
                reply.w.say(
                    "I cannot tell which time zone that is. Name its main city in English, such "
                    "as `Chicago` or `Europe/Berlin`."
                )
            )
        await self._change(reply, lambda it: replace(it, time_zone=str(zone) if zone else None))

    @on_tap(InSettings.ASK_DELETE)
    async def ask_delete(self, reply: Reply, name: str) -> None:
        check_manager(reply)
        found = rule_sets.find(await rule_sets.load(self.database, reply.community), name)
        default = await rule_sets.load_default(self.database, reply.community)
        await reply.update(
            lambda w: confirm_deletion(w, found, default=default.rule_set == found.name)
        )

    @on_tap(InSettings.DELETE)
    async def delete(self, reply: Reply, name: str) -> None:
        check_manager(reply)
        await rule_sets.change(self.database, reply.community, editor(reply), name, None)
        await self._show(reply, reply.w.say("**{name}** is deleted.", name=escape(name)))

    async def _set_up(self, reply: Reply, edit: lobby.Edit) -> None:
        await self._change(
            reply, lambda it: replace(it, setup=write_setup(edit(rule_sets.default_setup(it))))
        )

    async def _change(
        self, reply: Reply, edit: Callable[[servers.ServerSettings], servers.ServerSettings]
    ) -> None:
        await self.database.write(servers.change_settings, reply.community, edit)
        await self._show(reply)

    async def _show(self, reply: Reply, note: str | None = None) -> None:
        settings = await self.database.read(servers.settings, reply.community)
        saved = await rule_sets.load(self.database, reply.community)
        setup = rule_sets.default_setup(settings)
        await reply.update(
            lambda w: settings_screen(
                w,
                setup,
                settings.language,
                saved,
                note,
                most=servers.MAX_RULE_SETS,
                zone=settings.time_zone,
            )
        )
