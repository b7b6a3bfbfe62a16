"""Taps on the public lobby and table."""

from bot.delivery.calls.reply import Reply
from bot.engine.legality import IllegalMove
from bot.screens.help.rulebook import rules_screen
from bot.screens.kit.actions import AtTable
from bot.screens.kit.refusals import explain_catch
from bot.screens.play.deal_result import OnResult
from bot.screens.setup.invitations import confirm_alone, not_invited
from bot.tables.live import tables
from bot.tables.refusals import Refused, Why
from bot.tables.state.table import Phase, Table
from bot.tables.steps import catches, lobby, postings, stops, turns
from bot.tables.views import TableView
from cogs.kit.access import check_access
from cogs.kit.base import GameCog, on_tap
from cogs.kit.double_taps import read_only
from cogs.play import actions


class TableButtons(GameCog):
    @on_tap(AtTable.JOIN)
    async def join(self, reply: Reply, table_id: int, number: int) -> None:
        await actions.join(self.services, reply, await self._tapped(reply, table_id, number))

    @on_tap(AtTable.LEAVE)
    async def leave(self, reply: Reply, table_id: int, number: int) -> None:
        await actions.leave(self.services, reply, await self._tapped(reply, table_id, number))

    @on_tap(AtTable.ACCEPT)
    async def accept(self, reply: Reply, table_id: int, number: int) -> None:
        if table := await self._invited_to(reply, table_id, number):
            await actions.join(self.services, reply, table)

    @on_tap(AtTable.DECLINE)
    async def decline(self, reply: Reply, table_id: int, number: int) -> None:
        if table := await self._invited_to(reply, table_id, number):
            await actions.leave(self.services, reply, table)

    async def _invited_to(self, reply: Reply, table_id: int, number: int) -> Table | None:
        """Return the table if it keeps a seat for this person, or else tell them that."""
        table = await self._tapped(reply, table_id, number)
        if table.is_invited(reply.user_id):
            return table
        await reply.private(lambda w: not_invited(w, TableView.of(table), reply.user_id))
        return None

    @on_tap(AtTable.MY_HAND)
    async def my_hand(self, reply: Reply, table_id: int, number: int) -> None:
        await actions.give_hand(self.services, reply, await self._tapped(reply, table_id, number))

    @on_tap(AtTable.ADD_COMPUTER)
    async def add_computer(self, reply: Reply, table_id: int, number: int) -> None:
        await self._tapped(reply, table_id, number)
        await self.tables.act(table_id, lobby.add_computer, reply.user_id)

    @on_tap(AtTable.START)
    async def start(self, reply: Reply, table_id: int, number: int) -> None:
        await self._start(reply, await self._tapped(reply, table_id, number), sure=False)

    @on_tap(AtTable.START_ALONE)
    async def start_alone(self, reply: Reply, table_id: int, number: int) -> None:
        await self._start(reply, await self._tapped(reply, table_id, number), sure=True)

    async def _start(self, reply: Reply, table: Table, *, sure: bool) -> None:
        if table.match and reply.user_id in table.present:
            await actions.show_own(self.services, reply, table)  # A double tap.
            return
        lobby.check_may_start(table, self.tables.clock(), reply.user_id)
        viewer = self.delivery.viewer(table, reply.user_id)
        with viewer.answering(reply):
            if table.invited and table.playing == [reply.user_id] and not sure:
                await viewer.answer(reply, table, lambda w: confirm_alone(w, TableView.of(table)))
                return
            await self.tables.act(table.id, lobby.start, reply.user_id, tables.new_secret())
            await reply.acknowledge()

    @on_tap(AtTable.RULES)
    @read_only
    async def rules(self, reply: Reply, table_id: int, number: int) -> None:
        table = await self._tapped(reply, table_id, number)
        seats = len(table.seats) if table.match else None
        reply.skips_deferral = reply.has_bot_user
        await reply.private(
            lambda w: rules_screen(w, table.setup.rules, seats, table.setup.rule_set)
        )

    @on_tap(AtTable.RESUME)
    async def resume(self, reply: Reply, table_id: int, number: int) -> None:
        await self._tapped(reply, table_id, number)
        table = await self.tables.act(table_id, stops.resume, reply.user_id)
        await actions.show_own(self.services, reply, table)

    @on_tap(AtTable.CATCH)
    async def catch(
        self, reply: Reply, table_id: int, number: int, deal: int, seat: int, play: int
    ) -> None:
        """The table tells what came of it."""
        await self._tapped(reply, table_id, number)
        chance = catches.Chance(deal, seat, play)
        try:
            table = await self.tables.act(table_id, catches.challenge, reply.user_id, chance)
        except IllegalMove as illegal:
            await reply.tell(explain_catch(reply.w, illegal.fault))
            return
        with self.delivery.viewer(table, reply.user_id).answering(reply):
            await reply.acknowledge()

    @on_tap(OnResult.READY)
    async def ready(self, reply: Reply, table_id: int, deal: int) -> None:
        """The result shows who is ready. Once it is out of date, the button gives the hand."""
        table = await self.services.table(reply, table_id)
        await check_access(reply, self.tables, table)
        waiting = table.phase is Phase.BETWEEN and table.deal_number == deal
        if waiting and reply.user_id in table.playing and not table.clock.pause:
            with self.delivery.viewer(table, reply.user_id).answering(reply):
                await self.tables.act(table_id, turns.get_ready, reply.user_id, deal)
                await reply.acknowledge()
        else:
            await actions.give_hand(self.services, reply, table)

    async def _tapped(self, reply: Reply, table_id: int, number: int) -> Table:
        """Return the table. An old message that a crash left behind works, and is deleted."""
        try:
            table = await self.services.table(reply, table_id)
        except Refused as refusal:
            if refusal.why is Why.TABLE_CLOSED and table_id not in self.tables:
                self.delivery.delete_tapped(reply)
            raise
        if postings.is_left_over(table, number, reply.tapped_id):
            self.delivery.delete_tapped(reply)
        await check_access(reply, self.tables, table)
        return table
