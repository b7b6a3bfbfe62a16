"""Who can see a channel, as far as the bot can tell: it keeps no list of a server's members."""

import discord


def open_place(guild: discord.Guild, channel_id: int) -> discord.abc.GuildChannel | None:
    """Return the channel whose permissions decide who sees this one. A private thread has none."""
    place = guild.get_channel_or_thread(channel_id)
    if isinstance(place, discord.Thread):
        return None if place.is_private() else place.parent
    return place


def can_see(who: discord.Member | discord.Role, channel_id: int) -> bool:
    place = open_place(who.guild, channel_id)
    return place is not None and place.permissions_for(who).view_channel


def may_point_to(here: discord.abc.GuildChannel, channel_id: int) -> bool:
    """Whether whoever reads one channel can also see another."""
    there = open_place(here.guild, channel_id)
    if there is None or there == here:
        return there is not None
    roles = [role for role in here.guild.roles if here.permissions_for(role).view_channel]
    if any(it.view_channel for who, it in here.overwrites.items() if _is_other_member(here, who)):
        roles.append(here.guild.default_role)  # Their own roles are not known.
    return all(there.permissions_for(role).view_channel for role in roles)


def _is_other_member(here: discord.abc.GuildChannel, who: discord.abc.Snowflake) -> bool:
    return who.id != here.guild.me.id and here.guild.get_role(who.id) is None
