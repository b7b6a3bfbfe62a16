"""What slash commands offer while an option is being typed."""

from collections.abc import Iterable

import discord
from discord import Locale
from discord.app_commands import Choice

from bot.community import community_of
from bot.engine.presets import Preset
from bot.screens.kit.components import MOST_OPTIONS, Option
from bot.screens.kit.escaping import tidy
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import Words
from bot.tables.opening.rule_sets import OTHER_NAMES, letters, preset_named
from cogs.kit.base import Services
from storage import servers

RULES_OPTION = gettext_noop("A game, such as classic or mau-mau, or a saved rule set")

_AT_HOME = {  # The game that speakers of a language are most likely to know.
    Locale.german: Preset.MAU_MAU,
    Locale.brazil_portuguese: Preset.MAU_MAU,
    Locale.czech: Preset.PRSI,
    Locale.dutch: Preset.PESTEN,
    Locale.french: Preset.HUIT_AMERICAIN,
    Locale.british_english: Preset.SWITCH,
}


def matching(options: Iterable[Option], typed: str) -> list[Choice[str]]:
    wanted = letters(typed)
    found = (it for it in options if wanted in letters(it.label) or wanted in letters(it.value))
    return [Choice(name=it.label, value=str(it.value)) for it in found][:MOST_OPTIONS]


def rules_meant(w: Words, typed: str) -> str:
    """Return `typed`, tidied, or the preset that it names only in the player's language."""
    name = " ".join(typed.split())
    translated = (it.value for it in Preset if letters(_label(w, it, name)) == letters(name))
    return name if preset_named(name) else next(translated, name)


async def suggest_rules(
    services: Services, interaction: discord.Interaction, typed: str
) -> list[Choice[str]]:
    w = services.delivery.context.words(interaction.locale)
    community = community_of(interaction.guild_id, interaction.channel_id or 0)
    saved = await services.database.read(servers.rule_sets, community)
    presets = sorted(Preset, key=lambda it: it is not _AT_HOME.get(interaction.locale))
    options = [Option(_label(w, preset, typed), preset) for preset in presets]
    return matching(options + [Option(tidy(it.name, 100), it.name) for it in saved], typed)


def _label(w: Words, preset: Preset, typed: str) -> str:
    """Return "Switch" or, for somebody who is typing its other name, "Switch (Black Jack)"."""
    name = w.preset(preset)
    others = [it for it in OTHER_NAMES.get(preset, ()) if letters(typed) in letters(it)]
    return f"{name} ({others[0]})" if others and letters(typed) not in letters(name) else name
