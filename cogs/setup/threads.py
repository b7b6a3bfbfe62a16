"""Opens a table's thread, under a name that tells it from the others."""

from datetime import UTC, datetime
from itertools import count

import discord
from babel.dates import format_skeleton

from bot.delivery.calls.threads import open_thread
from bot.delivery.calls.throttle import Throttle
from bot.scoring.results import Occupant
from bot.screens.kit.words import Words
from bot.tables.state.table import Table


async def create_thread(
    throttle: Throttle, parent: discord.TextChannel, w: Words, table: Table, opener: str
) -> discord.Thread:
    """The name begins with the opener's, since a phone cuts off its end. Raises `Undelivered`."""
    day = format_skeleton("MMMd", datetime.fromtimestamp(table.clock.since, UTC), locale=w.locale)
    taken = {thread.name for thread in parent.threads}

    def free(name: str) -> str:
        numbered = (f"{name} ({n})" if n > 1 else name for n in count(1))
        return next(it for it in numbered if it not in taken)

    neutral = f"Crazy Eights · {day}"
    named = f"{w.label(Occupant(opener, None, None))} · {neutral}"
    return await open_thread(throttle, parent, free(named), free(neutral))
