"""The champion's role, which passes from each champion to the next."""

from contextlib import suppress

import discord

from bot.community import Community
from bot.delivery.calls.errors import Undelivered, call, raising_only_temporary
from bot.delivery.context import Context
from bot.tournaments.state import Entrant
from storage import tournaments as stored


def carries_permissions(role: discord.Role) -> bool:
    """Whether a role allows anything, in the server or in one of its channels."""
    allowed = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    return any(permissions.value for permissions in (role.permissions, *allowed))


def bot_can_give(role: discord.Role) -> bool:
    return role.guild.me.guild_permissions.manage_roles and role.is_assignable()


async def pass_on(context: Context, community: Community, champion: Entrant) -> None:
    """A hidden champion is not given the role, nor is anyone if it has gained permissions."""
    chosen = await context.database.read(stored.champion_role, community)
    guild = context.client.get_guild(community)
    role = guild.get_role(chosen.role_id) if guild and chosen else None
    if chosen is None or role is None or not bot_can_give(role):
        return
    heir = None if champion.hidden or carries_permissions(role) else champion.user_id
    if chosen.holder and chosen.holder != heir:
        with raising_only_temporary():
            await _take(context, community, chosen.holder, role.id)
    await context.database.write(stored.set_holder, community, role.id, heir)
    if heir:
        await context.throttle.wait()
        with raising_only_temporary():
            await call(context.client.http.add_role(community, heir, role.id))


async def take_back_all(context: Context, user_id: int) -> None:
    """Take back a person's roles while the bot still knows that they hold them."""
    for community, role_id in (await context.database.read(stored.roles_held, user_id)).items():
        with suppress(Undelivered):
            await _take(context, community, user_id, role_id)


async def _take(context: Context, community: Community, user_id: int, role_id: int) -> None:
    await context.throttle.wait()
    await call(context.client.http.remove_role(community, user_id, role_id))
