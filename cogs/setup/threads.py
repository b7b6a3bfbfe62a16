"""Opens a table's thread, under a name that tells it from the others."""

from datetime import UTC, datetime
from itertools import count

import discord
from babel.dates import format_skeleton

from bot.delivery.calls.errors import ErrorKind, Undelivered, call
from bot.scoring.results import Occupant
from bot.screens.kit.words import Words
from bot.tables.state.table import Table


async def create_thread(
    parent: discord.TextChannel, w: Words, table: Table, opener: str
) -> discord.Thread:
    """The name begins with the opener's, since a phone cuts off its end. Raises `Undelivered`."""
    day = format_skeleton("MMMd", datetime.fromtimestamp(table.clock.since, UTC), locale=w.locale)

    async def create(name: str) -> discord.Thread:
        taken = {thread.name for thread in parent.threads}
        numbered = (f"{name} ({n})" if n > 1 else name for n in count(1))
        free = next(it for it in numbered if it not in taken)
        return await call(parent.create_thread(name=free, type=discord.ChannelType.public_thread))

    try:
        return await create(f"{w.label(Occupant(opener, None, None))} · Crazy Eights · {day}")
    except Undelivered as failure:
        if failure.kind is not ErrorKind.AUTOMOD:
            raise
        return await create(f"Crazy Eights · {day}")
