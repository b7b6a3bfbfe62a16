"""Does what is due in one tournament: the reminder, the start, each round and its time limit."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.delivery.calls.errors import raising_only_temporary
from bot.delivery.context import Context
from bot.delivery.updates.updater import Updater
from bot.tables.live.tables import new_id
from bot.tournaments import games, schedule, steps
from bot.tournaments.running.seater import Seater, close_tables, live_tables
from bot.tournaments.screens import calls
from bot.tournaments.state import FEWEST_PLAYERS, End, Tournament
from bot.tournaments.steps import TournamentRefused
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
        self._clock = context.tables.clock
        self._started_at = self._clock()

    async def update(self) -> None:
        await self._context.client.wait_until_ready()
        with suppress(TournamentRefused):  # Somebody got there first, which causes another update.
            tournament = await self._store.get(self._key)
            guild = self._context.client.get_guild(tournament.community)
            if tournament.end:
                return
            if guild is None:  # It has removed the bot.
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

    async def _before_start(self, tournament: Tournament) -> None:
        # The latest time is checked first, so the timer is left set for the earliest still to come.
        starts_at, reminds_at = tournament.starts_at, schedule.reminds_at(tournament)
        if self._has_come(schedule.lapses_at(tournament)):
            await self._store.change(self._key, steps.stop, End.LAPSED)
        elif starts_at and self._has_come(starts_at):
            if len(tournament.entered) >= FEWEST_PLAYERS:
                await self._store.start(self._key)
        elif reminds_at and self._has_come(reminds_at):
            await self._remind(tournament)

    async def _remind(self, tournament: Tournament) -> None:
        channel = self._context.channel(
            tournament.community, tournament.channel_id, tournament.language
        )
        for number, user_ids in enumerate(calls.to_remind(tournament)):
            draw = partial(calls.reminder, tournament=tournament, user_ids=user_ids)
            with raising_only_temporary():
                await channel.post(draw, f"{tournament.id:x}m{number}")
        await self._store.change(self._key, lambda it, now: replace(it, reminded=True))

    async def _during_round(self, tournament: Tournament) -> None:
        limit = tournament.since + schedule.round_limit(tournament)
        if self._has_come(max(limit, self._started_at + _AFTER_RESTART)):
            await self._seater.give_up(tournament)
            return
        if not await self._seater.seat(tournament):
            self.refresh_in(_LOOK_AGAIN)
        # A table that everyone has left is kept for them only while another is still playing.
        tables = await live_tables(self._context, tournament)
        if all(games.is_stuck(table) for table in tables):
            await close_tables(self._context, tournament)

    async def _between_rounds(self, tournament: Tournament) -> None:
        if steps.is_decided(tournament):  # The rest have withdrawn.
            await self._store.change(self._key, steps.finish)
        elif tournament.paused:
            if self._has_come(schedule.lapses_at(tournament)):
                await self._store.change(self._key, steps.stop, End.LAPSED)
        elif self._has_come(tournament.since + self._pause):
            paired = await asyncio.to_thread(steps.next_pairing, tournament)

            def begin(it: Tournament, now: float) -> Tournament:
                return steps.begin_round(it, now, paired, new_id) if it == tournament else it

            await self._store.change(self._key, begin)
