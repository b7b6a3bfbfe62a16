"""Deletes a community's data when its time is up."""

import asyncio
import logging

from bot.community import Community, is_server
from bot.delivery.context import Context
from bot.tables.live.tables import Listener
from bot.tables.state.table import Table
from storage import challenges, servers
from storage.errors import StorageError

log = logging.getLogger(__name__)

_RETRY = 3600


class Retention(Listener):
    """A listener of `Tables`: where the bot has no user, a year counts from the last table."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._timer: asyncio.TimerHandle | None = None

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
        database, clock = self._context.database, self._context.tables.clock
        try:
            await database.write(challenges.expire, clock())
            while await database.write(servers.purge, clock()):
                pass
            due = await database.read(servers.next_purge)
        except StorageError as error:
            log.warning("Old data could not be deleted yet: %s", error)
            due = clock() + _RETRY
        self.stop()
        if due is not None:
            self._timer = asyncio.get_running_loop().call_later(
                max(due - clock(), 1), lambda: self._context.background.start(self.purge())
            )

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
        if self._timer is None:
            await self.purge()
