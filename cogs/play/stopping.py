"""Taps that pause, leave or end a match, and the answers to a notice."""

from bot.delivery.calls.reply import Reply
from bot.screens.kit.components import notice
from bot.screens.play.confirmations import InMore, more_screen
from bot.screens.play.notices import OnNotice
from bot.tables.state.end import Ending
from bot.tables.state.table import Table
from bot.tables.steps import endings, seating, stops
from bot.tables.views import TableView
from cogs.kit.access import check_access
from cogs.kit.base import GameCog, on_tap
from cogs.play import actions


class Stopping(GameCog):
    @on_tap(InMore.OPEN)
    async def more(self, reply: Reply, table_id: int) -> None:
        table = await self.services.table(reply, table_id)
        seating.seat_of(table, reply.user_id)
        await reply.private(lambda w: more_screen(w, TableView.of(table)))

    @on_tap(InMore.CLOSE)
    async def keep_playing(self, reply: Reply, table_id: int) -> None:
        table = await self.services.table(reply, table_id)
        if table.seat_of(reply.user_id) is None:
            await reply.update(lambda w: notice(w.say("The match continues.")))
        else:
            await self.my_hand(reply, table_id)

    @on_tap(OnNotice.MY_HAND)
    async def my_hand(self, reply: Reply, table_id: int) -> None:
        await actions.give_hand(self.services, reply, await self._table(reply, table_id))

    @on_tap(InMore.PAUSE)
    async def pause(self, reply: Reply, table_id: int) -> None:
        await actions.pause(self.services, reply, await self._table(reply, table_id))

    @on_tap(InMore.RESUME)
    async def resume(self, reply: Reply, table_id: int) -> None:
        await self._table(reply, table_id)
        table = await self.tables.act(table_id, stops.resume, reply.user_id)
        await actions.show_own(self.services, reply, table)

    @on_tap(InMore.ASK_TO_LEAVE)
    async def ask_to_leave(self, reply: Reply, table_id: int) -> None:
        await actions.leave(self.services, reply, await self.services.table(reply, table_id))

    @on_tap(InMore.LEAVE)
    async def leave(self, reply: Reply, table_id: int, last: bool) -> None:
        table = await self.services.table(reply, table_id)
        seating.seat_of(table, reply.user_id)
        table = await self.tables.act(table_id, seating.leave_as_warned, reply.user_id, last=last)
        if not seating.has_left(table, reply.user_id):
            await actions.leave(self.services, reply, table)
            return
        told = reply.w.say(
            "You have left, and a computer is playing for you. Tap **My hand** to come back."
        )
        await reply.update(
            lambda w: notice(w.say("You have left the table.") if table.end.how else told)
        )

    @on_tap(InMore.KICK)
    async def kick(self, reply: Reply, table_id: int, target: int) -> None:
        table = await self.services.table(reply, table_id)
        await actions.kick(self.services, reply, table, target, confirmed=True)

    @on_tap(InMore.ASK_TO_END)
    async def ask_to_end(self, reply: Reply, table_id: int) -> None:
        await actions.end(self.services, reply, await self.services.table(reply, table_id))

    @on_tap(InMore.END)
    async def end(self, reply: Reply, table_id: int) -> None:
        table = await self.services.table(reply, table_id)
        await actions.end(self.services, reply, table, confirmed=True)

    @on_tap(InMore.NO_RESULT)
    async def end_with_no_result(self, reply: Reply, table_id: int) -> None:
        await self._table(reply, table_id)
        table = await self.tables.act(table_id, endings.end_with_no_result, reply.user_id)
        await actions.report_ending(reply, table)

    @on_tap(OnNotice.AGREE)
    async def agree(self, reply: Reply, table_id: int, ending: Ending) -> None:
        await self._table(reply, table_id)
        table = await self.tables.act(table_id, endings.agree, reply.user_id, ending)
        if not table.end.how:
            await actions.report_ending(reply, table)

    @on_tap(OnNotice.OBJECT)
    async def object_to(self, reply: Reply, table_id: int) -> None:
        await self._table(reply, table_id)
        table = await self.tables.act(table_id, endings.object_to, reply.user_id)
        await actions.show_own(self.services, reply, table)

    @on_tap(OnNotice.ADMIT)
    async def admit(self, reply: Reply, table_id: int, guest: int, welcome: bool) -> None:
        await self._table(reply, table_id)
        await self.tables.act(table_id, seating.admit, reply.user_id, guest, welcome=welcome)
        self.delivery.delete_tapped(reply)  # The question is answered.

    async def _table(self, reply: Reply, table_id: int) -> Table:
        table = await self.services.table(reply, table_id)
        await check_access(reply, self.tables, table)
        return table
