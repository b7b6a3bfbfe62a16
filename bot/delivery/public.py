"""Keeps a table's channel up to date: the one live copy, announcements, results and the ping."""

import logging
from collections.abc import Awaitable, Callable

from bot.delivery import endings
from bot.delivery.announcer import Announcer, to_announce
from bot.delivery.channel import Channel
from bot.delivery.context import Context
from bot.delivery.errors import ErrorKind, Undelivered
from bot.delivery.updater import Updater
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words
from bot.screens.play import table as table_screens
from bot.screens.setup import lobby
from bot.tables import postings, stops
from bot.tables.refusals import Refused, Why
from bot.tables.state import Ending, PausedBy, Phase, Ping, Table
from bot.tables.views import TableView

log = logging.getLogger(__name__)

BURIED_UNDER = 4
_MOST_DELETIONS = 3  # Past that, it waits for a move: another bot may be clearing the channel.
_OLDEST_EDIT = 55 * 60  # Discord rations edits to a message over an hour old.
_NEEDS_NEW_COPY = (
    ErrorKind.MESSAGE_GONE,
    ErrorKind.MESSAGE_TOO_OLD,
    ErrorKind.THREAD_ARCHIVED,
    ErrorKind.RATE_LIMITED,
)
_SHUTS_OUT = {
    ErrorKind.NO_PERMISSION: PausedBy.NO_PERMISSION,
    ErrorKind.THREAD_LOCKED: PausedBy.LOCKED_THREAD,
    ErrorKind.THREAD_ARCHIVED: PausedBy.LOCKED_THREAD,  # Even a new message did not open it.
}
_UNSAYABLE = (ErrorKind.INVALID_BODY, ErrorKind.AUTOMOD, ErrorKind.REFUSED)


