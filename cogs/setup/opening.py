"""The ways into a new lobby, and what is offered when the channel already has a table."""

from dataclasses import replace

from bot.delivery.calls.errors import Draw, Undelivered
from bot.delivery.calls.reply import Reply
from bot.delivery.surfaces.channel import thread_parent
from bot.screens.kit.actions import Opens
from bot.screens.kit.components import notice
from bot.screens.setup.lobby import busy_channel
from bot.tables.opening import channels, lobbies
from bot.tables.opening.lobbies import LobbyRequest
from bot.tables.state.table import Table
from bot.tables.views import TableView
from cogs.kit.access import check_permissions
from cogs.kit.bans import check_may_play
from cogs.kit.base import Declined, GameCog, Services, on_tap
from cogs.play import actions
from cogs.settings.channels import check_tables_allowed
from cogs.setup.threads import create_thread


async def open_here(services: Services, reply: Reply, request: LobbyRequest) -> None:
    if reply.has_bot_user:
        check_permissions(reply)
    new = await new_lobby(services, reply, request)
    reply.table_id = new.id
    table = await channels.open_or_find(services.tables, new)
    if table.id == new.id:
        reply.skips_deferral = True
        await actions.show_own(services, reply, table, below=True)
    elif (
        table.origin.evening == new.origin.evening and not table.match
    ):  # Two tapped `Rematch` at once.
        await actions.join(services, reply, table)
    else:
        await reply.private(other_ways(services, reply, table, request))


def other_ways(services: Services, reply: Reply, busy: Table, request: LobbyRequest) -> Draw:
    """Return the screen for somebody who asked for a lobby where there is a table already."""
    reply.table_id = busy.id  # A table that a crash kept from being posted needs this token.
    view, now = TableView.of(busy), services.tables.clock()
    threads = reply.has_bot_user and thread_parent(reply.interaction.channel) is not None
    return lambda w: busy_channel(w, view, reply.user_id, now, request, threads=threads)


async def open_in_thread(services: Services, reply: Reply, request: LobbyRequest) -> None:
    parent = thread_parent(reply.interaction.channel)
    if parent is None:
        raise Declined(reply.w.say("Threads cannot be opened here. Leave `thread` out."))
    check_permissions(reply, new_thread=True)
    table = await new_lobby(services, reply, request)
    context, opener = services.delivery.context, reply.interaction.user.display_name
    try:
        w = context.words(table.language)
        thread = await create_thread(context.throttle, parent, w, table, opener)
    except Undelivered:
        raise Declined(
            reply.w.say("Discord would not let me open a thread. Try again, or play here.")
        ) from None
    await services.tables.open(replace(table, channel_id=thread.id))
    # This tap's token can post only in this channel, so the panel has to be asked for there.
    told = reply.w.say(
        "Your table is in {thread}. Tap **Join** there to set it up.", thread=thread.mention
    )
    await reply.update(lambda w: notice(told))


async def new_lobby(services: Services, reply: Reply, request: LobbyRequest) -> Table:
    await check_tables_allowed(services.database, reply)
    services.tables.check_room(reply.community)
    await actions.check_may_sit(services, reply)
    table = await lobby_asked_for(services, reply, request)
    return replace(table, origin=replace(table.origin, has_bot_user=reply.has_bot_user))


async def lobby_asked_for(services: Services, reply: Reply, request: LobbyRequest) -> Table:
    """Return the lobby, hosted by whoever tapped, without checking that it may open here."""
    await check_may_play(services, reply)
    return await lobbies.new_lobby(
        services.database,
        request,
        await services.person(reply),
        reply.community,
        reply.channel_id,
        reply.locale,
        services.tables.clock(),
    )


class Opening(GameCog):
    @on_tap(Opens.REMATCH)
    async def rematch(self, reply: Reply, match_id: int) -> None:
        here = await self.tables.in_channel(reply.channel_id)
        if here and await lobbies.is_rematch(self.database, here, match_id):
            await actions.join(self.services, reply, here)
        else:
            await open_here(self.services, reply, LobbyRequest(rematch=match_id))

    @on_tap(Opens.DEAL)
    async def deal(self, reply: Reply, code: str) -> None:
        await open_here(self.services, reply, LobbyRequest(deal=code))

    @on_tap(Opens.THREAD)
    async def thread(
        self, reply: Reply, length: str, computers: int, level: str, source: str
    ) -> None:
        request = LobbyRequest.read(length, computers, level, source)
        await open_in_thread(self.services, reply, request)

    @on_tap(Opens.PUT_ON_HOLD)
    async def put_on_hold(
        self, reply: Reply, table_id: int, length: str, computers: int, level: str, source: str
    ) -> None:
        request = LobbyRequest.read(length, computers, level, source)
        await check_tables_allowed(self.database, reply)
        await check_may_play(self.services, reply)
        await channels.make_way(self.tables, reply.channel_id, table_id, reply.user_id)
        if not reply.has_bot_user:  # Only this tap's token can tell that table's players.
            reply.table_id = table_id
            await reply.acknowledge()
            self.delivery.answered(reply)
        await open_here(self.services, reply, request)
