"""The permissions that the bot needs, and naming those that it lacks."""

from typing import TypeVar

import discord
from discord import app_commands

from bot.delivery.calls.reply import Reply
from bot.screens.kit.languages import gettext_noop
from bot.tables.live.tables import Tables
from bot.tables.state.clock import PausedBy
from bot.tables.state.table import Table
from bot.tables.steps import stops
from cogs.kit.base import Declined

T = TypeVar("T")

_NAMES = {
    "view_channel": gettext_noop("View Channel"),
    "connect": gettext_noop("Connect"),
    "send_messages": gettext_noop("Send Messages"),
    "send_messages_in_threads": gettext_noop("Send Messages in Threads"),
    "attach_files": gettext_noop("Attach Files"),
    "embed_links": gettext_noop("Embed Links"),
    "create_public_threads": gettext_noop("Create Public Threads"),
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(_NAMES, True))
# The home post is pinned if it can be. Nothing else needs that, so its lack is no fault.
INVITE_PERMISSIONS = PERMISSIONS | discord.Permissions(pin_messages=True)


def server_only(command: T) -> T:
    """Offer a command, or a group of them, only in servers that have installed the app."""
    # `guild_only` would not do: it leaves the other contexts as the bot's defaults have them.
    contexts = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    return app_commands.allowed_installs(guilds=True, users=False)(contexts(command))


def _needed(reply: Reply, *, new_thread: bool = False) -> list[str]:
    channel = reply.interaction.channel
    in_thread = new_thread or isinstance(channel, discord.Thread)
    in_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    needed = {
        "connect": in_voice,
        "send_messages": not in_thread,
        "send_messages_in_threads": in_thread,
        "create_public_threads": new_thread,
    }
    return [name for name in _NAMES if needed.get(name, True)]


def _named(reply: Reply, permissions: list[str]) -> str:
    return reply.w.all_of(f"**{reply.w.say(_NAMES[name])}**" for name in permissions)


def check_bot_is_member(reply: Reply) -> None:
    """Raise `Declined` if not. Discord's own Add App link can install the commands alone."""
    if not reply.has_bot_user:
        link = discord.utils.oauth_url(
            reply.interaction.application_id,
            permissions=INVITE_PERMISSIONS,
            guild=discord.Object(reply.community),
        )
        raise Declined(
            reply.w.say(
                "For that I must be a member of this server. Someone with **Manage Server** can "
                "[add me]({link}).",
                link=f"<{link}>",
            )
        )


def role_manager(reply: Reply) -> discord.Member:
    """Return whoever tapped, or raise `Declined` if they may not manage the server's roles."""
    check_bot_is_member(reply)  # Only a member is told who has which roles.
    member = reply.interaction.user
    if not isinstance(member, discord.Member) or not member.guild_permissions.manage_roles:
        raise Declined(reply.w.say("Choosing the champion's role needs **Manage Roles**."))
    return member


def check_permissions(reply: Reply, *, new_thread: bool = False) -> None:
    """Raise `Declined` unless the bot may post in this channel, or in a new thread of it."""
    check_bot_is_member(reply)
    granted = reply.interaction.app_permissions
    missing = [name for name in _needed(reply, new_thread=new_thread) if not getattr(granted, name)]
    if missing:
        raise Declined(
            reply.w.say(
                "I need {permissions} here. Ask a moderator to allow that, then try again.",
                permissions=_named(reply, missing),
            )
        )


async def check_access(reply: Reply, tables: Tables, table: Table) -> None:
    """If Discord has refused the table's messages, say why, and let it try again if it may."""
    if not table.lost_access:
        return
    if table.origin.has_bot_user:
        check_permissions(reply)
    await tables.act(table.id, stops.regain_access)
    if table.paused_by(PausedBy.LOCKED_THREAD):
        raise Declined(
            reply.w.say("This thread was locked, so I paused. I am trying again: tap once more.")
        )
    channel = reply.interaction.channel
    if isinstance(channel, discord.Thread) and channel.is_private():
        raise Declined(
            reply.w.say("I cannot post in this private thread. Mention me here, then tap again.")
        )
    raise Declined(
        reply.w.say(
            "I paused because I could not post here; I need {permissions}. "
            "I am trying again: tap once more.",
            permissions=_named(reply, _needed(reply)),
        )
    )