class Publisher(Updater):
    def __init__(self, context: Context, table_id: int, reachable: Callable[[int], bool]) -> None:
        super().__init__(table_id, context.background)
        self._context = context
        self._tables = context.tables
        self._reachable = reachable
        self._announcer: Announcer | None = None
        self._latest: tuple[int, ...] = ()  # The ids of the channel's newest messages.
        self._shown: Screen | None = None
        self._drawn: tuple[Table, Words, Screen] | None = None
        self._reserved: int | None = None  # The copy that this process is trying to send.
        self._wanted_down = False
        self._pinged_turn: int | None = None
        self._restored_turn: int | None = None
        self._deletions = 0  # Since a person last did something.

    def restored(self, table: Table) -> None:
        """The player whose turn a restart interrupted needs no ping: their buttons still work."""
        if table.to_move is not None:
            self._restored_turn = table.turn

    def changed(self, before: Table | None, after: Table) -> None:
        if before and (told := to_announce(before, after)):
            self._announcer = self._announcer or Announcer(self.saw_message)
            self._announcer.waiting.append(told)
        if before and before.touched_at != after.touched_at:
            self._deletions = 0
        if before and not before.holds_channel and after.holds_channel:
            self._wanted_down = True
        self.poke()

    def saw_message(self, message_id: int) -> None:
        """An announcement comes twice: when it is sent, and again through the gateway."""
        self._latest = tuple(sorted({*self._latest, message_id})[-BURIED_UNDER:])

    def saw_deletion(self, table: Table, message_id: int) -> None:
        self._latest = tuple(other for other in self._latest if other != message_id)
        if message_id == table.copy.message_id and table.holds_channel:
            self._deletions += 1
            self._wanted_down = True
            if self._deletions <= _MOST_DELETIONS:
                self.poke()

    def at_the_bottom(self, table: Table) -> bool:
        return not self._wanted_down and self._latest[-1:] == (table.copy.message_id,)

    def bring_down(self) -> None:
        self._wanted_down = True
        self.poke()

    @property
    def _table(self) -> Table:
        if table := self._tables.peek(self.table_id):
            return table
        raise Refused(Why.TABLE_CLOSED)

    async def catch_up(self) -> None:
        table = self._table
        if table.ending is Ending.GONE:
            await self._tables.remove(table.id)
        elif not table.shut_out:
            try:
                channel = self._context.channel(table.guild_id, table.channel_id, table.language)
                await self._publish(channel)
            except Undelivered as failure:
                await self._give_way(failure)

    async def _publish(self, channel: Channel) -> None:
        while self._table.unposted:
            await self._announce(channel, self._table.unposted[0].number)
            await self._unless_unsayable(self._post_result(channel))
            await self._tables.change(self.table_id, postings.result_posted)
        await self._announce(channel, self._table.deal_number)
        if self._table.unposted:
            return  # A deal has just ended, and has poked for another run.
        if self._table.phase is Phase.OVER:
            await self._finish(channel)
            return
        table = self._table
        await self._show_table(channel)
        await self._unless_unsayable(self._keep_ping(channel), ErrorKind.RATE_LIMITED)
        if self._shown:
            self._context.timekeeper.turn_shown(table)

    async def _give_way(self, failure: Undelivered) -> None:
        kind = failure.kind
        if kind is not ErrorKind.CHANNEL_GONE and kind not in _SHUTS_OUT:
            raise failure
        log.info("Table %s cannot use its channel: %s", self.table_id, failure)
        if self._table.phase is Phase.OVER:
            await self._tables.remove(self.table_id)
        elif kind is ErrorKind.CHANNEL_GONE:
            await self._tables.change(self.table_id, stops.close, Ending.GONE)
        else:
            await self._tables.change(self.table_id, stops.shut_out, _SHUTS_OUT[kind])

    async def _unless_unsayable(self, posting: Awaitable[object], *also: ErrorKind) -> None:
        """Go on without a message that Discord will never take, or that fails in these ways."""
        try:
            await posting
        except Undelivered as failure:
            if failure.kind not in (*_UNSAYABLE, *also):
                raise
            log.warning("Table %s goes on without a message: %s", self.table_id, failure)

    async def _announce(self, channel: Channel, up_to_deal: int) -> None:
        if self._announcer:
            posting = self._announcer.post(channel, self._table, up_to_deal)
            await self._unless_unsayable(posting, ErrorKind.RATE_LIMITED)

    async def _post_result(self, channel: Channel) -> None:
        table = self._table
        draw = await endings.deal_ending(self._context, table, table.unposted[0])
        await channel.send(draw, f"{table.id:x}r{table.unposted[0].number}")

    async def _finish(self, channel: Channel) -> None:
        table = self._table
        leftovers = [table.copy.replaces, table.ping.message_id if table.ping else None]
        if table.match:
            draw = await endings.match_ending(self._context, table, channel.w)
            await self._unless_unsayable(channel.send(draw, f"{table.id:x}e"))
            leftovers.append(table.copy.message_id)
        elif table.copy.message_id:
            await self._edit(channel, table.copy.message_id)
        await self._tables.remove(table.id)
        for message_id in filter(None, leftovers):
            await channel.discard(message_id)

    def _screen(self, w: Words) -> Screen:
        table = self._table
        if self._drawn and self._drawn[0] is table and self._drawn[1] is w:
            return self._drawn[2]
        view = TableView.of(table)
        if view.game:
            screen = table_screens.table_screen(w, view, view.game)
        elif table.phase is Phase.LOBBY:
            screen = lobby.lobby_screen(w, view)
        else:
            screen = lobby.closed_lobby(w, view)
        self._drawn = table, w, screen
        return screen

    async def _show_table(self, channel: Channel) -> None:
        table, copy = self._table, self._table.copy
        current = copy.message_id if copy.deal == table.deal_number else None
        if current is None or self._wanted_down:
            await self._repost(channel)
        elif self._screen(channel.w) != self._shown:
            buried = len(self._latest) == BURIED_UNDER and min(self._latest) > current
            old = self._tables.clock() - copy.posted_at > _OLDEST_EDIT
            movable = table.holds_channel and table.phase is not Phase.BETWEEN
            if (movable and (buried or old)) or not await self._edit(channel, current):
                await self._repost(channel)
        if replaced := self._table.copy.replaces:
            await channel.delete(replaced)
            await self._tables.change(self.table_id, postings.old_copy_deleted)

    async def _edit(self, channel: Channel, message_id: int) -> bool:
        """Return False if the message can no longer be edited."""
        self._shown = None
        try:
            await channel.edit(message_id, self._screen)
        except Undelivered as failure:
            if failure.kind in _NEEDS_NEW_COPY:
                return False
            raise
        self._note_shown(channel)
        return True

    async def _repost(self, channel: Channel) -> None:
        if not self._table.holds_channel:
            return
        retry = self._reserved == self._table.copy.number
        if not retry:
            reserved = await self._tables.change(self.table_id, postings.reserve_copy)
            self._reserved = reserved.copy.number
        self._shown = None
        message_id = await channel.send(self._screen, f"{self.table_id:x}c{self._reserved}")
        # A retry may have been answered with the first try's message, which shows an older state.
        deal = self._table.copy.deal
        if not retry and self._drawn:
            deal = self._drawn[0].deal_number
            self._note_shown(channel)
        await self._tables.change(self.table_id, postings.copy_posted, message_id, deal)
        self._reserved, self._wanted_down = None, False

    def _note_shown(self, channel: Channel) -> None:
        """Count a plainer screen as the one it stood in for, or it would be sent again at once."""
        if self._drawn:
            table, w, screen = self._drawn
            plainer = w is not channel.w and table is self._table
            self._shown = self._screen(channel.w) if plainer else screen

    async def _keep_ping(self, channel: Channel) -> None:
        table = self._table
        waiting = table.to_move is not None and table.seats[table.to_move].present
        unmoved = waiting and table.match is not None and not table.match.deal.mid_turn
        if table.ping and not (unmoved and table.ping.turn == table.turn):
            await channel.delete(table.ping.message_id)
            await self._tables.change(table.id, postings.set_ping, None)
        elif table.to_move is not None and unmoved and not table.ping and not table.pause:
            seat = table.seats[table.to_move]
            out_of_touch = table.turn != self._restored_turn and not self._reachable(
                seat.user_id or 0
            )
            if seat.pings and self._pinged_turn != table.turn and (table.nudged or out_of_touch):
                view = TableView.of(table)
                message_id = await channel.send(
                    lambda w: table_screens.ping(w, view, seat), f"{table.id:x}p{table.turn}"
                )
                await self._tables.change(table.id, postings.set_ping, Ping(message_id, table.turn))
                self._pinged_turn = table.turn
