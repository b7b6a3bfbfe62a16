"""Carries out the recounts that voids and undos call for, while play goes on."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from functools import partial

from bot.background import Background, keep_trying
from bot.community import Community
from bot.delivery.add_ons import AddOn
from bot.scoring import careers
from bot.scoring.recount import Counted, Recount
from bot.tables.live.awards import Awards
from storage.database import Database
from storage.moderation import recounts
from storage.scores import counted

log = logging.getLogger(__name__)

PAGE = 200  # Matches in one step. A move waits for one step at most.


async def pages(
    database: Database, community: Community, since: float
) -> AsyncIterator[list[Counted]]:
    """Give what a `Recount` needs, up to and including the matches that end meanwhile."""
    after = Recount.begins(since), 0
    while page := await database.read(counted.page, community, after, PAGE):
        yield page
        after = page[-1].match.ended_at, page[-1].match.id


class Recounter(AddOn):
    def __init__(
        self, database: Database, awards: Awards, done: Callable[[Community], None] = lambda _: None
    ) -> None:
        self._done = done
        self._database = database
        self._awards = awards
        self._work = Background()
        self._lock = asyncio.Lock()  # One server at a time.

    def start(self) -> None:
        """Go on with what a stop or a crash cut short."""
        self._work.start(self._resume())

    async def close(self) -> None:
        await self._work.stop()

    def recount(self, community: Community) -> asyncio.Task[None]:
        """Do the recount that is due in a server, if one is. It goes on though nobody waits."""
        return self._work.start(keep_trying("A recount", partial(self._recount, community)))

    async def _resume(self) -> None:
        unfinished = partial(self._database.read, recounts.unfinished)
        for community in await keep_trying("A recount", unfinished):
            if self._database.shards.serves(community):
                log.info("The scores of server %s are being counted again", community)
                self.recount(community)

    async def _recount(self, community: Community) -> None:
        database = self._database
        async with self._lock:
            if (since := await database.read(recounts.due_since, community)) is None:
                return
            # First, so that a match that ends after the last page is rated from the right sums.
            await self._add_up_careers(community)
            recount = await database.read(counted.recount_from, community, since)
            async for page in pages(database, community, since):
                if changed := recount.changed(page):
                    await database.write(recounts.store_ratings, community, changed, recount.resets)
            await self._add_up_careers(community)
            await database.write(recounts.finish, community)
            self._done(community)

    async def _add_up_careers(self, community: Community) -> None:
        while queued := await self._database.read(recounts.next_queued, community):
            totals = await asyncio.to_thread(careers.add_up, queued.career)
            if not await self._database.write(recounts.store_totals, community, queued, totals):
                await self._awards.award_all(community)
