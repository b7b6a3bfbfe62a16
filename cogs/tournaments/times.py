"""Reads the `starts` option, and suggests what it may mean while it is typed."""

import asyncio
from importlib import import_module

import discord
from discord.app_commands import Choice

from bot.community import Community
from bot.delivery.calls.reply import Reply
from bot.screens.kit.languages import language_of
from bot.screens.kit.words import timestamp
from bot.tournaments.refusals import TournamentRefused
from bot.tournaments.typed_times import Readings, read_start, spelt_out
from bot.zones import home_zone
from cogs.kit.base import Services
from storage import servers

LONGEST_START = 100  # As long as a suggestion's label.


async def start_meant(services: Services, reply: Reply, typed: str, now: float) -> Readings:
    return await _read(services, reply.community, reply.w.language, typed, now)


async def suggest_starts(
    services: Services, interaction: discord.Interaction, typed: str, now: float
) -> list[Choice[str]]:
    """Each suggestion's value is a timestamp and its zone, so that picking one confirms it."""
    if not (interaction.guild_id and interaction.permissions.manage_events):
        return []
    if not typed:  # They have just picked the option. The slow import is done before they type.
        services.delivery.context.background.start(asyncio.to_thread(import_module, "dateparser"))
        return []
    language = language_of(interaction.locale)
    try:
        found = await _read(
            services, Community(interaction.guild_id), language, typed[:LONGEST_START], now
        )
    except TournamentRefused:
        return []
    return [
        Choice(
            name=spelt_out(at, now, language, found.zone),
            value=f"{timestamp(at, 'F')} {found.meant_in.get(at, '')}".strip(),
        )
        for at in found.times
    ]


async def _read(
    services: Services, community: Community, language: str, typed: str, now: float
) -> Readings:
    zone = (await services.database.read(servers.settings, community)).time_zone

    def read() -> Readings:
        return read_start(typed, now, language, home_zone(zone) if zone else None)

    return await asyncio.to_thread(read)
