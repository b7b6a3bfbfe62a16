"""Keeps one timer a table, and does what is due: computers' moves, the clock, the next deal."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import assert_never

from bot.background import Background
from bot.computer.pool import Computers
from bot.engine.views import SeatView
from bot.tables.live.tables import Listener, Step, Tables
from bot.tables.refusals import Refused
from bot.tables.state.clock import PausedBy
from bot.tables.state.end import Ending
from bot.tables.state.table import Table
from bot.tables.steps import endings, schedule, stops, turns
from bot.tables.steps.schedule import Due, Schedule, Task
from storage.errors import StorageError
from storage.shards import Shards

log = logging.getLogger(__name__)

_FIRST_RETRY = 5
_SLOWEST_RETRY = 60
_SHOWN_LATE = 3  # Seconds. A turn that took longer to reach its player starts again from then.
_MOST_EXTENSIONS = 15  # Of one turn while Discord is failing. After that the table is paused.
_CLOSINGS_PER_SECOND = 5  # Of public tables. Each takes calls to Discord that play needs too.


def _steady_time() -> float:
    """Return the event loop's time, which setting the system clock does not move."""
    return asyncio.get_running_loop().time()


@dataclass(slots=True)
class _Turn:
    """What may have kept a player from taking one turn. Times are steady times."""

    key: Hashable
    began_at: float = field(default_factory=_steady_time)
    extended_at: float = 0
    shown_at: float | None = None
    extensions: int = 0


def _turn_key(table: Table) -> Hashable:
    """A turn that goes on after a pause has to be shown again."""
    return table.deal_number, table.clock.turn, table.clock.pause is None


@dataclass(slots=True)
class _Timer:
    turn: _Turn
    due: Due | None = None
    handle: asyncio.TimerHandle | None = None
    working: bool = False
    failures: int = 0


