"""The live tables, and the one path by which they change: lock, apply, commit, notify."""

import asyncio
import logging
import math
import secrets
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Concatenate, ParamSpec

from bot.background import Background, Chores, keep_trying
from bot.community import Community
from bot.sure_clock import SureClock
from bot.tables.live import ledger
from bot.tables.refusals import Refused, Why
from bot.tables.state.snapshots import Unreadable, read_table
from bot.tables.state.table import Table
from bot.tables.steps import schedule
from storage import tables as stored
from storage.database import Database
from storage.errors import ChannelTaken, StorageError

log = logging.getLogger(__name__)

P = ParamSpec("P")
Step = Callable[Concatenate[Table, float, P], Table]
"""A pure function from a table and the time to the table's next state. It may raise a refusal."""

MOST_TABLES_PER_SERVER = 1000
_LOAD_BATCH = 50
_SMALLEST_JUMP = 1  # Seconds. Less may be only the gap between reading two clocks.
_SHOWN_WITHIN = 120  # A change older than this when the last process stopped had been shown.


class Listener:
    """Hears of what is committed. Called under the table's lock, so it must not wait."""

    def changed(self, before: Table | None, after: Table) -> None: ...

    def restored(self, table: Table, *, maybe_unshown: bool) -> None: ...

    def removed(self, table: Table) -> None: ...


@dataclass(slots=True)
class _Slot:
    community: Community
    channel_id: int | None
    maybe_unshown: bool = False
    table: Table | None = None  # None until first read.
    version: int = 0
    in_doubt: bool = False  # A commit failed, and may yet have reached the database.
    failed_at: float = -math.inf  # By the event loop's clock.
    clock_offset: float = 0  # As it was when the table's times were written.
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    def clock_jump(self, now: float) -> float:
        """Return how far the system clock has been set forward since the table last changed."""
        jump = _clock_offset(now) - self.clock_offset
        return jump if abs(jump) >= _SMALLEST_JUMP else 0


def _clock_offset(now: float) -> float:
    """Return the system clock's lead on the event loop's, which changes only if it is set."""
    return now - asyncio.get_running_loop().time()


def new_secret() -> str:
    return secrets.token_hex(32)


def new_id() -> int:
    return secrets.randbits(56)


