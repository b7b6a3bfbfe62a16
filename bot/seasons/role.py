"""The role that last month's champions hold. The bot makes it, so it opens nothing."""

from contextlib import suppress

import discord

from bot.community import Community
from bot.delivery import roles
from bot.delivery.calls.errors import Undelivered
from bot.delivery.context import Context
from bot.screens.settings.roles import RoleFault
from storage.scores import season_roles, seasons

_NO_MEMBER = 404


async def pass_on(context: Context, guild: discord.Guild, month: str) -> RoleFault | None:
    """Leave it with this month's champions alone, or return why not. Raises `Undelivered`.

    A holder is stored before the role is given and until it is taken, so none is ever lost.
    """
    database, community = context.database, Community(guild.id)
    if (role := await database.read(season_roles.get, community)) is None:
        return None
    fault = roles.obstacle(guild, role.role_id, own=True)
    if fault not in (None, RoleFault.HAS_PERMISSIONS):
        return fault
    heirs = () if fault else (await database.read(seasons.season, community, month)).honoured
    for user_id in role.holders - {*heirs}:
        await roles.take(context, community, role.role_id, user_id)
        await database.write(season_roles.set_holder, community, user_id, holds=False)
    for user_id in heirs:
        await database.write(season_roles.set_holder, community, user_id, holds=True)
        try:
            await roles.give(context, community, role.role_id, user_id)
        except Undelivered as failure:
            if failure.status != _NO_MEMBER:
                raise
    if not fault:
        await database.write(season_roles.passed_on, community, month)
    return fault


async def take_back_all(context: Context, user_id: int) -> None:
    """Take back a person's roles, in any server, while the bot still knows of them."""
    for community, role_id in (await context.database.read(season_roles.held_by, user_id)).items():
        with suppress(Undelivered):
            await roles.take(context, community, role_id, user_id)
            await context.database.write(season_roles.set_holder, community, user_id, holds=False)
