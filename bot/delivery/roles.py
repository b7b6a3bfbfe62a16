"""A role that is a prize: anyone can win it, so it is given only while it opens nothing."""

from contextlib import suppress

import discord

from bot.community import Community
from bot.delivery.calls.errors import PATIENCE, Undelivered, call
from bot.delivery.context import Context
from bot.screens.settings.roles import RoleFault

_UNKNOWN = 404  # Of the member or the role.


def harm(role: discord.Role, *, own: bool) -> RoleFault | None:
    """Return why a role may be more than a label. `own` is one that the bot created.

    Discord hides the overwrites of a channel that the bot cannot view. discord.py does not pass
    on the flag that marks one, but its only overwrite denies everyone the view.
    """
    guild = role.guild
    allowed = (channel.overwrites_for(role).pair()[0] for channel in guild.channels)
    if any(permissions.value for permissions in (role.permissions, *allowed)):
        return RoleFault.HAS_PERMISSIONS
    hidden = any(not it.permissions_for(guild.me).view_channel for it in guild.channels)
    return RoleFault.UNPROVEN if hidden and not own else None


def obstacle(guild: discord.Guild, role_id: int, *, own: bool) -> RoleFault | None:
    """Return why a role cannot be given now."""
    if (role := guild.get_role(role_id)) is None:
        return RoleFault.GONE
    if fault := harm(role, own=own):
        return fault
    if not guild.me.guild_permissions.manage_roles:
        return RoleFault.MAY_NOT_MANAGE
    return None if role.is_assignable() else RoleFault.TOO_HIGH


async def create(context: Context, guild: discord.Guild, name: str) -> discord.Role:
    """Raises `Undelivered`. Left to itself, Discord would copy everyone's permissions to it."""
    await context.throttle.wait()
    none, gold = discord.Permissions.none(), discord.Colour.gold()
    role = await call(guild.create_role(name=name, permissions=none, colour=gold))
    if guild.get_role(role.id) is None:  # discord.py learns of it only from the gateway.
        with suppress(TimeoutError):
            await context.client.wait_for("guild_role_create", check=role.__eq__, timeout=PATIENCE)
    return role


async def give(context: Context, community: Community, role_id: int, user_id: int) -> None:
    """Ask `obstacle` first. Raises `Undelivered`."""
    await context.throttle.wait()
    await call(context.client.http.add_role(community, user_id, role_id))


async def take(context: Context, community: Community, role_id: int, user_id: int) -> None:
    """Raises `Undelivered`, but not for somebody who has left the server."""
    await context.throttle.wait()
    try:
        await call(context.client.http.remove_role(community, user_id, role_id))
    except Undelivered as failure:
        if failure.status != _UNKNOWN:
            raise
