"""What a feature that plugs into the core is told, and asked."""

from enum import Enum

from bot.delivery.calls.errors import Draw
from bot.screens.kit.words import Words
from bot.tables.live.tables import Listener
from bot.tables.state.modes import Purpose
from bot.tables.state.table import Table


class AddOn(Listener):
    """It hears of every change to a table. The core imports none: `bot/app.py` lists them."""

    purpose: Purpose | None = None  # Of the tables that it opens, and is asked about.

    def start(self) -> None:
        """Go on from what is stored. The stored tables have been found by now."""

    async def close(self) -> None: ...

    async def result(self, table: Table, w: Words) -> Draw | None:
        """Return what one of its tables shows at its end, or None for the usual result."""
        return None

    def explain(self, w: Words, why: Enum) -> str | None:
        """Put its own refusals into words, and any of the core's at one of its tables."""
        return None

    async def hiding_changed(self, user_id: int) -> None:
        """Redraw what it has posted of somebody who has hidden themselves, or stopped hiding."""

    async def forget(self, user_id: int) -> None:
        """Let go of somebody whose data is about to be deleted."""
