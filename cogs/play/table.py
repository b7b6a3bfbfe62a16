"""Taps on the public lobby and table."""

from bot.delivery.reply import Reply
from bot.screens.help.rulebook import rules_screen
from bot.screens.kit.actions import AtTable
from bot.tables import lobby, seating, stops, tables
from bot.tables.refusals import Refused, Why
from bot.tables.state import PausedBy, Table
from cogs.kit.access import check_not_shut_out
from cogs.kit.base import GameCog, on_tap


class AtTheTable(GameCog):
    """What a person can do at a table, whether they ask by button or by command."""

    async def seat(self, reply: Reply, table: Table) -> None:
        person = await self.person(reply)
        await self.give_hand(reply, await self.tables.act(table.id, seating.join, person))

    async def give_hand(self, reply: Reply, table: Table) -> None:
        """Show a player their hand. Whoever was away is back, and a table set aside goes on."""
        if reply.user_id not in table.present or table.paused_by(PausedBy.SET_ASIDE):
            step = stops.resume if table.paused_by(PausedBy.SET_ASIDE) else seating.come_back
            table = await self.tables.act(table.id, step, reply.user_id)
        await self.show_own(reply, table)

    async def show_below(self, reply: Reply, table: Table) -> None:
        """Post the table at the bottom of the channel, and this player's screen under it."""
        viewer = self.delivery.viewer(table, reply.user_id)
        with viewer.answering(reply):
            await self.delivery.bring_down(table)
            await viewer.answer(reply, self.tables.peek(table.id) or table)

    async def see_out(self, reply: Reply, table: Table) -> None:
        seated = table.match and table.seat_of(reply.user_id) is not None
        await self.tables.act(table.id, seating.leave, reply.user_id)
        await reply.tell(
            reply.w.say("You have left, and a computer holds your seat. **My hand** takes it back.")
            if seated
            else reply.w.say("You have left the table.")
        )


class TableButtons(AtTheTable):
    @on_tap(AtTable.JOIN)
    async def join(self, reply: Reply, table_id: int, copy: int) -> None:
        await self.seat(reply, await self._tapped(reply, table_id, copy))

    @on_tap(AtTable.LEAVE)
    async def leave(self, reply: Reply, table_id: int, copy: int) -> None:
        await self.see_out(reply, await self._tapped(reply, table_id, copy))

    @on_tap(AtTable.MY_HAND)
    async def my_hand(self, reply: Reply, table_id: int, copy: int) -> None:
        await self.give_hand(reply, await self._tapped(reply, table_id, copy))

    @on_tap(AtTable.ADD_COMPUTER)
    async def add_computer(self, reply: Reply, table_id: int, copy: int) -> None:
        await self._tapped(reply, table_id, copy)
        await self.tables.act(table_id, lobby.add_computer, reply.user_id)

    @on_tap(AtTable.START)
    async def start(self, reply: Reply, table_id: int, copy: int) -> None:
        table = await self._tapped(reply, table_id, copy)
        if table.match and reply.user_id in table.present:
            await self.show_own(reply, table)  # A double tap.
            return
        lobby.check_may_start(table, self.tables.clock(), reply.user_id)
        with self.delivery.viewer(table, reply.user_id).answering(reply):
            await self.tables.act(table_id, lobby.start, reply.user_id, tables.new_secret())
            await reply.acknowledge()

    @on_tap(AtTable.RULES)
    async def rules(self, reply: Reply, table_id: int, copy: int) -> None:
        table = await self._tapped(reply, table_id, copy)
        seats = len(table.seats) if table.match else None
        await reply.private(lambda w: rules_screen(w, table.setup.rules, seats))

    @on_tap(AtTable.RESUME)
    async def resume(self, reply: Reply, table_id: int, copy: int) -> None:
        await self._tapped(reply, table_id, copy)
        await self.show_own(reply, await self.tables.act(table_id, stops.resume, reply.user_id))

    @on_tap(AtTable.AGREE_TO_END)
    async def agree(self, reply: Reply, table_id: int, copy: int) -> None:
        await self._tapped(reply, table_id, copy)
        table = await self.tables.act(table_id, stops.answer_proposal, reply.user_id, agree=True)
        if not table.ending:
            await reply.tell(reply.w.say("One other player must agree. I have asked them."))

    @on_tap(AtTable.PLAY_ON)
    async def play_on(self, reply: Reply, table_id: int, copy: int) -> None:
        await self._tapped(reply, table_id, copy)
        await self.tables.act(table_id, stops.answer_proposal, reply.user_id, agree=False)

    async def _tapped(self, reply: Reply, table_id: int, copy: int) -> Table:
        """Return the table. A copy that a crash left behind removes itself, and still serves."""
        try:
            table = await self.table(reply, table_id)
        except Refused as refusal:
            if refusal.why is Why.TABLE_CLOSED and table_id not in self.tables:
                self.delivery.remove_orphan(reply)
            raise
        known = (table.copy.message_id, table.copy.replaces, table.ping and table.ping.message_id)
        if copy < table.copy.number and reply.tapped_id not in known:
            self.delivery.remove_orphan(reply)
        await check_not_shut_out(reply, self.tables, table)
        return table
