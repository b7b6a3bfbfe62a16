"""Updates messages on request: never twice at once, and again after a temporary failure."""

import asyncio
import logging

from bot.delivery.calls.errors import ErrorKind, Undelivered
from bot.delivery.context import Context
from bot.tables.refusals import Refused
from storage.errors import StorageError

log = logging.getLogger(__name__)

_RETRY_AFTER = (0.5, 1, 2, 4, 8, 15, 30, 60, 120, 300)  # The last is repeated.
_ANSWER_FIRST = 4  # Turns of the event loop, from a move's commit until its answer has been sent.


class Updater:
    """However many refreshes are asked for during an update, just one more update follows."""

    def __init__(self, table_id: int, context: Context) -> None:
        self.table_id = table_id
        self._context = context
        self._outdated = False
        self._running: asyncio.Task[None] | None = None
        self.failures = 0  # In a row.
        self._timer: asyncio.TimerHandle | None = None

    async def update(self) -> None:
        """Make Discord show the table's newest state. May raise `Undelivered`."""
        raise NotImplementedError

    def refresh(self) -> None:
        self._outdated = True
        if not self._running:
            self._running = self._context.background.start(self._run())

    async def wait(self, patience: float, or_for: asyncio.Future[None] | None = None) -> None:
        """Wait for the update to end, but no longer than so many seconds."""
        if self._running:
            either = [*filter(None, (self._running, or_for))]
            await asyncio.wait(either, timeout=patience, return_when=asyncio.FIRST_COMPLETED)

    def refresh_in(self, seconds: float) -> None:
        self.cancel_timer()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.refresh)

    def cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def _run(self) -> None:
        try:
            for _ in range(_ANSWER_FIRST):  # Or the tap would wait while this is drawn and sent.
                await asyncio.sleep(0)
            while self._outdated:
                self._outdated = False
                await self._attempt()
        finally:
            self._running = None

    async def _attempt(self) -> None:
        self.cancel_timer()
        try:
            await self.update()
            self.failures = 0
        except Refused:
            pass  # The table has closed.
        except (Undelivered, StorageError) as failure:
            log.warning("Table %s is not up to date on Discord: %s", self.table_id, failure)
            if isinstance(failure, StorageError) or failure.kind is ErrorKind.TEMPORARY:
                self.refresh_in(_RETRY_AFTER[min(self.failures, len(_RETRY_AFTER) - 1)])
            elif failure.kind is ErrorKind.RATE_LIMITED:
                self.refresh_in(failure.retry_after)
            self.failures += 1
        except Exception:
            log.exception("Table %s could not be shown", self.table_id)
