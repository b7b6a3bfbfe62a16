"""Drives the daily deal: chooses it, opens each person's one table, and reveals it afterwards."""

import asyncio
from dataclasses import replace
from datetime import date
from enum import Enum
from functools import partial
from weakref import WeakValueDictionary

from bot.background import Background, keep_trying
from bot.community import Community
from bot.computer.pool import SEARCHERS
from bot.daily import days, private_tables, results
from bot.daily.choosing import PERSON, Effort, Verdict, judge
from bot.daily.leaderboard import DailyBoard
from bot.daily.screens import at_home
from bot.daily.screens.day import daily_result, today_button
from bot.delivery.add_ons import AddOn
from bot.delivery.calls.errors import Draw
from bot.delivery.context import Context
from bot.delivery.offers import Offer
from bot.engine.shuffles import deal_code
from bot.scoring.achievements import Progress, daily_progress
from bot.scoring.daily import DAY, Attempt, day_at
from bot.screens.kit.components import Component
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
from storage.scores import daily_servers, history

_WHAT = "The daily deal"


class Dealer(AddOn):
    """Processes agree through the database alone."""

    purpose = Purpose.DAILY
    board: DailyBoard

    def __init__(self, context: Context) -> None:
        database = context.database
        self._client = context.client
        self.board = DailyBoard(context)
        self.effort = Effort()
        self._database = database
        self._tables = context.tables
        self._clock = context.tables.sure_clock
        self._work = Background()
        self._deals: dict[date, asyncio.Task[DailyDeal]] = {}
        self._opening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # By table.
        self._news = context.news
        self._telling: asyncio.Task[None] | None = None  # Once there is a home post.
        self._watched: set[date] = set()
        self.opener = Opener(
            database,
            database.shards,
            Purpose.DAILY,
            results.record,
            lambda ended: self._work.start(keep_trying(_WHAT, self._reveal)),
            self._work,
        )

    def start(self) -> None:
        self._work.start(self._resume())

    def changed(self, before: Table | None, after: Table) -> None:
        self.opener.changed(before, after)

    async def result(self, table: Table, w: Words) -> Draw:
        day, view = date.fromisoformat(table.origin.key or ""), HandView.of(table, PERSON)
        overview = await self.overview(table.seats[PERSON].user_id or 0, day)
        has_bot = self._client.get_guild(table.community) is not None
        return lambda w: daily_result(w, view, overview, has_bot=has_bot)

    def explain(self, w: Words, why: Enum) -> str | None:
        return w.say("The daily deal has no hints.") if why is Why.NO_HINTS_IN_THIS_MODE else None

    def button(self, w: Words) -> Component:
        return today_button(w)

    async def offers(self, community: Community) -> list[Offer]:
        self._telling = self._telling or self._work.start(self._tell_of_each_day())
        yesterday = day_at(self._tables.clock()) - DAY
        went = await self._database.read(daily_servers.day_of, community, yesterday)
        return [Offer(partial(at_home.yesterday, day=went) if went else None, at_home.daily_button)]

    async def progress(self, user_id: int) -> dict[str, Progress]:
        finished = await self._database.read(daily.finished_days, user_id, self.today)
        return daily_progress(finished, self._clock.now())

    @property
    def today(self) -> date:
        return day_at(self._clock.now())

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
            where = lobby.community, lobby.id
            await self._database.write(daily.claim, lobby.host, day, *where, self._clock.now())

    async def in_play(self, user_id: int) -> Attempt | None:
        """Return a person's open attempt, which just after midnight may be yesterday's."""
        await self._reveal()
        for day in (self.today - DAY, self.today):
            if attempt := await self._still_open(user_id, day):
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
            return await self._tables.open(private_tables.attempt(lobby, deal, tables.new_secret()))

    async def overview(self, user_id: int, day: date) -> results.Overview:
        await self._still_open(user_id, day)
        await self._reveal()
        return await self._database.read(results.overview, user_id, day, self._clock.now())

    async def close(self) -> None:
        await self._work.stop()

    async def _still_open(self, user_id: int, day: date) -> Attempt | None:
        """Return an attempt that is in play. One whose table has just ended is scored first."""
        attempt = await self._database.read(daily.attempt, user_id, day)
        if attempt and attempt.playing_in:
            await self.opener.hear_of(attempt.playing_in, attempt.table_id)
            attempt = await self._database.read(daily.attempt, user_id, day)
        return attempt if attempt and attempt.playing_in else None

    async def _tell_of_each_day(self) -> None:
        """Say where "yesterday" reads differently: at midnight, and after its last attempts."""
        clock = self._tables.clock
        while True:
            today = day_at(now := clock())
            times = days.closes_at(today - DAY) + days.GRACE, days.ends_at(today)
            await asyncio.sleep(min(at for at in times if at > now) - now + 1)
            asking = partial(self._database.read, daily_servers.played_in, day_at(clock()) - DAY)
            for community in await keep_trying(_WHAT, asking):
                self._news(community, routine=True)

    async def _resume(self) -> None:
        await self.opener.catch_up()
        await keep_trying(_WHAT, self._reveal)

    async def _reveal(self) -> None:
        """Reveal each deal that nobody can still play, and watch for the end of the others."""
        for day in await self._database.read(daily.sealed_days):
            self._watch(day)
            if (now := self._clock.now()) >= days.ends_at(day):
                wait = now < days.closes_at(day)
                await self._database.write(daily.reveal, day, wait_for_players=wait)

    def _watch(self, day: date) -> None:
        async def reveal_in_time() -> None:
            for moment in (days.ends_at(day), days.closes_at(day)):
                await self._clock.sleep_until(moment)
                await keep_trying(_WHAT, self._reveal)

        if day not in self._watched:
            self._watched.add(day)
            self._work.start(reveal_in_time())

    async def _choose(self, day: date) -> DailyDeal:
        self._watch(day)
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
