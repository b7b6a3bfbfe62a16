"""Keeps a deal's result true while the next deal is awaited, and then cuts it to one line."""

from contextlib import suppress

from bot.delivery.calls.errors import Undelivered
from bot.delivery.context import Context
from bot.delivery.surfaces.surface import Surface
from bot.delivery.updates.endings import deal_ending
from bot.screens.play.deal_result import past_result
from bot.tables.state.table import Phase, Table
from bot.tables.steps import postings
from bot.tables.views import TableView


class LastResult:
    """Each edit is tried once. If it fails, the result stays, and its buttons still work."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._ready_shown = 0

    async def update(self, surface: Surface, table: Table) -> None:
        if (post := table.result_post) is None:
            return
        if table.phase is not Phase.BETWEEN or table.deal_number != post.result.number:
            view = TableView.of(table)
            with suppress(Undelivered):
                await surface.edit(post.message_id, lambda w: past_result(w, view, post.result))
            await self._context.tables.change(table.id, postings.result_shortened)
            self._ready_shown = 0
        elif (ready := sum(seat.ready for seat in table.seats)) != self._ready_shown:
            self._ready_shown = ready
            with suppress(Undelivered):
                draw = await deal_ending(self._context, table, post.result)
                await surface.edit(post.message_id, draw)