class Timekeeper(Listener):
    """A listener of `Tables`. It times nobody out of a turn that they could not have taken."""

    def __init__(
        self, tables: Tables, plan: Schedule, computers: Computers, shards: Shards
    ) -> None:
        self._tables = tables
        self._schedule = plan
        self._computers = computers
        self._timers: dict[int, _Timer] = {}
        self._work = Background()
        self._shards = shards
        self._shards_down: set[int] = set()
        self._reconnected_at: dict[int, float] = {}  # By shard.
        self._closed = False
        self._next_closing = 0.0  # A steady time.
        self._playing_out = asyncio.Lock()
        self.can_show: Callable[[Table], bool] = lambda table: True  # Delivery replaces it.

    def changed(self, before: Table | None, after: Table) -> None:
        self._arm(after)

    def restored(self, table: Table, *, maybe_unshown: bool) -> None:
        self._arm(table)

    def removed(self, table: Table) -> None:
        timer = self._timers.pop(table.id, None)
        if timer and timer.handle:
            timer.handle.cancel()

    def turn_shown(self, table: Table) -> None:
        """Note that Discord has taken a message which shows this turn to its player."""
        if (turn := self._turn_in_play(table)) and turn.shown_at is None:
            turn.shown_at = _steady_time()

    def answer_lost(self, table: Table) -> None:
        """Note that the player to move got no answer to a tap, so the turn must be shown again."""
        if turn := self._turn_in_play(table):
            turn.shown_at = None

    def offline(self, shard: int) -> None:
        """Note that this shard's taps cannot reach the bot."""
        self._shards_down.add(shard)

    def online(self, shard: int) -> None:
        if shard in self._shards_down:
            self._shards_down.remove(shard)
            self._reconnected_at[shard] = _steady_time()

    async def close(self) -> None:
        self._closed = True
        for timer in self._timers.values():
            if timer.handle:
                timer.handle.cancel()
        await self._work.stop()

    def _turn_in_play(self, table: Table) -> _Turn | None:
        timer = self._timers.get(table.id)
        return timer.turn if timer and timer.turn.key == _turn_key(table) else None

    def _arm(self, table: Table) -> None:
        turn = self._turn_in_play(table) or _Turn(_turn_key(table))
        timer = self._timers.setdefault(table.id, _Timer(turn))
        timer.turn = turn
        due = self._schedule.due(table)
        if timer.working or timer.due == due or self._closed:
            return
        if timer.handle:
            timer.handle.cancel()
        backoff = min(_FIRST_RETRY * timer.failures, _SLOWEST_RETRY)
        delay = max(self._tables.seconds_until(table.id, due.at), backoff)
        timer.due = due
        timer.handle = asyncio.get_running_loop().call_later(delay, self._fire, table.id, due)

    def _fire(self, table_id: int, due: Due) -> None:
        timer, table = self._timers[table_id], self._tables.peek(table_id)
        later = asyncio.get_running_loop().call_later

        def queue() -> None:
            self._work.start(self._queue(table_id, timer, due))

        if due.task is Task.CLOSE and table:
            if table.match and (wait := self._tables.sure_clock.wait_for(due.at)):
                timer.handle = later(wait, self._fire, table_id, due)
            elif not table.mode.private and (wait := self._turn_to_close()):
                timer.handle = later(wait, queue)
            else:
                queue()
        elif due.task is Task.REMOVE:
            queue()
        else:
            timer.due, timer.handle, timer.working = None, None, True
            self._work.start(self._run(table_id, timer, due))

    def _turn_to_close(self) -> float:
        """Return the seconds until one more public table may close."""
        now = _steady_time()
        at = max(self._next_closing, now)
        self._next_closing = at + 1 / _CLOSINGS_PER_SECOND
        return at - now

    async def _queue(self, table_id: int, timer: _Timer, due: Due) -> None:
        """Wait behind play, since thousands may be due. Meanwhile a tap can call it off."""
        async with self._tables.chores.turn():
            if timer.due == due:
                timer.due, timer.working = None, True
                await self._run(table_id, timer, due)

    async def _run(self, table_id: int, timer: _Timer, due: Due) -> None:
        timer.failures += 1
        try:
            await self._do(await self._tables.get(table_id), timer, due)
            timer.failures = 0
        except Refused:
            pass  # The table has closed.
        except StorageError as error:
            log.warning("Table %s is waiting for the database: %s", table_id, error)
        except Exception:
            log.exception("Table %s could not do what was due: %s", table_id, due.task.name)
        timer.working = False
        if table := self._tables.peek(table_id):
            self._arm(table)

    async def _do(self, table: Table, timer: _Timer, due: Due) -> None:
        async def take(step: Step[[]]) -> None:
            # This is checked under the table's lock, since a tap may have got there first.
            await self._tables.change(
                table.id, lambda it, now: step(it, now) if self._schedule.due(it) == due else it
            )

        match due.task:
            case Task.COMPUTER:
                await self._let_computer_move(table, due)
            case Task.AUTO_DRAW:
                await take(turns.move_automatically)
            case Task.NUDGE:
                await take(schedule.nudge)
            case Task.TIME_OUT:
                await take(partial(self._time_out, turn=timer.turn))
            case Task.DEAL:
                await take(turns.deal_again)
            case Task.SETTLE_PROPOSAL:
                await take(endings.settle)
            case Task.PLAY_OUT:
                await self._play_out(table)
            case Task.CLOSE:
                await take(partial(stops.close, ending=Ending.IDLE))
            case Task.REMOVE:
                await self._tables.remove(table.id)
            case _:
                assert_never(due.task)

    async def _play_out(self, table: Table) -> None:
        """Matches that nobody stopped take turns, so that one whose players wait goes ahead."""
        if table.match is None:
            return
        unattended = table.end.how in (Ending.IDLE, Ending.GONE)
        async with self._playing_out if unattended else nullcontext():
            finished = await self._computers.finish_deal(table.match)
            async with self._tables.chores.turn() if unattended else nullcontext():
                await self._tables.change(table.id, endings.deal_played_out, finished)

    async def _let_computer_move(self, table: Table, due: Due) -> None:
        match, number = table.match, table.to_move
        if match and number is not None and self._schedule.due(table) == due:
            level = table.seats[number].level
            decide = self._computers.exact_move if table.mode.sealed else self._computers.move
            move = await decide(level, SeatView.of(match, number))
            paused = self._schedule.pause_for_computer(table)
            await self._tables.change(table.id, turns.computer_moves, match, move, paused)

    def _time_out(self, table: Table, now: float, turn: _Turn) -> Table:
        """Play the turn for its player, unless the delay may be the bot's or Discord's fault."""
        if not self.can_show(table):
            return stops.pause_for(table, now, PausedBy.NO_TOKEN)
        shard, steady_now = self._shards.shard_of(table.community), _steady_time()
        granted_at, turn.extended_at = max(turn.began_at, turn.extended_at), steady_now
        if turn.shown_at is None or shard in self._shards_down:
            turn.extensions += 1
            if turn.extensions <= _MOST_EXTENSIONS:
                return schedule.extend_clock(table, now)
            return stops.pause_for(schedule.restart_clock(table, now), now, PausedBy.OUTAGE)
        shown = now - (steady_now - turn.shown_at)
        if min(turn.shown_at - turn.began_at, shown - table.clock.since) > _SHOWN_LATE:
            return schedule.restart_clock(table, shown)
        # If saving an extension fails, extend again: a move could not have been saved either.
        reconnected = self._reconnected_at.get(shard, 0) > granted_at
        if reconnected or self._tables.last_failure(table.id) >= granted_at:
            return schedule.extend_clock(table, now)
        return turns.time_out(table, now)
