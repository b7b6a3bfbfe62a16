"""Challenging somebody: a lobby with a seat kept for them, and no way to pester them."""

from collections.abc import Callable
from dataclasses import replace

import discord
from discord import app_commands

from bot.delivery.calls.reply import Reply
from bot.screens.kit.components import Screen, text
from bot.screens.kit.escaping import escape
from bot.screens.kit.words import timestamp
from bot.tables.opening.lobbies import LobbyRequest
from bot.tables.state.seats import Seat
from bot.tables.state.setup import Setup
from bot.tables.state.table import Phase, Table
from bot.tables.steps import lobby
from cogs.kit.access import check_permissions
from cogs.kit.base import Declined, Services
from cogs.play import actions
from cogs.setup import opening
from storage import challenges, people
from storage.moderation import bans

Person = discord.User | discord.Member


def challenge_menu(services: Callable[[], Services]) -> app_commands.ContextMenu:
    """Return the entry under **Apps** on a person's menu, which a cog cannot declare.

    It is declared before the services exist, so that `check` finds it without a database.
    """

    async def challenge(interaction: discord.Interaction, player: discord.User) -> None:
        async with services().answering(interaction) as reply:
            await send_challenge(services(), reply, player, LobbyRequest())

    return app_commands.ContextMenu(name="Challenge to Crazy Eights", callback=challenge)


async def send_challenge(
    services: Services, reply: Reply, player: Person, request: LobbyRequest
) -> None:
    """Keep a seat in a new lobby or, if the channel's is the challenger's own, in that."""
    _check_can_play(reply, player)
    if reply.has_bot_user:
        check_permissions(reply)
    database, tables = services.database, services.tables
    new = await opening.new_lobby(services, reply, request)
    here = await tables.in_channel(reply.channel_id)
    if here and (here.phase is not Phase.LOBBY or here.host != reply.user_id):
        why = text(reply.w.say("No challenge was sent. You can send one from a lobby of your own."))
        draw = opening.other_ways(services, reply, here, request)
        await reply.private(lambda w: Screen((why, *draw(w).components)))
        return
    if await database.read(bans.find, reply.community, player.id, tables.clock()):
        name = escape(player.display_name)
        raise Declined(reply.w.say("{name} cannot play in this server.", name=name))
    preferences = await database.read(people.preferences, player.id)
    seat = Seat(player.display_name, player.id, challenged=True).preferring(preferences)
    if until := await database.write(challenges.claim, reply.user_id, player.id, tables.clock()):
        raise Declined(
            reply.w.say(
                "{name} has not accepted your last challenge. You can send another {when}. "
                "Until then they can challenge you, or join a table of yours.",
                name=escape(player.display_name),
                when=timestamp(until),
            )
        )
    try:
        if here:
            table = await tables.act(here.id, _keep_seat, reply, seat, request, new.setup)
        else:
            table = await tables.open(lobby.invite(new, seat))
    except Exception:  # Nobody was told of it, so it does not count.
        await database.write(challenges.withdraw, reply.user_id, player.id)
        raise
    reply.table_id = table.id
    await actions.show_own(services, reply, table, below=True)


def _check_can_play(reply: Reply, player: Person) -> None:
    w, interaction = reply.w, reply.interaction
    if player.id == reply.user_id:
        raise Declined(
            w.say("You cannot challenge yourself. To play a computer, use `/eights quick`.")
        )
    if player.bot:
        raise Declined(w.say("Bots cannot be challenged. To play a computer, use `/eights quick`."))
    if isinstance(player, discord.Member):
        here = player.resolved_permissions is None or player.resolved_permissions.view_channel
    else:  # Discord need not say who is in a DM between friends, so anyone may be.
        here = interaction.context.private_channel
    if not here:
        raise Declined(
            w.say(
                "{name} cannot see this chat. Challenge them in one that you share.",
                name=escape(player.display_name),
            )
        )


def _keep_seat(
    table: Table, now: float, reply: Reply, seat: Seat, request: LobbyRequest, asked: Setup
) -> Table:
    """Invite to an open lobby, with the rules or the length that the challenge named."""
    w, setup = reply.w, table.setup
    if seat.user_id in table.door.barred:
        raise Declined(w.say("{name} was kicked from this lobby.", name=w.name(seat)))
    if any(other.user_id == seat.user_id for other in table.seats):
        raise Declined(w.say("{name} has a seat in this lobby already.", name=w.name(seat)))
    if table.invited:  # A lobby posts one invitation at a time.
        raise Declined(w.say("This lobby is waiting for an answer. Anyone else can tap **Join**."))
    if request.rules:
        setup = replace(setup, rules=asked.rules, rule_set=asked.rule_set)
    elif request.length:
        setup = replace(setup, rules=replace(setup.rules, length=request.length))
    return lobby.invite(lobby.set_up(table, now, reply.user_id, lambda _: setup), seat)
