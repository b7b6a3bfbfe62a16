"""Awards achievements for the matches that were played before achievements existed."""

import asyncio
import logging
from concurrent.futures.process import BrokenProcessPool

from bot.community import Community
from bot.scoring.achievements import feats_of_matches
from bot.workers import Workers
from storage.database import Database
from storage.errors import StorageError
from storage.scores import achievements

log = logging.getLogger(__name__)

BATCH = 5  # Matches in one transaction. Few, because moves wait while it runs.
RETRY_SECONDS = 60


async def award_all(database: Database, workers: Workers) -> None:
    """Work through this process's communities. Stopping at any moment loses one batch's work."""
    while True:
        try:
            community = None
            while community := await database.read(achievements.next_with_backlog, community):
                if database.shards.serves(community):
                    await _award(database, workers, community)
            return
        except (StorageError, BrokenProcessPool) as error:
            log.warning("Old matches are waiting for their achievements: %s", error)
            await asyncio.sleep(RETRY_SECONDS)


async def _award(database: Database, workers: Workers, community: Community) -> None:
    while matches := await database.read(achievements.backlog, community, BATCH):
        deals = [it.deals for it in matches]
        feats = await workers.run(feats_of_matches, deals, low_priority=True)
        found = [*zip(matches, feats, strict=True)]
        await database.write(achievements.award_backlog, community, found)
