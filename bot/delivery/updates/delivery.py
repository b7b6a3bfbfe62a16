"""Passes every change to a table on to its publisher and its viewers."""

from collections import deque

from bot.delivery.calls.reply import Reply
from bot.delivery.calls.throttle import Throttle
from bot.delivery.context import Context
from bot.delivery.surfaces.surface import Surface
from bot.delivery.updates.publisher import Publisher
from bot.delivery.updates.viewer import Viewer
from bot.tables.live.tables import Listener
from bot.tables.state.table import Phase, Table

_WAIT_FOR_POST = 1.0
_WAIT_UNTIL_SHOWN = 5.0
_REFRESHES_PER_SECOND = 5


class Delivery(Listener):
    """A listener of `Tables`. Each table and hand is sent by itself, so none delays another."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._publishers: dict[int, Publisher] = {}
        self._to_refresh: deque[int] = deque()
        self._closed = False

    def changed(self, before: Table | None, after: Table) -> None:
        if self._closed:
            return
        publisher = self._publisher(after.id)
        for viewer in publisher.viewers.values():
            viewer.changed(after)
        publisher.changed(before, after)

    def restored(self, table: Table, *, maybe_unshown: bool) -> None:
        self._publisher(table.id).pinger.restored(table)
        unfinished = (
            table.outbox.results or table.phase is Phase.OVER or not table.posting.message_id
        )
        if maybe_unshown or unfinished:
            self._to_refresh.append(table.id)
            if len(self._to_refresh) == 1:
                self.context.background.start(self._refresh_restored())
        elif not self._surface(table).needs_taps:
            self.context.timekeeper.turn_shown(table)

    def removed(self, table: Table) -> None:
        if publisher := self._publishers.pop(table.id, None):
            publisher.cancel_timer()
            for viewer in publisher.viewers.values():
                viewer.changed(None)
            publisher.viewers.clear()  # They refer back to it, which would keep all in memory.

    def viewer(self, table: Table, user_id: int) -> Viewer:
        publisher = self._publisher(table.id)
        if publisher.failures:
            publisher.refresh()  # A tap has got through, so Discord may be working again.
        if user_id not in publisher.viewers:
            publisher.viewers[user_id] = Viewer(
                self.context, table.id, user_id, publisher.chat, publisher.refresh
            )
        return publisher.viewers[user_id]

    def answered(self, reply: Reply) -> None:
        """Lend a tap's token to its table, which may have been waiting for one."""
        table = self.context.tables.peek(reply.table_id or 0)
        if table and table.channel_id == reply.channel_id and not self._closed:
            publisher = self._publisher(table.id)
            if reply.can_follow_up:
                publisher.tokens.add(reply)
            if self._surface(table).needs_taps:
                publisher.refresh()

    async def shown(self, reply: Reply) -> None:
        """Wait until the table of a tap, and then the tapper's own message, are up to date."""
        if publisher := self._publishers.get(reply.table_id or 0):
            viewer = publisher.viewers.get(reply.user_id)
            for updater in filter(None, (publisher, viewer)):
                await updater.wait(_WAIT_UNTIL_SHOWN)

    def can_show(self, table: Table) -> bool:
        return not self._surface(table).needs_taps or self._publisher(table.id).tokens.live

    def saw_message(self, channel_id: int, message_id: int) -> None:
        if (table_id := self.context.tables.id_in(channel_id)) is not None:
            self._publisher(table_id).chat.saw(message_id)

    def saw_deletion(self, table: Table, message_id: int) -> None:
        self._publisher(table.id).saw_deletion(table, message_id)

    def delete_tapped(self, reply: Reply) -> None:
        """Delete the public message that was tapped, which is not its table's current one."""

        async def delete() -> None:
            if reply.tapped_message:
                await reply.tapped_message.discard()

        reply.afterwards = delete

    def at_the_bottom(self, table: Table) -> bool:
        return self._surface(table).sees_chat and self._publisher(table.id).at_the_bottom(table)

    async def move_to_bottom(self, table: Table, reply: Reply) -> None:
        """Post the table anew, and wait a moment so that an answer can appear below it."""
        publisher = self._publisher(table.id)
        publisher.tokens.unanswered = reply
        await publisher.move_to_bottom(_WAIT_FOR_POST)
        publisher.tokens.unanswered = None

    async def close(self) -> None:
        self._closed = True
        await self.context.background.stop(patience=2)
        for publisher in self._publishers.values():
            for updater in (publisher, *publisher.viewers.values()):
                updater.cancel_timer()

    def _surface(self, table: Table) -> Surface:
        return self.context.surface(table, self._publisher(table.id).tokens)

    def _publisher(self, table_id: int) -> Publisher:
        publisher = self._publishers.get(table_id) or Publisher(self.context, table_id)
        if table_id in self.context.tables:  # A tap may come just after the table was removed.
            self._publishers[table_id] = publisher
        return publisher

    async def _refresh_restored(self) -> None:
        """Show what the last process may not have shown, slowly enough to stay under the limits."""
        throttle = Throttle(_REFRESHES_PER_SECOND)
        while self._to_refresh:
            await throttle.wait()
            if publisher := self._publishers.get(self._to_refresh.popleft()):
                publisher.refresh()
