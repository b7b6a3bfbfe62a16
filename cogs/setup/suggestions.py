"""What slash commands offer while an option is being typed."""

from collections.abc import Iterable

import discord
from discord.app_commands import Choice

from bot.community import community_of
from bot.engine.presets import Preset
from bot.screens.kit.components import MOST_OPTIONS, Option
from bot.screens.kit.escaping import tidy
from bot.screens.kit.words import Words
from cogs.kit.base import Services
from storage import servers


def matching(options: Iterable[Option], typed: str) -> list[Choice[str]]:
    wanted = typed.strip().casefold()
    found = (it for it in options if wanted in it.label.casefold() or wanted in it.value.casefold())
    return [Choice(name=it.label, value=str(it.value)) for it in found][:MOST_OPTIONS]


def rules_meant(w: Words, typed: str) -> str:
    """Return the preset that `typed` names in the player's language, or else `typed`, tidied."""
    name = " ".join(typed.split())
    return next((it.value for it in Preset if w.preset(it).casefold() == name.casefold()), name)


async def suggest_rules(
    services: Services, interaction: discord.Interaction, typed: str
) -> list[Choice[str]]:
    w = services.delivery.context.words(interaction.locale)
    community = community_of(interaction.guild_id, interaction.channel_id or 0)
    saved = await services.database.read(servers.rule_sets, community)
    presets = [Option(w.preset(preset), preset) for preset in Preset]
    return matching(presets + [Option(tidy(it.name, 100), it.name) for it in saved], typed)
