"""Does what is due in one tournament: the reminder, the start, each round and its time limit."""

import asyncio
from contextlib import suppress

from bot.delivery.context import Context
from bot.delivery.updates.updater import Updater
from bot.tables.live.tables import new_id
from bot.tables.state.end import Ending
from bot.tournaments import matches, schedule, steps
from bot.tournaments.refusals import TournamentRefused
from bot.tournaments.running.seater import Seater, call_off_tables, close_tables, live_tables
from bot.tournaments.state import FEWEST_PLAYERS, End, Tournament
from bot.tournaments.store import Store
from storage.tournaments import Key

_LOOK_AGAIN = 15  # Seconds, for a server that is unavailable or a table that has no place.
_AFTER_RESTART = 5 * 60  # The least that is left of a round, since downtime is not play.


class Runner(Updater):
    """Each update starts from what is stored, so a kill at any point loses and repeats nothing."""

    def __init__(
        self, context: Context, store: Store, key: Key, seater: Seater, pause: float
    ) -> None:
        super().__init__(key.id, context)
        self._store = store
        self._key = key
        self._seater = seater
        self._pause = pause  # Between rounds.
        self._clock = store.clock
        self._sure = context.tables.sure_clock
        self._started_at = asyncio.get_running_loop().time()
        self._asked_the_time = False

    async def update(self) -> None:
        await self._context.client.wait_until_ready()
        with suppress(TournamentRefused):  # Somebody got there first, which causes another update.
            tournament = await self._store.get(self._key)
            guild = self._context.client.get_guild(tournament.community)
            if tournament.end:
                await call_off_tables(self._context, tournament)
            elif guild is None:  # It has removed the bot.
                await self._store.change(self._key, steps.stop, End.CANCELLED)
            elif guild.unavailable:
                self.refresh_in(_LOOK_AGAIN)
            elif not tournament.rounds:
                await self._before_start(tournament)
            elif tournament.unfinished:
                await self._during_round(tournament)
            else:
                await self._between_rounds(tournament)

    def _has_come(self, at: float) -> bool:
        """Whether a time has come. If not, set the timer for it."""
        if (left := at - self._clock()) > 0.01:
            self.refresh_in(left)
        return left <= 0.01

    def _has_surely_come(self, at: float) -> bool:
        """Likewise, for what cannot be undone: the system clock may be ahead for a moment."""
        if left := self._sure.wait_for(at):
            self.refresh_in(min(left, _LOOK_AGAIN) if at <= self._clock() else left)
        return not left

    def _is_up(self, limit: float) -> bool:
        grace = self._started_at + _AFTER_RESTART - asyncio.get_running_loop().time()
        return self._has_surely_come(max(limit, self._clock() + grace) if grace > 0.01 else limit)

    async def _before_start(self, tournament: Tournament) -> None:
        # The latest time is checked first, so the timer is left set for the earliest still to come.
        starts_at, reminds_at = tournament.starts_at, schedule.reminds_at(tournament)
        if self._has_surely_come(schedule.lapses_at(tournament)):
            await self._store.change_if_still(tournament, steps.stop, End.LAPSED)
        elif starts_at and self._has_come(starts_at):
            await self._start_if_due(tournament, starts_at)
        elif reminds_at and self._has_come(reminds_at):
            await self._store.change_if_still(tournament, steps.remind)

    async def _start_if_due(self, tournament: Tournament, at: float) -> None:
        if not self._has_surely_come(at):
            if not self._asked_the_time:  # Discord dates the reminder, which settles the doubt.
                self._asked_the_time = True
                await self._store.change(self._key, steps.remind)
        elif len(tournament.entered) >= FEWEST_PLAYERS:
            await self._store.start(self._key)
        elif not tournament.held_up:
            await self._store.change_if_still(tournament, steps.hold_up)

    async def _during_round(self, tournament: Tournament) -> None:
        tables = await live_tables(self._context, tournament)
        stuck = [table for table in tables if matches.is_stuck(table)]
        if self._is_up(tournament.since + schedule.round_limit(tournament)):
            await close_tables(self._context, tables, Ending.STOPPED)
        elif len(stuck) == len(tables) or tournament.waits_for_room:
            # A table that everyone has left is kept for them only while it delays nobody.
            await close_tables(self._context, stuck, Ending.STOPPED)
        if not await self._seater.seat(self._key):
            await self._without_room(tournament)
            self.refresh_in(_LOOK_AGAIN)

    async def _without_room(self, before: Tournament) -> None:
        """A table waits for the others to make room. With none to wait for, the organiser must."""
        tournament, ended = await self._store.with_endings(self._key)
        drawn = (game.table_id for game in tournament.unfinished.values())
        if tournament != before or any(it in self._context.tables or it in ended for it in drawn):
            return
        if not tournament.held_up:
            await self._store.change_if_still(tournament, steps.hold_up)
        elif self._is_up(schedule.gives_up_at(tournament)):
            await self._store.change_if_still(tournament, steps.stop, End.NO_ROOM)

    async def _between_rounds(self, tournament: Tournament) -> None:
        if steps.is_decided(tournament):  # The rest have withdrawn.
            await self._store.change_if_still(tournament, steps.finish)
        elif tournament.paused:
            if self._has_surely_come(schedule.lapses_at(tournament)):
                await self._store.change_if_still(tournament, steps.stop, End.LAPSED)
        elif self._break_is_over(tournament):
            paired = await asyncio.to_thread(steps.next_pairing, tournament)
            await self._store.change_if_still(tournament, steps.begin_round, paired, new_id)

    def _break_is_over(self, tournament: Tournament) -> bool:
        if tournament.since > self._clock() + _LOOK_AGAIN:  # It began while the clock was ahead.
            return True
        return self._has_come(max(tournament.since + self._pause, tournament.resumes_at or 0))
