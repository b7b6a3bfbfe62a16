"""Drives the daily deal: chooses it, opens each person's one table, and reveals it afterwards."""

import asyncio
from dataclasses import replace
from datetime import date
from enum import Enum
from weakref import WeakValueDictionary

from bot.background import Background, keep_trying
from bot.computer.pool import SEARCHERS
from bot.daily import days, games, results
from bot.daily.choosing import PERSON, Effort, Verdict, judge
from bot.daily.screens.day import daily_result
from bot.delivery.add_ons import AddOn
from bot.delivery.calls.errors import Draw
from bot.delivery.context import Context
from bot.engine.shuffles import deal_code
from bot.scoring.daily import DAY, Attempt
from bot.screens.kit.words import Words
from bot.tables.live import tables
from bot.tables.live.openers import Opener
from bot.tables.refusals import Why
from bot.tables.state.modes import Purpose
from bot.tables.state.snapshots import write_rules
from bot.tables.state.table import Table
from bot.tables.views import HandView
from storage import daily
from storage.daily import DailyDeal
from storage.scores import history


class Dealer(AddOn):
    """Processes agree through the database alone."""

    purpose = Purpose.DAILY

    def __init__(self, context: Context) -> None:
        database = context.database
        self._client = context.client
        self.effort = Effort()
        self._database = database
        self._tables = context.tables
        self._work = Background()
        self._deals: dict[date, asyncio.Task[DailyDeal]] = {}
        self._opening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # By table.
        self._timer: asyncio.TimerHandle | None = None
        self.opener = Opener(
            database,
            database.shards,
            Purpose.DAILY,
            results.record,
            lambda ended: self.wake(),
            self._work,
        )

    def start(self) -> None:
        self.wake()

    def changed(self, before: Table | None, after: Table) -> None:
        self.opener.changed(before, after)

    async def result(self, table: Table, w: Words) -> Draw:
        day, view = date.fromisoformat(table.origin.key or ""), HandView.of(table, PERSON)
        overview = await self.overview(table.seats[PERSON].user_id or 0, day)
        has_bot = self._client.get_guild(table.community) is not None
        return lambda w: daily_result(w, view, overview, has_bot=has_bot)

    def explain(self, w: Words, why: Enum) -> str | None:
        return w.say("The daily deal has no hints.") if why is Why.NO_HINTS_IN_THIS_MODE else None

    @property
    def today(self) -> date:
        return days.day_at(self._tables.clock())

    def deal(self, day: date) -> asyncio.Task[DailyDeal]:
        """Begin to choose a day's deal, unless that is under way or done."""
        task = self._deals.get(day)
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            task = self._work.start(self._choose(day))
            self._deals = {day: task}
        return task

    async def begin(self, lobby: Table, day: date) -> None:
        """Make this lobby its host's attempt, unless they have had one or the day is over."""
        await asyncio.shield(self.deal(day))
        if day == self.today:
            await self._database.write(daily.claim, lobby.host, day, lobby.community, lobby.id)

    async def in_play(self, user_id: int) -> Attempt | None:
        """Return a person's open attempt, which just after midnight may be yesterday's."""
        await self.catch_up()
        for day in (self.today - DAY, self.today):
            attempt = await self._database.read(daily.attempt, user_id, day)
            if attempt and attempt.playing_in:
                return attempt
        return None

    async def table(self, attempt: Attempt, lobby: Table) -> Table | None:
        """Return an open attempt's table, which this process must serve; None if it just ended.

        The attempt is stored first and the table after it, so a kill in between loses nothing.
        """
        read, community, table_id = self._database.read, attempt.playing_in, attempt.table_id
        async with self._opening.setdefault(table_id, asyncio.Lock()):
            if table := await self._tables.find(table_id):
                return table
            deal = await read(daily.deal, attempt.day)
            if deal is None or community is None:
                return None
            if await read(history.match, community, table_id):
                return None
            lobby = replace(
                lobby,
                id=table_id,
                community=community,
                origin=replace(lobby.origin, evening=table_id),
            )
            return await self._tables.open(games.attempt(lobby, deal, tables.new_secret()))

    async def overview(self, user_id: int, day: date) -> results.Overview:
        await self.catch_up()
        return await self._database.read(results.overview, user_id, day, self.today)

    async def catch_up(self) -> None:
        """Score the attempts that have ended, and reveal each deal that nobody can still play."""
        await self.opener.hear_all()
        now, due = self._tables.clock(), []
        for day in await self._database.read(daily.sealed_days):
            due += [days.ends_at(day), days.closes_at(day)]
            if now >= days.ends_at(day):
                wait = now < days.closes_at(day)
                await self._database.write(daily.reveal, day, wait_for_players=wait)
        if waits := [at - now for at in due if at > now]:
            self._wake_in(min(waits))

    def wake(self) -> None:
        """Catch up in the background."""
        self._work.start(keep_trying("The daily deal", self.catch_up))

    async def close(self) -> None:
        await self._work.stop()
        if self._timer:
            self._timer.cancel()

    def _wake_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(max(seconds, 1), self.wake)

    async def _choose(self, day: date) -> DailyDeal:
        if stored := await self._database.read(daily.deal, day):
            return stored
        secret, rules = tables.new_secret(), days.rules(day)
        verdicts: dict[str, Verdict] = {}
        for number in range(self.effort.deals):  # One job each, so other jobs can run between.
            code = deal_code(secret, number)
            verdicts[code] = await SEARCHERS.run(judge, code, rules, self.effort, low_priority=True)
            if verdicts[code].good:
                break
        best = max(verdicts, key=verdicts.__getitem__)
        chosen = DailyDeal(day, best, write_rules(rules), verdicts[best].par)
        return await self._database.write(daily.propose, chosen)
