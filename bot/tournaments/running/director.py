"""Starts the work that each tournament needs, at start-up and whenever it changes."""

from contextlib import suppress
from enum import Enum
from functools import partial

from bot.background import keep_trying
from bot.community import Community
from bot.delivery.add_ons import AddOn
from bot.delivery.calls.errors import Draw
from bot.delivery.calls.throttle import Throttle
from bot.delivery.context import Context
from bot.delivery.offers import Offer
from bot.delivery.updates.endings import match_ending
from bot.screens.kit.words import Words
from bot.settings import Settings
from bot.tables.live.openers import Opener
from bot.tables.refusals import Why
from bot.tables.state.end import Ending
from bot.tables.state.modes import Purpose
from bot.tables.state.table import Table
from bot.tables.views import TableView
from bot.tournaments import matches, refusals, steps
from bot.tournaments.running import champion_role
from bot.tournaments.running.notifier import Notifier
from bot.tournaments.running.poster import Poster
from bot.tournaments.running.runner import Runner
from bot.tournaments.running.seater import Seater
from bot.tournaments.screens import answers, table_result
from bot.tournaments.screens.at_home import next_tournament
from bot.tournaments.store import Store
from storage import tournaments as stored
from storage.errors import StorageError
from storage.tournaments import Key

# Shares of DISCORD_CALLS_PER_SECOND. A table takes four calls to open, so seating uses a fifth.
_TABLES_OPENED = 1 / 20
_MESSAGES = 1 / 5  # Of all tournaments together, since many start on the hour.
_EDITS = 1 / 150  # Of one tournament's message: every three seconds, by default.
_BREAK = 4  # Between rounds, in pauses between hands: about half a minute, by default.


def _key_of(table: Table) -> Key:
    return Key(table.community, int(table.origin.key or 0))


class Director(AddOn):
    purpose = Purpose.TOURNAMENT

    def __init__(self, context: Context, settings: Settings) -> None:
        self._context = context
        self._settings = settings
        self._work: dict[Key, tuple[Runner, Poster, Notifier]] = {}
        self._closed = False
        self.store = Store(context.database, context.tables.clock, self._refresh)
        self.opener = Opener(
            context.database,
            context.database.shards,
            Purpose.TOURNAMENT,
            self.store.record,
            lambda ended: self._refresh(Key(ended.community, int(ended.purpose_key))),
            context.background,
        )
        self._messages = Throttle(settings.discord_calls_per_second * _MESSAGES)
        opening = Throttle(settings.discord_calls_per_second * _TABLES_OPENED)
        self._seater = Seater(context, self.store, opening)

    def start(self) -> None:
        self._context.background.start(self._resume())

    async def _resume(self) -> None:
        await self.opener.catch_up()
        for key in await keep_trying("Resuming tournaments", self._ours):
            self._refresh(key)
            self._context.background.start(self._tidy(key))

    async def _tidy(self, key: Key) -> None:
        await self._context.client.wait_until_ready()
        with suppress(refusals.TournamentRefused, StorageError):
            if (tournament := await self.store.get(key)).unfinished:
                await self._seater.delete_old_notices(tournament)

    async def result(self, table: Table, w: Words) -> Draw | None:
        try:
            tournament = await self.store.with_result(_key_of(table), table.id)
        except refusals.TournamentRefused:  # Its server's data has been purged.
            return None
        view = TableView.of(table)
        if table.end.how is Ending.NO_RESULT or not table_result.was_played(tournament, table.id):
            return partial(table_result.unplayed, tournament=tournament, table=view)
        sequel = partial(table_result.sequel, tournament=tournament, table=view)
        return await match_ending(self._context, table, w, sequel)

    def explain(self, w: Words, why: Enum) -> str | None:
        if isinstance(why, refusals.Why):
            return answers.explain(w, why)
        if why is not Why.NOT_IN_THIS_MODE:
            return None
        return w.say(
            "This is a tournament table: its seats are fixed, and its match is played to the end. "
            "`/tournament standings` shows your place."
        )

    async def offers(self, community: Community) -> list[Offer]:
        found = await self.store.live(community, between_nights=True)
        return [
            Offer(partial(next_tournament, tournament=it), channel_id=it.channel_id) for it in found
        ]

    async def hiding_changed(self, user_id: int) -> None:
        for key in await self._ours(user_id):
            self._refresh(key)

    async def forget(self, user_id: int) -> None:
        """Take a person out of tournaments in play, and take back any champion's role."""
        for key in await self._ours(user_id):
            await self.store.change(key, steps.forget, user_id)
        await champion_role.take_back_all(self._context, user_id)

    def changed(self, before: Table | None, after: Table) -> None:
        self.opener.changed(before, after)
        if after.origin.purpose is not Purpose.TOURNAMENT:
            return
        key = _key_of(after)
        for user_id in matches.returned(before, after) if before else ():
            coming_back = partial(self.store.change, key, steps.come_back, user_id)
            self._context.background.start(keep_trying("A player's return", coming_back))
        # It may have been cancelled just as this table was opening.
        if before is None or matches.is_stuck(after):
            self._refresh(key)

    def saw_deletion(self, message_id: int) -> None:
        for _, poster, _ in self._work.values():
            poster.saw_deletion(message_id)

    async def close(self) -> None:
        self._closed = True
        for key in [*self._work]:
            self._drop(key)

    async def _ours(self, user_id: int | None = None) -> list[Key]:
        database = self._context.database
        keys = await database.read(stored.unclosed, user_id)
        return [key for key in keys if database.shards.serves(key.community)]

    def _refresh(self, key: Key) -> None:
        if self._closed:
            return
        self._context.news(key.community)
        if key not in self._work:
            settings, context = self._settings, self._context
            pause = settings.deal_pause_seconds * _BREAK
            edits = Throttle(settings.discord_calls_per_second * _EDITS)
            self._work[key] = (
                Runner(context, self.store, key, self._seater, pause),
                Poster(context, self.store, key, (edits, self._messages), self._drop),
                Notifier(context, self.store, key, self._messages),
            )
        for updater in self._work[key]:
            updater.refresh()

    def _drop(self, key: Key) -> None:
        for updater in self._work.pop(key, ()):
            updater.cancel_timer()
