"""Tells a feature that opens tables of the end of each, exactly once, across restarts."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.background import Background, keep_trying
from bot.tables.live.tables import Listener
from bot.tables.state.modes import Purpose
from bot.tables.state.table import Table
from storage import endings
from storage.database import Database
from storage.shards import Shards


@dataclass(frozen=True, slots=True)
class Opener(Listener):
    """A listener of `Tables`, for those of one purpose that were given a `purpose_key`.

    `record` commits exactly once for each, and must touch nothing but the database. `then` follows
    the commit, so a kill can skip it: at start-up, go on from what `record` stored.
    """

    database: Database
    shards: Shards
    purpose: Purpose
    record: endings.Job
    then: Callable[[endings.Ended], None]
    work: Background = field(default_factory=Background)

    def changed(self, before: Table | None, after: Table) -> None:
        if after.origin.purpose is self.purpose and after.decided:
            self.work.start(self.catch_up())

    async def catch_up(self) -> None:
        """Hear of every table that has ended. Call it once at start-up."""
        await keep_trying("The end of a table", self.hear_all)

    async def hear_all(self) -> None:
        """Try once. Raises `StorageError`."""
        for ended in await self.database.read(endings.unheard, self.purpose):
            ours = self.shards.serves(ended.community)
            if ours and await self.database.write(endings.consume, ended, self.record):
                self.then(ended)
