"""Tells a feature that opens tables of the end of each, exactly once, across restarts."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from bot.background import Background, keep_trying
from bot.community import Community
from bot.tables.live.tables import Listener
from bot.tables.state.modes import Purpose
from bot.tables.state.table import Table
from storage import endings
from storage.database import Database
from storage.shards import Shards

_WHAT = "The end of a table"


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
    then: Callable[[endings.Ended], object]
    work: Background = field(default_factory=Background)

    def changed(self, before: Table | None, after: Table) -> None:
        origin = after.origin
        just_ended = after.decided and not (before and before.decided)
        if just_ended and origin.purpose is self.purpose and origin.key is not None:
            ended = endings.Ended(after.community, after.id, self.purpose, origin.key)
            self.work.start(keep_trying(_WHAT, partial(self._hear, ended)))

    async def catch_up(self) -> None:
        """Hear of every table that ended before this process started. Call it once."""
        unheard = partial(self.database.read, endings.unheard, self.purpose)
        for ended in await keep_trying(_WHAT, unheard):
            await keep_trying(_WHAT, partial(self._hear, ended))

    async def hear_of(self, community: Community, table_id: int) -> None:
        """Hear now of one table, if it has ended. Raises `StorageError`."""
        if ended := await self.database.read(endings.of_table, community, table_id):
            await self._hear(ended)

    async def _hear(self, ended: endings.Ended) -> None:
        ours = self.shards.serves(ended.community)
        if ours and await self.database.write(endings.consume, ended, self.record):
            self.then(ended)
