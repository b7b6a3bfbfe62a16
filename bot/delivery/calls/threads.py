"""Opens a public thread, of which Discord allows only so many in some minutes."""

import discord

from bot.delivery.calls.errors import ErrorKind, Undelivered, call
from bot.delivery.calls.throttle import Throttle


async def open_thread(
    throttle: Throttle, parent: discord.TextChannel, name: str, neutral_name: str
) -> discord.Thread:
    """The neutral name holds no user's words, and is used if Discord refuses the other.

    Raises `Undelivered` within seconds. If threads have run out, no call is made until there are
    more.
    """
    try:
        return await _open(throttle, parent, name)
    except Undelivered as failure:
        if not failure.about_contents:
            raise
    return await _open(throttle, parent, neutral_name)


async def _open(throttle: Throttle, parent: discord.TextChannel, name: str) -> discord.Thread:
    before = {thread.id for thread in parent.threads}
    try:
        async with throttle.calling("THREAD", parent.id):
            kind = discord.ChannelType.public_thread
            return await call(parent.create_thread(name=name, type=kind))
    except Undelivered as failure:
        if failure.kind is ErrorKind.TEMPORARY:  # The gateway tells of one that opened even so.
            for thread in parent.threads:
                if thread.id not in before and thread.name == name:
                    return thread
        raise
