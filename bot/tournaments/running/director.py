"""Starts the work that each tournament needs, at start-up and whenever it changes."""

import asyncio
import logging

from bot.delivery.calls.throttle import Throttle
from bot.delivery.context import Context
from bot.settings import Settings
from bot.tables.live.openers import RETRY_SECONDS, Opener
from bot.tables.live.tables import Listener
from bot.tables.state.table import Purpose, Table
from bot.tournaments import games, steps
from bot.tournaments.running import roles
from bot.tournaments.running.poster import Poster
from bot.tournaments.running.runner import Runner
from bot.tournaments.running.seater import Seater
from bot.tournaments.store import Store
from storage import tournaments as stored
from storage.errors import StorageError
from storage.tournaments import Key

log = logging.getLogger(__name__)

# Shares of DISCORD_CALLS_PER_SECOND. A table takes four calls to open, so seating uses a fifth.
_TABLES_OPENED = 1 / 20
_EDITS = 1 / 150  # Of one tournament's message: every three seconds, by default.
_BREAK = 4  # Between rounds, in pauses between hands: about half a minute, by default.


class Director(Listener):
    """A listener of `Tables`, as is its `opener`."""

    def __init__(self, context: Context, settings: Settings) -> None:
        self._context = context
        self._settings = settings
        self._work: dict[Key, tuple[Runner, Poster]] = {}
        self._closed = False
        self.store = Store(context.database, context.tables.clock, self._refresh)
        self.opener = Opener(
            context.database,
            context.database.shards,
            Purpose.TOURNAMENT,
            self.store.record,
            lambda ended: self._refresh(Key(ended.community, int(ended.purpose_key))),
            context.background,
        )
        opening = Throttle(settings.discord_calls_per_second * _TABLES_OPENED)
        self._seater = Seater(context, self.store, opening)

    async def resume(self) -> None:
        """Go on with the stored tournaments."""
        await self.opener.catch_up()
        while True:
            try:
                return await self.refresh_all()
            except StorageError as error:
                log.warning("Tournaments are waiting for the database: %s", error)
                await asyncio.sleep(RETRY_SECONDS)

    async def refresh_all(self, user_id: int | None = None) -> None:
        """Bring every tournament up to date, or those that a person is in."""
        for key in await self._ours(user_id):
            self._refresh(key)

    async def forget(self, user_id: int) -> None:
        """Take a person out of tournaments in play, and take back any champion's role."""
        for key in await self._ours(user_id):
            await self.store.change(key, steps.forget, user_id)
        await roles.take_back_all(self._context, user_id)

    def changed(self, before: Table | None, after: Table) -> None:
        if after.purpose is Purpose.TOURNAMENT and after.purpose_key and games.is_stuck(after):
            self._refresh(Key(after.community, int(after.purpose_key)))

    def saw_deletion(self, message_id: int) -> None:
        for _, poster in self._work.values():
            poster.saw_deletion(message_id)

    def close(self) -> None:
        self._closed = True
        for key in [*self._work]:
            self._drop(key)

    async def _ours(self, user_id: int | None) -> list[Key]:
        database = self._context.database
        keys = await database.read(stored.unclosed, user_id)
        return [key for key in keys if database.shards.serves(key.community)]

    def _refresh(self, key: Key) -> None:
        if self._closed:
            return
        if key not in self._work:
            settings, context = self._settings, self._context
            pause = settings.deal_pause_seconds * _BREAK
            edits = Throttle(settings.discord_calls_per_second * _EDITS)
            self._work[key] = (
                Runner(context, self.store, key, self._seater, pause),
                Poster(context, self.store, key, edits, self._drop),
            )
        for updater in self._work[key]:
            updater.refresh()

    def _drop(self, key: Key) -> None:
        for updater in self._work.pop(key, ()):
            updater.cancel_timer()
