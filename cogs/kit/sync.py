"""Tells Discord the slash commands, in every language, and only when they have changed."""

import hashlib
import json

import discord
from discord import app_commands

from bot.screens.kit.languages import catalogue, language_of
from storage import notes
from storage.database import Database

_NAMES = (
    app_commands.TranslationContextLocation.command_name,
    app_commands.TranslationContextLocation.group_name,
    app_commands.TranslationContextLocation.parameter_name,
)


class CommandTranslator(app_commands.Translator):
    """Translates descriptions and choices. Names stay, as messages in any language quote them."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _NAMES:
            return None
        translated = catalogue(language_of(locale)).gettext(string.message)
        return None if translated == string.message else translated


async def payload(tree: app_commands.CommandTree[discord.Client]) -> list[dict[str, object]]:
    """Return the commands as Discord is sent them."""
    if translator := tree.translator:
        return [await it.get_translated_payload(tree, translator) for it in tree.get_commands()]
    return [command.to_dict(tree) for command in tree.get_commands()]


async def sync_if_changed(
    tree: app_commands.CommandTree[discord.Client], database: Database
) -> None:
    digest = hashlib.sha256(json.dumps(await payload(tree), sort_keys=True).encode()).hexdigest()
    key = f"commands of {tree.client.application_id}"
    if await database.read(notes.get, key) != digest:
        await tree.sync()
        await database.write(notes.put, key, digest)
