"""Choosing the champion's role, and having the bot create one."""

import asyncio
from collections import defaultdict
from contextlib import suppress

import discord

from bot.delivery import roles
from bot.delivery.calls.errors import Draw, Undelivered
from bot.delivery.calls.reply import Reply
from bot.screens.kit.components import notice
from bot.screens.kit.words import Words
from bot.screens.settings.roles import RoleFault, explain
from bot.tournaments.running import champion_role
from bot.tournaments.running.director import Director
from bot.tournaments.screens import questions
from bot.tournaments.screens.lines import InTournament
from cogs.kit.access import role_manager
from cogs.kit.base import Declined, GameCog, Services, on_tap
from storage import tournaments as stored


def _promise(w: Words, role_id: int) -> str:
    return w.say("Each new champion will get {role}.", role=f"<@&{role_id}>")


async def choose_role(services: Services, reply: Reply, role: discord.Role | None) -> None:
    """Keep anybody from handing out, through the bot, a role that they could not give directly."""
    member, w, database = role_manager(reply), reply.w, services.database
    if role is None:
        await database.write(stored.choose_role, reply.community, None)
        await reply.tell(w.say("Champions get no role. Whoever has the old one keeps it."))
        return
    below = member.id == member.guild.owner_id or role < member.top_role
    if role.is_default() or role.managed or not below:
        raise Declined(
            w.say("You could not give that role yourself. Choose one below your own highest role.")
        )
    before = await database.read(stored.champion_role, reply.community)
    own = before is not None and before.own and before.role_id == role.id
    if harm := roles.harm(role, own=own):
        await reply.private(lambda w: questions.offer_role(w, explain(w, harm)))
        return
    await database.write(stored.choose_role, reply.community, role.id)
    if roles.obstacle(member.guild, role.id, own=own):
        told = w.say(
            "{role} is the champion's role, but I cannot give it until I have "
            "**Manage Roles** and a role above it. Tournaments work without that.",
            role=role.mention,
        )
    else:
        told = _promise(w, role.id)
    await reply.tell(told)


async def warn_of_role(services: Services, reply: Reply) -> None:
    """Tell an organiser, while it can be mended, that the champion would not get the role."""
    if fault := await champion_role.obstacle(services.delivery.context, reply.community):
        said = reply.w.say("As things are, the champion will not get the champion's role.")
        await reply.private(lambda w: questions.offer_role(w, w.sentences(said, explain(w, fault))))


class RoleButtons(GameCog):
    def __init__(self, services: Services, director: Director) -> None:
        super().__init__(services)
        self._store = director.store
        self._creating: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    @on_tap(InTournament.CREATE_ROLE)
    async def create(self, reply: Reply) -> None:
        guild, context = role_manager(reply).guild, self.delivery.context
        if not guild.me.guild_permissions.manage_roles:
            raise Declined(explain(reply.w, RoleFault.MAY_NOT_MANAGE))
        shown = None
        async with self._creating[guild.id]:
            before = await self.database.read(stored.champion_role, reply.community)
            if not (before and before.own) or roles.obstacle(guild, before.role_id, own=True):
                role = await self._create(reply, guild)
                shown = await reply.update(lambda w: notice(_promise(w, role.id)))
                if before and before.holder:
                    with suppress(Undelivered):
                        await roles.take(context, reply.community, before.role_id, before.holder)
        given = await self._give(reply)
        await (reply.revise(shown, given) if shown else reply.update(given))

    @on_tap(InTournament.GIVE_ROLE)
    async def give(self, reply: Reply) -> None:
        role_manager(reply)
        await reply.update(await self._give(reply))

    async def _give(self, reply: Reply) -> Draw:
        """Give the role to the latest champion, if there has been one."""
        w, context, community = reply.w, self.delivery.context, reply.community
        if (chosen := await self.database.read(stored.champion_role, community)) is None:
            raise Declined(w.say("Champions get no role. Whoever has the old one keeps it."))
        key = await self.database.read(stored.latest_won, community)
        champion = (await self._store.get(key)).champion if key else None
        try:
            fault = await champion_role.pass_on(context, community, champion) if champion else None
        except Undelivered:
            fault = RoleFault.REFUSED
        if fault:
            raise Declined(explain(w, fault))
        has_it = champion and champion.user_id and not champion.hidden
        now = w.say("The latest champion has it now.") if has_it else None
        return lambda w: notice(w.sentences(_promise(w, chosen.role_id), now))

    async def _create(self, reply: Reply, guild: discord.Guild) -> discord.Role:
        context = self.delivery.context
        name = context.words(reply.locale).say("Crazy Eights champion")
        try:
            role = await roles.create(context, guild, name)
        except Undelivered:
            raise Declined(explain(reply.w, RoleFault.REFUSED)) from None
        await self.database.write(stored.choose_role, reply.community, role.id, own=True)
        return role