class Tables:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.sure_clock = SureClock(lambda: self.clock())
        self.chores = Chores()
        self.listeners: list[Listener] = []
        self.failed_at = 0.0  # When the database last refused a commit.
        self._database = database
        self._slots: dict[int, _Slot] = {}
        self._by_channel: dict[int, int] = {}
        self._by_community: defaultdict[int, set[int]] = defaultdict(set)
        self._commits = Background()

    def __len__(self) -> int:
        return len(self._slots)

    def __contains__(self, table_id: int) -> bool:
        return table_id in self._slots

    async def restore(self) -> None:
        """Find this process's stored tables. Each is read when first wanted, or by `load_all`."""
        every = await self._database.read(stored.index)
        entries = [entry for entry in every if self._database.shards.serves(entry.community)]
        for entry in entries:
            recent = entries[0].changed_at - entry.changed_at < _SHOWN_WITHIN
            self._add(entry.id, _Slot(entry.community, entry.channel_id, recent))

    async def load_all(self) -> None:
        """Read every stored table, the latest first, so that its clock and computers go on."""
        unread = [table_id for table_id, slot in self._slots.items() if slot.table is None]

        async def load_the_rest() -> None:
            while unread:
                batch, unread[:] = unread[:_LOAD_BATCH], unread[_LOAD_BATCH:]
                unread.extend(batch)  # If it fails, the others are tried before it.
                rows = await self._database.read(stored.load, batch)
                await asyncio.gather(*(self._load(row) for row in rows))
                del unread[-len(batch) :]

        await keep_trying("Loading the stored tables", load_the_rest)

    def peek(self, table_id: int) -> Table | None:
        """Return a table's committed state, if it is in memory."""
        slot = self._slots.get(table_id)
        return slot.table if slot else None

    def last_failure(self, table_id: int) -> float:
        """Return the event loop's time when this table's commit last failed, if one has."""
        return self._slot(table_id).failed_at

    def seconds_until(self, table_id: int, at: float) -> float:
        """Return the wait for one of a table's stored times, however the clock has been set."""
        now = self.clock()
        return at + self._slot(table_id).clock_jump(now) - now

    def id_in(self, channel_id: int) -> int | None:
        """Return the id of the table that holds a channel."""
        return self._by_channel.get(channel_id)

    async def get(self, table_id: int) -> Table:
        """Raises `Refused` if there is no such table."""
        return self.peek(table_id) or await self.change(table_id, lambda table, now: table)

    async def in_channel(self, channel_id: int) -> Table | None:
        table_id = self.id_in(channel_id)
        return None if table_id is None else await self.find(table_id)

    async def in_community(self, community: Community) -> list[Table]:
        found = [await self.find(table_id) for table_id in [*self._by_community.get(community, ())]]
        return [table for table in found if table]

    async def find(self, table_id: int) -> Table | None:
        try:
            return await self.get(table_id)
        except Refused:
            return None

    def check_room(self, community: Community) -> None:
        """Private tables are not counted: they are limited for each person."""
        tables = map(self.peek, self._by_community.get(community, ()))
        if sum(not (table and table.mode.private) for table in tables) >= MOST_TABLES_PER_SERVER:
            raise Refused(Why.TOO_MANY_TABLES)

    async def open(self, table: Table) -> Table:
        """Store a new table. Raises `Refused` if its channel or its server has no room."""
        if not table.mode.private:
            self.check_room(table.community)
        return await asyncio.shield(self._commits.start(self._open(table)))

    async def change(self, table_id: int, step: Step[P], *args: P.args, **kw: P.kwargs) -> Table:
        """Take a step, and return the table once it is committed. Cancelling cannot stop it.

        Raises what the step raises, or `StorageError`; the table is then as it was.
        """
        work = self._change(table_id, lambda table, now: step(table, now, *args, **kw))
        return await asyncio.shield(self._commits.start(work))

    async def act(self, table_id: int, step: Step[P], *args: P.args, **kw: P.kwargs) -> Table:
        """Take a step for a person, which also shows that the table is not idle."""

        def as_activity(table: Table, now: float) -> Table:
            after = step(table, now, *args, **kw)
            if after is table:
                return table
            return replace(after, clock=replace(after.clock, touched_at=now))

        return await self.change(table_id, as_activity)

    async def change_all_of(
        self, user_id: int, step: Step[P], *args: P.args, **kw: P.kwargs
    ) -> None:
        """Take a step at each of this process's tables that names a person."""
        for entry in await self._database.read(stored.seating, user_id):
            with suppress(Refused):  # It has just closed, or another process runs it.
                await self.change(entry.id, step, *args, **kw)

    async def remove(self, table_id: int) -> None:
        await asyncio.shield(self._commits.start(self._remove(table_id)))

    async def close(self) -> None:
        await self._commits.stop(patience=10)

    async def _open(self, table: Table) -> Table:
        slot = _Slot(table.community, None)
        async with slot.lock:
            self._add(table.id, slot)
            try:
                await self._commit(slot, table, self.clock())
            except (Refused, StorageError):
                if slot.in_doubt and self.id_in(table.channel_id) is None:
                    self._index_channel(table.id, slot, table.channel_id)  # It may be stored.
                else:
                    self._forget(table.id)
                raise
            self._notify(table, lambda listener: listener.changed(None, table))
            return table

    async def _change(self, table_id: int, step: Callable[[Table, float], Table]) -> Table:
        slot = self._slot(table_id)
        async with slot.lock:
            before = await self._current(table_id)
            now = self.clock()
            jump = slot.clock_jump(now)
            after = step(schedule.shift_times(before, now, jump) if jump else before, now)
            if after is not before:
                await self._commit(slot, after, now)
                self._notify(after, lambda listener: listener.changed(before, after))
            return after

    async def _remove(self, table_id: int) -> None:
        slot = self._slot(table_id)
        async with slot.lock:
            table = await self._current(table_id)
            slot.in_doubt = True
            await self._database.save(ledger.removal(table, slot.version + 1, self.clock()))
            self._forget(table_id)

    async def _commit(self, slot: _Slot, table: Table, now: float) -> None:
        offset = _clock_offset(now)
        try:
            await self._database.save(ledger.change(slot.table, table, slot.version + 1, now))
        except ChannelTaken:
            raise Refused(Why.CHANNEL_BUSY) from None
        except StorageError:
            slot.in_doubt = True
            slot.failed_at, self.failed_at = asyncio.get_running_loop().time(), self.clock()
            raise
        self._remember(slot, table, slot.version + 1)
        slot.clock_offset = offset

    async def _current(self, table_id: int) -> Table:
        """Return a table as the database has it. The caller holds its lock."""
        slot = self._slot(table_id)
        if slot.table is None or slot.in_doubt:
            rows = await self._database.read(stored.load, [table_id])
            if rows:
                await self._adopt(slot, rows[0])
            else:
                self._forget(table_id)
        if table := self.peek(table_id):
            return table
        raise Refused(Why.TABLE_CLOSED)

    async def _load(self, row: stored.StoredTable) -> None:
        if slot := self._slots.get(row.id):
            async with slot.lock:
                if slot.table is None and row.id in self._slots:
                    await self._adopt(slot, row)

    async def _adopt(self, slot: _Slot, row: stored.StoredTable) -> None:
        before, slot.in_doubt = slot.table, False
        if row.version == slot.version:
            return
        slot.clock_offset = _clock_offset(self.clock())
        try:
            table = read_table(row.snapshot)
            restarted = schedule.after_restart(table, self.clock())
        except (Unreadable, IndexError) as error:
            log.error("Table %s cannot be read (%s); its channel is free again", row.id, error)
            await self._database.write(stored.release, row.id)
            self._forget(row.id)
            return
        if before:
            self._remember(slot, table, row.version)
            self._notify(table, lambda listener: listener.changed(before, table))
            return
        version = row.version + (restarted is not table)
        if restarted is not table:
            await self._database.save(ledger.change(table, restarted, version, self.clock()))
        self._remember(slot, restarted, version)
        unshown = slot.maybe_unshown
        self._notify(table, lambda listener: listener.restored(restarted, maybe_unshown=unshown))

    def _slot(self, table_id: int) -> _Slot:
        if table_id not in self._slots:
            raise Refused(Why.TABLE_CLOSED)
        return self._slots[table_id]

    def _add(self, table_id: int, slot: _Slot) -> None:
        self._slots[table_id] = slot
        self._by_community[slot.community].add(table_id)
        self._index_channel(table_id, slot, slot.channel_id)

    def _remember(self, slot: _Slot, table: Table, version: int) -> None:
        slot.table, slot.version = table, version
        self._index_channel(table.id, slot, table.channel_id if table.holds_channel else None)

    def _index_channel(self, table_id: int, slot: _Slot, channel_id: int | None) -> None:
        if slot.channel_id is not None and self._by_channel.get(slot.channel_id) == table_id:
            del self._by_channel[slot.channel_id]
        if channel_id is not None:
            self._by_channel[channel_id] = table_id
        slot.channel_id = channel_id

    def _forget(self, table_id: int) -> None:
        slot = self._slots.pop(table_id)
        self._index_channel(table_id, slot, None)
        self._by_community[slot.community].remove(table_id)
        if not self._by_community[slot.community]:
            del self._by_community[slot.community]
        if table := slot.table:
            self._notify(table, lambda listener: listener.removed(table))

    def _notify(self, table: Table, event: Callable[[Listener], None]) -> None:
        for listener in self.listeners:
            try:
                event(listener)
            except Exception:
                log.exception("Table %s changed, but a listener failed", table.id)
