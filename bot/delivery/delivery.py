"""Hears of every change to a table, and sets its publisher and its viewers to work."""

from collections import deque
from dataclasses import dataclass, field
from functools import partial

from bot.delivery.context import Context
from bot.delivery.pacing import Pace
from bot.delivery.private import Viewer
from bot.delivery.public import Publisher
from bot.delivery.reply import Reply
from bot.tables.state import Phase, Table

_WAIT_FOR_COPY = 1.0
_REFRESHES_PER_SECOND = 5


@dataclass(slots=True)
class _Showing:
    publisher: Publisher
    viewers: dict[int, Viewer] = field(default_factory=dict)


class Delivery:
    """A listener of `Tables`. Each table and hand is sent by itself, so none delays another."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._showings: dict[int, _Showing] = {}
        self._to_refresh: deque[int] = deque()
        self._closed = False

    def changed(self, before: Table | None, after: Table) -> None:
        if self._closed:
            return
        showing = self._showing(after.id)
        for viewer in showing.viewers.values():
            viewer.notice(after)
        showing.publisher.changed(before, after)

    def restored(self, table: Table, *, maybe_unshown: bool) -> None:
        self._showing(table.id).publisher.restored(table)
        unfinished = table.unposted or table.phase is Phase.OVER or not table.copy.message_id
        if maybe_unshown or unfinished:
            self._to_refresh.append(table.id)
            if len(self._to_refresh) == 1:
                self.context.background.start(self._refresh())
        else:
            self.context.timekeeper.turn_shown(table)

    def removed(self, table: Table) -> None:
        if showing := self._showings.pop(table.id, None):
            showing.publisher.rest()
            for viewer in showing.viewers.values():
                viewer.notice(None)

    def viewer(self, table: Table, user_id: int) -> Viewer:
        showing = self._showing(table.id)
        if showing.publisher.failures:
            showing.publisher.poke()  # A tap has got through, so Discord may be working again.
        if user_id not in showing.viewers:
            showing.viewers[user_id] = Viewer(
                self.context, table.id, user_id, showing.publisher.poke
            )
        return showing.viewers[user_id]

    def saw_message(self, channel_id: int, message_id: int) -> None:
        if (table_id := self.context.tables.id_in(channel_id)) is not None:
            self._showing(table_id).publisher.saw_message(message_id)

    def saw_deletion(self, table: Table, message_id: int) -> None:
        self._showing(table.id).publisher.saw_deletion(table, message_id)

    def remove_orphan(self, reply: Reply) -> None:
        """Delete the public message that was tapped, which is not its table's live copy."""
        if reply.tapped_id and reply.tapped_public_button:
            channel = self.context.channel(reply.guild_id, reply.channel_id, reply.w.language)
            reply.afterwards = partial(channel.discard, reply.tapped_id)

    def at_the_bottom(self, table: Table) -> bool:
        return self._showing(table.id).publisher.at_the_bottom(table)

    async def bring_down(self, table: Table) -> None:
        """Post the table anew, and give it a moment so that an answer can follow it."""
        publisher = self._showing(table.id).publisher
        publisher.bring_down()
        await publisher.caught_up(_WAIT_FOR_COPY)

    async def close(self) -> None:
        self._closed = True
        await self.context.background.stop(patience=2)
        for showing in self._showings.values():
            for updater in (showing.publisher, *showing.viewers.values()):
                updater.rest()

    def _showing(self, table_id: int) -> _Showing:
        if showing := self._showings.get(table_id):
            return showing
        viewers: dict[int, Viewer] = {}

        def reachable(user_id: int) -> bool:
            return user_id in viewers and viewers[user_id].reachable

        showing = _Showing(Publisher(self.context, table_id, reachable), viewers)
        if table_id in self.context.tables:  # Or a tap that races its end would leave it here.
            self._showings[table_id] = showing
        return showing

    async def _refresh(self) -> None:
        """Show what the last process may not have, slowly: a restart must send no burst."""
        pace = Pace(_REFRESHES_PER_SECOND)
        while self._to_refresh:
            await pace.wait()
            if showing := self._showings.get(self._to_refresh.popleft()):
                showing.publisher.poke()
