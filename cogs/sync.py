"""Tells Discord the slash commands, only when they have changed."""

import hashlib
import json

import discord
from discord import app_commands

from storage import notes
from storage.database import Database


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
