"""Keeps one timer a table, and does what is due: computers' moves, the clock, the next deal."""

import asyncio
import logging
from dataclasses import dataclass

from bot.background import Background
from bot.computer.pool import Computers
from bot.engine.views import SeatView
from bot.tables import schedule, stops, turns
from bot.tables.refusals import Refused
from bot.tables.schedule import Due, Schedule, Task
from bot.tables.state import Ending, Table
from bot.tables.tables import Tables
from storage.errors import StorageError

log = logging.getLogger(__name__)

_FIRST_RETRY = 5
_SLOWEST_RETRY = 60


@dataclass(slots=True)
class _Watch:
    due: Due | None = None
    timer: asyncio.TimerHandle | None = None
    working: bool = False
    failures: int = 0
    extended_at: float = 0


class Timekeeper:
    """A listener of `Tables`."""

    def __init__(self, tables: Tables, plan: Schedule, computers: Computers) -> None:
        self._tables = tables
        self._schedule = plan
        self._computers = computers
        self._watches: dict[int, _Watch] = {}
        self._work = Background()
        self._shards_down: set[int | None] = set()
        self._back_at = 0.0
        self._closed = False

    def changed(self, before: Table | None, after: Table) -> None:
        self._arm(after)

    def restored(self, table: Table, *, maybe_unshown: bool) -> None:
        self._arm(table)

    def removed(self, table: Table) -> None:
        watch = self._watches.pop(table.id, None)
        if watch and watch.timer:
            watch.timer.cancel()

    def offline(self, shard: int | None) -> None:
        """Note that taps cannot reach the bot, so that nobody is timed out for it."""
        self._shards_down.add(shard)

    def online(self, shard: int | None) -> None:
        if shard in self._shards_down:
            self._shards_down.remove(shard)
            self._back_at = self._tables.clock()

    async def close(self) -> None:
        self._closed = True
        for watch in self._watches.values():
            if watch.timer:
                watch.timer.cancel()
        await self._work.stop()

    def _arm(self, table: Table) -> None:
        watch = self._watches.get(table.id) or self._watches.setdefault(table.id, _Watch())
        due = self._schedule.due(table)
        if watch.working or watch.due == due or self._closed:
            return
        if watch.timer:
            watch.timer.cancel()
        backoff = min(_FIRST_RETRY * watch.failures, _SLOWEST_RETRY)
        delay = max(due.at - self._tables.clock(), backoff)
        watch.due = due
        watch.timer = asyncio.get_running_loop().call_later(delay, self._fire, table.id, due)

    def _fire(self, table_id: int, due: Due) -> None:
        watch = self._watches[table_id]
        watch.due, watch.timer, watch.working = None, None, True
        self._work.start(self._attend(table_id, watch, due))

    async def _attend(self, table_id: int, watch: _Watch, due: Due) -> None:
        watch.failures += 1
        try:
            await self._do(await self._tables.get(table_id), watch, due)
            watch.failures = 0
        except Refused:
            pass  # The table has closed.
        except StorageError as error:
            log.warning("Table %s is waiting for the database: %s", table_id, error)
        except Exception:
            log.exception("Table %s could not do what was due: %s", table_id, due.task.name)
        watch.working = False
        if table := self._tables.peek(table_id):
            self._arm(table)

    async def _do(self, table: Table, watch: _Watch, due: Due) -> None:
        if due.task is Task.REMOVE:
            await self._tables.remove(table.id)
        elif due.task is Task.COMPUTER:
            await self._let_computer_move(table, due)
        else:
            await self._tables.change(table.id, self._if_still_due, watch, due)

    async def _let_computer_move(self, table: Table, due: Due) -> None:
        match, number = table.match, table.to_move
        if match and number is not None and self._schedule.due(table) == due:
            level = table.seats[number].level or turns.STAND_IN
            move = await self._computers.move(level, SeatView.of(match, number))
            paused = self._schedule.pause_for_computer(table)
            await self._tables.change(table.id, turns.computer_moves, match, move, paused)

    def _if_still_due(self, table: Table, now: float, watch: _Watch, due: Due) -> Table:
        """Under the table's lock, since a tap may have got there first."""
        if self._schedule.due(table) != due:
            return table
        match due.task:
            case Task.NUDGE:
                return schedule.nudge(table, now)
            case Task.DEAL:
                return turns.deal_again(table, now)
            case Task.TIME_OUT:
                return self._time_out(table, now, watch)
            case _:
                return stops.close(table, now, Ending.IDLE)

    def _time_out(self, table: Table, now: float, watch: _Watch) -> Table:
        since = max(table.since, watch.extended_at)
        cut_off = self._shards_down or self._back_at > since
        if cut_off or self._tables.last_failure(table.id) >= since:
            # An extension whose commit fails is itself trouble, and so earns another.
            watch.extended_at = now
            return schedule.extend_clock(table, now)
        return turns.time_out(table, now)
