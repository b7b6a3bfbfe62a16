"""What slash commands offer while an option is being typed, and how it is read back.

Discord sometimes submits the label of a suggestion in place of its value, so both must be read.
"""

from collections.abc import Iterable, Sequence

import discord
from discord import Locale
from discord.app_commands import Choice

from bot.community import community_of
from bot.delivery.calls.reply import Reply
from bot.engine.presets import Preset
from bot.screens.kit.components import MOST_OPTIONS, Option
from bot.screens.kit.escaping import tidy
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import Words
from bot.tables.opening.rule_sets import OTHER_NAMES, letters, preset_named
from cogs.kit.base import Services
from storage import servers
from storage.database import Database

RULES_OPTION = gettext_noop("A game, such as classic or mau-mau, or a saved rule set")
_LONGEST = 40  # That the option takes.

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


async def rules_meant(database: Database, reply: Reply, typed: str) -> str:
    """Return the name by which `rule_sets.named` knows what was typed, or else `typed`."""
    saved = await database.read(servers.rule_sets, reply.community)
    return read_label(reply.w, [it.name for it in saved], typed)


async def suggest_rules(
    services: Services, interaction: discord.Interaction, typed: str
) -> list[Choice[str]]:
    w = services.delivery.context.words(interaction.locale)
    community = community_of(interaction.guild_id, interaction.channel_id or 0)
    saved = [it.name for it in await services.database.read(servers.rule_sets, community)]
    presets = sorted(Preset, key=lambda it: it is not _AT_HOME.get(interaction.locale))
    return matching(rules_offered(w, presets, saved, typed), typed)


def rules_offered(
    w: Words, presets: Iterable[Preset], saved: Sequence[str], typed: str
) -> list[Option]:
    """A preset is offered under the first of its labels that no saved set has for a name."""
    options = []
    for preset in presets:
        labels = sorted(_labels(w, preset), key=lambda it: letters(typed) not in letters(it))
        free = [it for it in labels if _saved_as(saved, it) is None]
        if free and _saved_as(saved, preset) is None:
            options.append(Option(free[0], preset))
    return options + [Option(tidy(name, _LONGEST), name) for name in saved]


def read_label(w: Words, saved: Sequence[str], typed: str) -> str:
    """A saved set goes first, then a preset's name in English, then its labels in `w`."""
    name = " ".join(typed.split())
    labelled = (it for it in Preset if letters(name) in map(letters, _labels(w, it)))
    return _saved_as(saved, name) or str(preset_named(name) or next(labelled, name))


def _saved_as(saved: Sequence[str], typed: str) -> str | None:
    names = {tidy(name, _LONGEST): name for name in saved} | {name: name for name in saved}
    wanted = servers.folded(typed)
    return next((name for shown, name in names.items() if servers.folded(shown) == wanted), None)


def _labels(w: Words, preset: Preset) -> list[str]:
    """Return "Switch" and then, for somebody who types another name, "Switch (Black Jack)"."""
    name = w.preset(preset)
    both = {other: f"{name} ({other})" for other in (*OTHER_NAMES.get(preset, ()), preset)}
    return [name, *(label if len(label) <= _LONGEST else other for other, label in both.items())]
