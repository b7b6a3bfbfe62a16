"""What slash commands offer while an option is being typed, and how it is read back.

Discord sometimes submits the label of a suggestion in place of its value, so both must be read.
"""

from collections.abc import Iterable, Sequence
from itertools import chain

import discord
from discord import Locale
from discord.app_commands import Choice, Range

from bot.community import community_of
from bot.delivery.calls.reply import Reply
from bot.engine.presets import Preset
from bot.screens.kit.components import MOST_OPTION_LABEL, MOST_OPTIONS, Option, cut_to_option
from bot.screens.kit.escaping import tidy
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import Words
from bot.screens.setup import game_menu
from bot.tables.opening.rule_sets import OTHER_NAMES, letters, nearest_preset, preset_named
from cogs.kit.base import Services
from storage import servers
from storage.database import Database

RULES_OPTION = gettext_noop("A game, such as classic or mau-mau, or a saved rule set")
RulesName = Range[str, 1, MOST_OPTION_LABEL]
_LONGEST = 40  # Of a name, without the line on its game.
_DOT = " · "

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
    home = _AT_HOME.get(interaction.locale)
    offered = rules_offered(
        w, sorted(game_menu.IN_ORDER, key=lambda it: it is not home), saved, typed
    )
    return [Choice(name=it.label, value=str(it.value)) for it in offered][:MOST_OPTIONS]


def rules_offered(
    w: Words, presets: Iterable[Preset], saved: Sequence[str], typed: str
) -> list[Option]:
    """Return what has `typed` in its name, and then the games that it describes.

    A preset is offered under the first of its labels that no saved set has for a name.
    """
    wanted, named, described = letters(typed), [], []
    for preset in presets:
        labels = sorted(_labels(w, preset), key=lambda it: wanted not in letters(it))
        free = [it for it in labels if _saved_as(saved, it) is None]
        if not free or _saved_as(saved, preset) is not None:
            continue
        label = f"{game_menu.mark(preset)} {free[0]}{_DOT}{w.about(preset)}"
        if wanted in letters(free[0]):
            named.append(Option(cut_to_option(label), preset))
        elif _describes(w, wanted, preset) or preset is nearest_preset(typed):
            described.append(Option(cut_to_option(label), preset))
    own = (Option(tidy(name, _LONGEST), name) for name in saved if wanted in letters(name))
    return [*named, *own, *described]


def read_label(w: Words, saved: Sequence[str], typed: str) -> str:
    """A saved set goes first, then a preset's name in English, its labels in `w`, its country."""
    whole = " ".join(typed.split())
    name = whole.partition(_DOT)[0]
    labelled = (it for it in Preset if letters(name) in map(letters, _labels(w, it)))
    placed = (it for it in Preset if letters(name) in map(letters, game_menu.keywords(w, it)))
    return _saved_as(saved, whole) or str(
        preset_named(name) or next(chain(labelled, placed), whole)
    )


def _describes(w: Words, wanted: str, preset: Preset) -> bool:
    """Whether these letters begin a keyword of the game, or any stretch of words about it."""
    words = w.about(preset).split()
    stretches = (" ".join(words[start:]) for start in range(len(words)))
    return any(
        letters(it).startswith(wanted) for it in (*game_menu.keywords(w, preset), *stretches)
    )


def _saved_as(saved: Sequence[str], typed: str) -> str | None:
    names = {tidy(name, _LONGEST): name for name in saved} | {name: name for name in saved}
    wanted = servers.folded(typed)
    return next((name for shown, name in names.items() if servers.folded(shown) == wanted), None)


def _labels(w: Words, preset: Preset) -> list[str]:
    """Return "Switch" and then, for somebody who types another name, "Switch (Black Jack)"."""
    name = w.preset(preset)
    both = {other: f"{name} ({other})" for other in (*OTHER_NAMES.get(preset, ()), preset)}
    return [name, *(label if len(label) <= _LONGEST else other for other, label in both.items())]
