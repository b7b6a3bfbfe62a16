"""Deletes a community's data, and copies of the database, when their time is up."""

import asyncio
import logging

from bot.community import Community, is_server
from bot.delivery.context import Context
from bot.sure_clock import LOOK_AGAIN
from bot.tables.live.tables import Listener
from bot.tables.state.table import Table
from storage import challenges, servers
from storage.errors import StorageError
from storage.moderation import bans
from storage.upkeep import copies

log = logging.getLogger(__name__)

_RETRY = 3600
_COPIES_EVERY = 3600  # Seconds at most, since timers stand still while a machine sleeps.


class Retention(Listener):
    """A listener of `Tables`: where the bot has no user, a year counts from the last table."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._timer: asyncio.TimerHandle | None = None
        self._purging = asyncio.Lock()

    def changed(self, before: Table | None, after: Table) -> None:
        if before is None:
            self._note(after.community)

    def removed(self, table: Table) -> None:
        # A table that the bot's removal closes must not put off the end of that server's data.
        if not table.origin.has_bot_user or not is_server(table.community):
            self._note(table.community)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def purge(self) -> None:
        """Delete what is due, and wait for the next."""
        clock = self._context.tables.sure_clock
        async with self._purging:
            waits = [LOOK_AGAIN if clock.in_doubt else 0.0]
            if path := self._context.database.path:
                due = await asyncio.to_thread(copies.delete_expired, path, clock.now())
                waits.append(min(clock.wait_for(due) or 1, _COPIES_EVERY) if due else 0)
            try:
                due = await self._purge_database()
                waits.append(clock.wait_for(due) or 1 if due else 0)
            except StorageError as error:
                log.warning("Old data could not be deleted yet: %s", error)
                waits.append(_RETRY)
            self.stop()
            if any(waits):
                self._timer = asyncio.get_running_loop().call_later(
                    min(filter(None, waits)), lambda: self._context.background.start(self.purge())
                )

    async def _purge_database(self) -> float | None:
        """Return when more will be due."""
        database, tables = self._context.database, self._context.tables
        await database.write(challenges.expire, tables.sure_clock.now())
        await database.write(bans.expire, tables.sure_clock.now())
        more = True
        while more:
            async with tables.chores.turn():
                more = await database.write(servers.purge, tables.sure_clock.now())
        return await database.read(servers.next_purge)

    def _note(self, community: Community) -> None:
        client = self._context.client
        # Until it is ready, the bot does not know which servers it is in.
        if not is_server(community) or (client.is_ready() and not client.get_guild(community)):
            self._context.background.start(self._count_from_now(community))

    async def _count_from_now(self, community: Community) -> None:
        now = self._context.tables.clock()
        try:
            await self._context.database.write(servers.played_without_bot, community, now)
        except StorageError as error:
            log.warning("A table's date could not be saved: %s", error)
        if self._timer is None and not self._purging.locked():
            await self.purge()
