"""`/daily` and its buttons."""

import asyncio
from datetime import date
from typing import Annotated

import discord
from discord import app_commands
from pydantic import Field

from bot.daily import days, private_tables
from bot.daily.dealer import Dealer
from bot.daily.screens.day import InDaily, day_screen, elsewhere, past_screen, shared, shuffling
from bot.delivery.calls.reply import DEFER_AFTER, Reply
from bot.scoring.boards import Span
from bot.scoring.daily import FINISHED
from bot.screens.help.rulebook import rules_screen
from bot.screens.kit.languages import gettext_noop
from bot.tables.live import tables
from bot.tables.opening.lobbies import LobbyRequest
from bot.tables.state.table import Table
from cogs.kit.base import Declined, GameCog, Services, on_tap
from cogs.kit.double_taps import read_only
from cogs.play import actions
from cogs.play.quick import bring_back, open_quick
from cogs.scores.leaderboard import PageNumber, added_page
from cogs.setup.opening import lobby_asked_for
from storage import daily, servers
from storage.scores import history

Day = Annotated[date, Field(gt=date.min)]  # So that it has a day before it.


class Daily(GameCog):
    def __init__(self, services: Services, dealer: Dealer) -> None:
        super().__init__(services)
        self.dealer = dealer

    @app_commands.command(
        name="daily", description=gettext_noop("Today's deal: one hand, the same for everyone")
    )
    async def show_daily(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self.today(reply)

    @on_tap(InDaily.TODAY)
    @read_only
    async def today(self, reply: Reply) -> None:
        await self._show(reply, await self._lobby(reply))

    @on_tap(InDaily.PLAY)
    async def play(self, reply: Reply, day: Day) -> None:
        """An earlier day's button offered another game, so it only shows today's offer."""
        lobby = await self._lobby(reply)
        if day == self.dealer.today and not await self.dealer.in_play(reply.user_id):
            _, choosing = await asyncio.wait([self.dealer.deal(day)], timeout=DEFER_AFTER / 2)
            if choosing:  # Discord shows nothing while a deferred tap waits.
                await reply.update(shuffling)
            await self.dealer.begin(lobby, day)
        await self._show(reply, lobby)

    @on_tap(InDaily.RULES)
    @read_only
    async def rules(self, reply: Reply, day: Day) -> None:
        await reply.private(lambda w: rules_screen(w, days.rules(day), 2, None))

    @on_tap(InDaily.SHARE)
    async def share(self, reply: Reply, day: Day) -> None:
        overview = await self.dealer.overview(reply.user_id, min(day, self.dealer.today))
        attempt, person = overview.attempt, await self.services.person(reply)
        if attempt is None or attempt.status not in FINISHED:
            raise Declined(reply.w.say("You have no result to share. `/daily` has today's deal."))
        write, here = self.database.write, reply.community
        if not await write(daily.share, here, reply.user_id, person.name, overview.day):
            raise Declined(reply.w.say("You have already shared this result here."))
        posted = False
        try:
            if not reply.has_bot_user:
                await write(servers.played_without_bot, here, self.tables.clock())
            posted = await self.services.answer_in_public(
                reply, lambda w: shared(w, person, overview, attempt)
            )
        finally:
            if not posted:
                await write(daily.unshare, here, reply.user_id, overview.day)

    @on_tap(InDaily.PAST)
    @read_only
    async def past(self, reply: Reply, day: Day) -> None:
        await self._revealed(reply, day)
        overview = await self.dealer.overview(reply.user_id, day)
        table_id = overview.attempt.table_id if overview.attempt else 0
        here = await self.database.read(history.match, reply.community, table_id)
        await reply.update(lambda w: past_screen(w, overview, here.id if here else None))

    @on_tap(InDaily.PRACTISE)
    async def practise(self, reply: Reply, day: Day) -> None:
        deal = await self._revealed(reply, day)
        new = private_tables.practice(await self._lobby(reply), deal, tables.new_secret())
        await open_quick(self.services, reply, new)

    @on_tap(InDaily.OPEN_BOARD)
    @read_only
    async def open_board(self, reply: Reply) -> None:
        await reply.private(await added_page(self, reply, self.dealer.board, Span.TODAY))

    @on_tap(InDaily.BOARD)
    @read_only
    async def turn_page(self, reply: Reply, span: Span, page: PageNumber) -> None:
        await reply.update(await added_page(self, reply, self.dealer.board, span, page))

    @on_tap(InDaily.SPAN)
    @read_only
    async def pick_span(self, reply: Reply, span: Span) -> None:
        await self.turn_page(reply, span, 0)

    async def _show(self, reply: Reply, lobby: Table) -> None:
        """Show the person's hand if they have an attempt open, and else their day."""
        attempt = await self.dealer.in_play(reply.user_id)
        if attempt and (place := attempt.playing_in) and not self.database.shards.serves(place):
            await reply.update(lambda w: elsewhere(w, place))
        elif attempt and (table := await self.dealer.table(attempt, lobby)):
            reply.table_id, reply.skips_deferral = table.id, True
            show = actions.show_own if table.id == lobby.id else bring_back
            await show(self.services, reply, table)
        else:
            overview = await self.dealer.overview(reply.user_id, self.dealer.today)
            await reply.update(lambda w: day_screen(w, overview, has_bot=reply.has_bot_user))
            self.dealer.deal(overview.day)  # It is chosen while the offer is being read.
            if overview.attempt:
                now = self.tables.sure_clock.now()
                await self.database.write(daily.came_back, reply.user_id, overview.day, now)

    async def _lobby(self, reply: Reply) -> Table:
        return await lobby_asked_for(self.services, reply, LobbyRequest())

    async def _revealed(self, reply: Reply, day: date) -> daily.DailyDeal:
        deal = await self.database.read(daily.deal, day)
        if deal is None or deal.sealed:
            raise Declined(reply.w.say("The daily deal stays secret until its day is over."))
        return deal
