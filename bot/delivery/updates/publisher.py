"""Keeps a table's surface up to date: the table's message, announcements, results and the ping."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.delivery.calls.drawing import Drawing, or_else
from bot.delivery.calls.errors import Draw, ErrorKind, Undelivered, raising_only_temporary
from bot.delivery.context import Context
from bot.delivery.surfaces.surface import Surface
from bot.delivery.surfaces.token_pool import TokenPool
from bot.delivery.updates import endings
from bot.delivery.updates.announcer import Announcer, announce_suit, to_announce
from bot.delivery.updates.chat import Chat
from bot.delivery.updates.last_result import LastResult
from bot.delivery.updates.pinger import Pinger
from bot.delivery.updates.updater import Updater
from bot.delivery.updates.viewer import Viewer
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words
from bot.screens.play import plain
from bot.screens.play import table as table_screens
from bot.screens.play.notices import notice_screen, plain_notice
from bot.screens.setup import lobby
from bot.tables.refusals import Refused, Why
from bot.tables.state.clock import PausedBy
from bot.tables.state.end import Ending
from bot.tables.state.outbox import News
from bot.tables.state.table import Phase, Table
from bot.tables.steps import postings, stops
from bot.tables.views import TableView

log = logging.getLogger(__name__)

T = TypeVar("T")

_STAYS_PUT = 60  # Seconds after it is posted, in which no chat brings a table down again.
_MOST_DELETIONS = 3  # Then it is not posted again until a move: a bot may be clearing the channel.
_OLDEST_EDIT = 55 * 60  # Discord limits edits to a message over an hour old.
_TRIES_TO_GATHER = 3  # While the database fails. Then a result is posted in its plain form.
_UNEDITABLE = (
    ErrorKind.DEAD_TOKEN,
    ErrorKind.MESSAGE_GONE,
    ErrorKind.MESSAGE_TOO_OLD,
    ErrorKind.THREAD_ARCHIVED,
    ErrorKind.RATE_LIMITED,
)
_PAUSES = {
    ErrorKind.NO_PERMISSION: PausedBy.NO_PERMISSION,
    ErrorKind.THREAD_LOCKED: PausedBy.LOCKED_THREAD,
    ErrorKind.THREAD_ARCHIVED: PausedBy.LOCKED_THREAD,  # Even a new message did not open it.
}
_REFUSALS = (ErrorKind.INVALID_BODY, ErrorKind.AUTOMOD, ErrorKind.REFUSED)


class Publisher(Updater):
    def __init__(self, context: Context, table_id: int) -> None:
        super().__init__(table_id, context)
        self._tables = context.tables
        self.viewers: dict[int, Viewer] = {}  # By person.
        self.pinger = Pinger(context, self.viewers)
        self.tokens = TokenPool()
        self._announcer: Announcer | None = None
        self.chat = Chat()
        self._last_result = LastResult(context)
        self._shown: Screen | None = None  # None when it is not known.
        self._drawn: tuple[TableView, Words, Screen] | None = None  # The last drawing, for reuse.
        self._emojis_seen = 0
        self._reserved: int | None = None  # The number of the posting that is being sent.
        self._needs_repost = False
        self._reposted: asyncio.Future[None] | None = None  # If somebody is waiting for that.
        self._deletions = 0  # Since a person last did something.

    def changed(self, before: Table | None, after: Table) -> None:
        if before and (turn := to_announce(before, after)):
            self._announcer = self._announcer or Announcer(self.chat.saw)
            self._announcer.waiting.append(turn)
        if before and before.clock.touched_at != after.clock.touched_at:
            self._deletions = 0
        if before and not before.holds_channel and after.holds_channel:
            self._needs_repost = True
        self.refresh()

    def saw_deletion(self, table: Table, message_id: int) -> None:
        self.chat.forget(message_id)
        if message_id == table.posting.message_id and table.holds_channel:
            self._deletions += 1
            self._needs_repost = True
            if self._deletions <= _MOST_DELETIONS:
                self.refresh()

    def at_the_bottom(self, table: Table) -> bool:
        return not self._needs_repost and self.chat.ends_with(table.posting.message_id)

    async def move_to_bottom(self, patience: float) -> None:
        """Wait for the new message, but not for the pings and deletions that follow it."""
        self._needs_repost = True
        self._reposted = self._reposted or asyncio.get_running_loop().create_future()
        self.refresh()
        await self.wait(patience, or_for=self._reposted)

    @property
    def _table(self) -> Table:
        if table := self._tables.peek(self.table_id):
            return table
        raise Refused(Why.TABLE_CLOSED)

    async def update(self) -> None:
        table = self._table
        if table.playing_out:
            return  # The result causes another update.
        if table.end.how is Ending.GONE:
            await self._tables.remove(table.id)
        elif not (table.lost_access or table.mode.private):
            surface = self._context.surface(table, self.tokens)
            try:
                await self._publish(surface)
            except Undelivered as failure:
                if failure.kind not in (ErrorKind.NEEDS_A_TAP, ErrorKind.HIDDEN):
                    await self._stop_if_inaccessible(failure)
                elif failure.kind is ErrorKind.HIDDEN and self._never_shown:
                    await self._tables.change(table.id, stops.close, Ending.GONE)
                elif self._table.phase is not Phase.OVER:
                    with raising_only_temporary():  # The rest waits for the next tap.
                        await self._show_table(surface)

    @property
    def _never_shown(self) -> bool:
        return self._table.phase is Phase.LOBBY and not self._table.posting.replaces

    async def _publish(self, surface: Surface) -> None:
        while self._table.outbox.results:
            await self._announce(surface, self._table.outbox.results[0].number)
            await self._last_result.update(surface, self._table)
            message_id = await self._skip_if_refused(self._post_result(surface))
            await self._tables.change(self.table_id, postings.result_posted, message_id)
        await self._announce(surface, self._table.deal_number)
        if self._needs_repost or self.chat.buries_table(self._table.posting.message_id or 0, 1):
            await self._announce_suit(surface)  # The table may move down, and must end up last.
        await self._post_notices(surface)
        if self._table.outbox.results or self._table.playing_out:
            return  # A deal or the match has just ended, which causes another update.
        if self._table.phase is Phase.OVER:
            await self._finish(surface)
            return
        table = self._table
        await self._show_table(surface)
        await self._announce_suit(surface)
        pinging = self.pinger.update(surface, self._table)
        await self._skip_if_refused(pinging, ErrorKind.RATE_LIMITED)
        if self._shown:
            self._context.timekeeper.turn_shown(table)
        await self._delete_answered_question(surface)
        await self._last_result.update(surface, self._table)

    async def _stop_if_inaccessible(self, failure: Undelivered) -> None:
        kind = failure.kind
        if kind is not ErrorKind.CHANNEL_GONE and kind not in _PAUSES:
            raise failure
        log.info("Table %s cannot use its channel: %s", self.table_id, failure)
        if self._table.decided:
            await self._tables.remove(self.table_id)
        elif kind is ErrorKind.CHANNEL_GONE:
            await self._tables.change(self.table_id, stops.close, Ending.GONE)
        else:
            await self._tables.change(self.table_id, stops.pause_for, _PAUSES[kind])

    async def _skip_if_refused(self, sending: Awaitable[T], *also: ErrorKind) -> T | None:
        """Go on without a message that Discord will never take, or that fails in these ways."""
        try:
            return await sending
        except Undelivered as failure:
            if failure.kind not in (*_REFUSALS, *also):
                raise
            log.warning("Table %s goes on without a message: %s", self.table_id, failure)
            return None

    async def _announce(self, surface: Surface, up_to_deal: int) -> None:
        if self._announcer and surface.short_of_posts:
            self._announcer = None
        elif self._announcer:
            sending = self._announcer.post(surface, self._table, up_to_deal)
            await self._skip_if_refused(sending, ErrorKind.RATE_LIMITED)

    async def _announce_suit(self, surface: Surface) -> None:
        announcing = announce_suit(surface, self._tables, self._table, self.chat.saw)
        await self._skip_if_refused(announcing, ErrorKind.RATE_LIMITED)

    async def _post_result(self, surface: Surface) -> int:
        table = self._table
        result = table.outbox.results[0]
        gathering = endings.deal_ending(self._context, table, result)
        draw = await self._gather(gathering, plain.deal_result)
        return await surface.post(draw, f"{table.id:x}r{result.number}")

    async def _post_match_result(self, surface: Surface, table: Table) -> tuple[int, Draw]:
        async def gather() -> Draw:
            draw = await self._context.add_on(table).result(table, surface.w)
            return draw or await endings.match_ending(self._context, table, surface.w)

        rematch = table.id if self._context.add_on(table).purpose is None else None
        result = await self._gather(gather(), partial(plain.match_result, rematch=rematch))
        sounding = replace(result, full=lambda w: result.full(w).with_sound())
        return await surface.post(sounding, f"{table.id:x}e"), result.full

    async def _add_picture(self, surface: Surface, message_id: int, result: Draw) -> None:
        if isinstance(result, endings.MatchEnding) and (draw := await result.illustrated()):
            with suppress(Undelivered):  # The result says all that the picture shows.
                await surface.edit(message_id, draw)

    async def _gather(self, gathering: Awaitable[Draw], fallback: Draw) -> Drawing:
        will_retry = self.failures < _TRIES_TO_GATHER
        return Drawing(await or_else(gathering, fallback, will_retry=will_retry), fallback)

    async def _post_notices(self, surface: Surface) -> None:
        while self._table.outbox.notices:
            notice = self._table.outbox.notices[0]
            if notice.news is News.END_PROPOSED:  # Only one question is remembered.
                await self._delete_answered_question(surface)
            view = TableView.of(self._table)
            draw = Drawing(
                partial(notice_screen, table=view, notice=notice),
                partial(plain_notice, table=view, notice=notice),
            )
            posting = surface.post(draw, f"{self.table_id:x}n{notice.number}")
            message_id = await self._skip_if_refused(posting)
            await self._tables.change(self.table_id, postings.notice_posted, notice, message_id)

    async def _delete_answered_question(self, surface: Surface) -> None:
        if question := postings.answered_question(self._table):
            await surface.delete(question.message_id)
            await self._tables.change(self.table_id, postings.question_deleted)

    async def _finish(self, surface: Surface) -> None:
        table, posted = self._table, None
        posts = table.ping, table.suit_post, table.question
        leftovers = [table.posting.replaces, *(it.message_id for it in posts if it)]
        if table.match:
            posted = await self._skip_if_refused(self._post_match_result(surface, table))
            leftovers.append(table.posting.message_id)
        elif table.posting.message_id:
            await self._edit(surface, table.posting.message_id)
        await self._last_result.update(surface, self._table)
        await self._tables.remove(table.id)
        for message_id in filter(None, leftovers):
            await surface.discard(message_id)
        if posted:
            await self._add_picture(surface, *posted)

    @property
    def _screen(self) -> Drawing:
        return Drawing(self._full_screen, self._plain_screen)

    def _plain_screen(self, w: Words) -> Screen:
        view = TableView.of(self._table)
        self._drawn = view, w, plain.table(w, view)
        return self._drawn[2]

    def _full_screen(self, w: Words) -> Screen:
        view = TableView.of(self._table)
        emojis_seen, self._emojis_seen = self._emojis_seen, len(w.emojis)  # More may be uploaded.
        if self._drawn and self._drawn[:2] == (view, w) and emojis_seen == self._emojis_seen:
            return self._drawn[2]
        if view.game:
            screen = table_screens.table_screen(w, view, view.game)
        elif view.phase is Phase.LOBBY:
            added = [it.lobby_button(w, view) for it in self._context.add_ons]
            screen = lobby.lobby_screen(w, view, added)
            if view.posting_number == 1:  # It is no news when it is posted again.
                screen = screen.with_sound()
        else:
            screen = lobby.closed_lobby(w, view)
        self._drawn = view, w, screen
        return screen

    async def _show_table(self, surface: Surface) -> None:
        table, posting = self._table, self._table.posting
        current = posting.message_id if posting.deal == table.deal_number else None
        if current is None or self._needs_repost:
            await self._repost(surface)
        elif self._screen(surface.w) != self._shown:
            age = self._tables.clock() - posting.posted_at
            buried, old = self.chat.buries_table(current) and age >= _STAYS_PUT, age > _OLDEST_EDIT
            movable = table.holds_channel and table.phase is not Phase.BETWEEN
            wanted = buried or old or surface.should_repost(current)
            if (movable and wanted) or not await self._edit(surface, current):
                await self._repost(surface)
        if replaced := self._table.posting.replaces:
            await surface.delete(replaced)
            await self._tables.change(self.table_id, postings.old_message_deleted)

    async def _edit(self, surface: Surface, message_id: int) -> bool:
        """Return False if the message can no longer be edited."""
        self._shown = None
        try:
            await surface.edit(message_id, self._screen)
        except Undelivered as failure:
            if failure.kind in _UNEDITABLE:
                return False
            raise
        self._note_shown(surface)
        return True

    async def _repost(self, surface: Surface) -> None:
        if not self._table.holds_channel:
            return
        retry = self._reserved == self._table.posting.number
        if not retry:
            reserved = await self._tables.change(self.table_id, postings.reserve)
            self._reserved = reserved.posting.number
        self._shown = None
        nonce, replaces = f"{self.table_id:x}c{self._reserved}", self._table.posting.replaces
        message_id = await surface.post_table(self._screen, nonce, replaces)
        # A retry may have been answered with the first try's message, which shows an older state.
        deal = self._table.posting.deal
        if not retry and self._drawn:
            deal = game.number if (game := self._drawn[0].game) else 0
            self._note_shown(surface)
        await self._tables.change(self.table_id, postings.posted, message_id, deal)
        if self._reposted:
            self._reposted.set_result(None)
        self._reserved, self._needs_repost, self._reposted = None, False, None

    def _note_shown(self, surface: Surface) -> None:
        """If a plainer screen was sent, note the full one as shown, so that it is not retried."""
        if self._drawn:
            view, w, screen = self._drawn
            plainer = w != surface.w and view == TableView.of(self._table)
            self._shown = self._screen(surface.w) if plainer else screen
