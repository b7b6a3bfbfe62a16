"""Tells Discord the slash commands, in every language, and only when they have changed."""

import asyncio
import hashlib
import json
from collections import defaultdict

import discord
from discord import app_commands
from discord.http import Route

from bot.screens.kit.grammar import fill
from bot.screens.kit.languages import language_of, read_catalogue
from storage import notes
from storage.database import Database

ENTRY_POINT = 4  # The type of the command that Discord adds when Activities are switched on.
_TO_A_SERVER = 0

_NAMES = (
    app_commands.TranslationContextLocation.command_name,
    app_commands.TranslationContextLocation.group_name,
    app_commands.TranslationContextLocation.parameter_name,
)


class CommandTranslator(app_commands.Translator):
    """Translates descriptions and choices. Names stay, as messages in any language quote them.

    It first only notes what it is asked, so that it can then read one catalogue at a time.
    """

    def __init__(self) -> None:
        self._known: dict[str, dict[str, str]] = defaultdict(dict)  # By language and message.

    def look_up(self) -> None:
        for language, messages in self._known.items():
            catalogue = read_catalogue(language)
            for message in messages:
                written = catalogue.translations.gettext(message)
                messages[message] = str(fill(written, {}, catalogue.plural))

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _NAMES:
            return None
        message = string.message
        translated = self._known[language_of(locale)].setdefault(message, message)
        return None if translated == message else translated


async def payload(tree: app_commands.CommandTree[discord.Client]) -> list[dict[str, object]]:
    """Return the commands as Discord is sent them."""
    translator = CommandTranslator()
    commands = tree.get_commands()  # Now, since a bot that stops meanwhile empties its tree.
    for command in commands:
        await command.get_translated_payload(tree, translator)
    await asyncio.to_thread(translator.look_up)
    sent = [await it.get_translated_payload(tree, translator) for it in commands]
    application = tree.client.application
    if (
        application
        and application.guild_integration_config
        and not application.user_integration_config
    ):
        # A command may name only the kinds of installation that the host has turned on.
        return [command | {"integration_types": [_TO_A_SERVER]} for command in sent]
    return sent


async def send_commands(client: discord.Client, ours: list[dict[str, object]]) -> dict[str, int]:
    """Replace Discord's commands with ours, keeping its Entry Point command if it has one.

    Discord refuses a list that leaves that command out, as `tree.sync()` would. Return each
    command's id, by its name.
    """
    http, path = client.http, f"/applications/{client.application_id}/commands"
    held = await http.request(Route("GET", path), params={"with_localizations": "true"})
    kept = [command for command in held if command.get("type") == ENTRY_POINT]
    taken = await http.request(Route("PUT", path), json=ours + kept)
    return {command["name"]: int(command["id"]) for command in taken}


async def sync_if_changed(
    tree: app_commands.CommandTree[discord.Client], database: Database
) -> dict[str, int]:
    """Return each command's id, by its name."""
    ours = await payload(tree)
    digest = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
    key = f"commands of {tree.client.application_id}"
    ids_key = f"ids of the {key}"
    stored = await database.read(notes.get, ids_key)
    if stored and await database.read(notes.get, key) == digest:
        return dict(json.loads(stored))
    ids = await send_commands(tree.client, ours)
    await database.write(notes.put, ids_key, json.dumps(ids))
    await database.write(notes.put, key, digest)
    return ids
