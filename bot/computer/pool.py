"""Gets computers' moves without holding up the event loop."""

import asyncio
import logging
from collections.abc import Collection
from functools import lru_cache

from bot.computer.finish import Finished, finish_deal
from bot.computer.levels import Level
from bot.computer.players import challenge, choose, stand_in
from bot.computer.review import Review, review
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.engine.records import Record
from bot.engine.views import SeatView
from bot.workers import Workers

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 2.0
SEARCHERS = Workers(2)  # One pool for the process, however many bots it builds.
_REMEMBERED = 2048  # Exact moves.


class Computers:
    """Counts `hard` moves that were `searched`, and those that `fell_back` to `normal`."""

    def __init__(self, workers: Workers = SEARCHERS, patience: float = PATIENCE_SECONDS) -> None:
        self._workers = workers
        self._patience = patience
        self._reviewing = asyncio.Lock()
        self._search_once = lru_cache(_REMEMBERED)(self._search)
        self.searched = 0
        self.fell_back = 0

    async def finish_deal(self, match: Match) -> Finished:
        return await self._workers.run(finish_deal, match, low_priority=True)

    async def review(self, record: Record, seat: int, not_own: Collection[int]) -> Review:
        """Reviews queue here, so that other work of low priority waits for one of them at most."""
        async with self._reviewing:
            return await self._workers.run(review, record, seat, not_own, low_priority=True)

    async def move(
        self, level: Level | None, view: SeatView, *, low_priority: bool = False
    ) -> Move:
        """Return a legal move for the seat whose turn it is, within `patience` seconds.

        With no level it is a stand-in's. With `low_priority`, for a move that no live game waits
        for, it takes as long as it takes.
        """
        if level is None:
            return stand_in(view)
        if level is not Level.HARD or len(view.moves()) == 1 or challenge(level, view):
            return choose(level, view)
        try:
            async with asyncio.timeout(None if low_priority else self._patience):
                move = await self._workers.run(choose, level, view, low_priority=low_priority)
        except TimeoutError:
            log.info("A search was late, so the move is a normal one")
        except Exception:
            log.exception("A search failed, so the move is a normal one")
        else:
            self.searched += 1
            return move
        self.fell_back += 1
        return stand_in(view)

    async def exact_move(self, level: Level | None, view: SeatView) -> Move:
        """Return this level's own move, however long that takes. Raises if the search fails.

        Many people play the same cards, so each view is searched once for all who reach it.
        """
        if level is None or len(view.moves()) == 1:
            return await self.move(level, view)
        try:
            return await asyncio.shield(self._search_once(level, view))
        except Exception:
            self._search_once.cache_clear()  # Or the failure would be remembered.
            raise

    def _search(self, level: Level, view: SeatView) -> asyncio.Task[Move]:
        return asyncio.create_task(self._workers.run(choose, level, view))
