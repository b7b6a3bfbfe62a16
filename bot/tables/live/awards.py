"""Awards achievements once a match is committed, so that no fault in one can fail a move."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from weakref import WeakValueDictionary

from bot.background import RETRY_SECONDS, Background, keep_trying
from bot.community import Community
from bot.scoring.awarding import Awarded, Unawarded, award
from bot.tables.live.tables import Listener
from bot.tables.state.table import Table
from bot.workers import Workers
from storage.database import Database
from storage.scores import achievements

log = logging.getLogger(__name__)

_PATIENCE = 1  # Seconds that a match's result waits for its achievements.


class Awards(Listener):
    """Takes each community's matches in the order in which they ended, each exactly once."""

    def __init__(self, database: Database, workers: Workers) -> None:
        self._database = database
        self._workers = workers
        self._work = Background()
        self._latest: WeakValueDictionary[Community, asyncio.Task[None]] = WeakValueDictionary()

    def changed(self, before: Table | None, after: Table) -> None:
        if after.decided and after.mode.counts and before and not before.decided:
            self.award_all(after.community)

    def award_all(self, community: Community) -> asyncio.Task[None]:
        """Begin on the matches that wait here."""
        return self._begin(community, lambda match: asyncio.to_thread(award, match))

    async def catch_up(self) -> None:
        """Award what a stop or an upgrade left. That may be years of matches, so a worker does."""
        waiting = partial(self._database.read, achievements.waiting_communities)
        for community in await keep_trying("Awarding achievements", waiting):
            if self._database.shards.serves(community):
                await self._begin(community, self._in_a_worker)

    async def wait(self, community: Community) -> None:
        """Wait for the matches that have ended here, but not for long."""
        if task := self._latest.get(community):
            await asyncio.wait([task], timeout=_PATIENCE)

    async def close(self) -> None:
        await self._work.stop()

    async def _in_a_worker(self, match: Unawarded) -> Awarded:
        return await self._workers.run(award, match, low_priority=True)

    def _begin(
        self, community: Community, work_out: Callable[[Unawarded], Awaitable[Awarded]]
    ) -> asyncio.Task[None]:
        earlier = self._latest.get(community)

        async def award_all() -> None:
            if earlier:
                await asyncio.wait([earlier])
            while match := await self._database.read(achievements.next_unawarded, community):
                try:
                    awarded = await work_out(match)
                except BrokenProcessPool:
                    await asyncio.sleep(RETRY_SECONDS)
                    continue
                except Exception:
                    log.exception("Match %s goes without its achievements", match.match.id)
                    awarded = Awarded({}, {})
                await self._database.write(achievements.store, community, match.match, awarded)

        task = self._work.start(keep_trying("Awarding achievements", award_all))
        self._latest[community] = task
        return task
