"""The champion's role, which passes from each champion to the next."""

from contextlib import suppress

from bot.community import Community
from bot.delivery import roles
from bot.delivery.calls.errors import Undelivered
from bot.delivery.context import Context
from bot.screens.settings.roles import RoleFault
from bot.tournaments.state import Entrant
from storage import tournaments as stored


async def obstacle(context: Context, community: Community) -> RoleFault | None:
    """Return why the server's role, if it has chosen one, cannot be given now."""
    chosen = await context.database.read(stored.champion_role, community)
    guild = context.client.get_guild(community)
    return roles.obstacle(guild, chosen.role_id, own=chosen.own) if chosen and guild else None


async def pass_on(context: Context, community: Community, champion: Entrant) -> RoleFault | None:
    """Return what stood in the way. A hidden champion is not given it. Raises `Undelivered`."""
    chosen = await context.database.read(stored.champion_role, community)
    fault = await obstacle(context, community)
    if chosen is None or fault in (RoleFault.GONE, RoleFault.MAY_NOT_MANAGE, RoleFault.TOO_HIGH):
        return fault
    heir = None if champion.hidden or fault else champion.user_id
    if chosen.holder and chosen.holder != heir:
        await roles.take(context, community, chosen.role_id, chosen.holder)
    await context.database.write(stored.set_holder, community, chosen.role_id, heir)
    if heir:
        await roles.give(context, community, chosen.role_id, heir)
    return fault


async def take_back_all(context: Context, user_id: int) -> None:
    """Take back a person's roles while the bot still knows that they hold them."""
    for community, role_id in (await context.database.read(stored.roles_held, user_id)).items():
        with suppress(Undelivered):
            await roles.take(context, community, role_id, user_id)
