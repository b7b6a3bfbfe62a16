"""Sends a DM on their turn to players who asked for one, at tables with long turns."""

import asyncio
import logging

import discord

from bot.delivery.calls import payloads
from bot.delivery.calls.errors import Undelivered, call
from bot.delivery.context import Context
from bot.screens.play.unfinished_tables import turn_dm
from bot.tables.live.tables import Listener
from bot.tables.state.table import Table
from bot.tables.steps.schedule import LONG_TURN, on_the_clock
from bot.tables.views import TableView
from storage import turn_dms
from storage.errors import StorageError

log = logging.getLogger(__name__)


class Reminders(Listener):
    """A listener of `Tables`. It waits for the nudge, so a player who moves at once gets no DM."""

    def __init__(self, context: Context) -> None:
        self._context = context
        # One DM at a time, so that closed DMs cost one refusal however many tables are waiting.
        self._sending = asyncio.Lock()

    def changed(self, before: Table | None, after: Table) -> None:
        just_nudged = before and after.clock.nudged and not before.clock.nudged
        if just_nudged and after.setup.turn_seconds >= LONG_TURN:
            self._context.background.start(self._remind(after.id, after.clock.turn))

    async def _remind(self, table_id: int, turn: int) -> None:
        async with self._sending:
            table = self._context.tables.peek(table_id)
            if table and table.clock.turn == turn and on_the_clock(table):
                try:
                    await self._send_if_wanted(table, table.seats[table.to_move or 0].user_id or 0)
                except StorageError as error:
                    log.warning("Table %s goes on without a DM: %s", table_id, error)

    async def _send_if_wanted(self, table: Table, user_id: int) -> None:
        context = self._context
        if await context.database.read(turn_dms.get, user_id) is not turn_dms.TurnDms.ON:
            return
        screen = turn_dm(context.words(table.language), TableView.of(table)).with_sound()
        try:
            await context.throttle.wait()
            channel = await call(context.client.create_dm(discord.Object(user_id)))
            await context.throttle.wait()
            await call(channel.send(**payloads.new(screen)))
        except Undelivered as failure:
            log.info("Table %s goes on without a DM: %s", table.id, failure)
            if not failure.will_pass:  # Too many refusals get an address banned.
                await context.database.write(turn_dms.refused, user_id)
