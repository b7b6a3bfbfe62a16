"""Keeps one person's private message up to date, and under the table: their panel or hand."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from bot.delivery.calls.drawing import Drawing, deliver, or_else
from bot.delivery.calls.errors import Draw, ErrorKind, Undelivered
from bot.delivery.calls.reply import Reply
from bot.delivery.calls.tokens import PrivateMessage, Token
from bot.delivery.context import Context
from bot.delivery.updates.chat import Chat
from bot.delivery.updates.endings import newly_earned
from bot.delivery.updates.updater import Updater
from bot.screens.kit.components import Screen, notice
from bot.screens.kit.words import Words
from bot.screens.play import plain, private
from bot.screens.play.hand import hand_screen
from bot.screens.setup import host_panel
from bot.tables.opening import rule_sets
from bot.tables.state.clock import PausedBy
from bot.tables.state.seats import Presence
from bot.tables.state.table import Phase, Table
from bot.tables.steps import latecomers
from bot.tables.views import HandView, TableView

_WAIT_FOR_TABLE = 1.5  # A new deal's hand waits this long to be posted under the new table.
_LAST_CALL = 10  # Seconds before its token expires, when a lobby's panel is deleted.
_UNREACHABLE = (
    ErrorKind.DEAD_TOKEN,
    ErrorKind.NEEDS_A_TAP,
    ErrorKind.RATE_LIMITED,
    ErrorKind.MESSAGE_GONE,
)


def contents(table: Table | None, user_id: int) -> Hashable | None:
    """Return a value that changes when a person's screen would; None if they should have none."""
    if table is None or table.paused_by(PausedBy.ON_HOLD):
        return None
    number = table.seat_of(user_id)
    if table.phase is Phase.OVER:
        return ("result", table.decided) if table.mode.private and number is not None else None
    if number is None:
        return (
            ("waiting", latecomers.takes_over(table, user_id)) if user_id in table.present else None
        )
    seat = table.seats[number]
    if table.match is None:
        hosts = user_id == table.host
        return (table.setup, table.seats, table.posting.number) if hosts else "guest"
    if seat.presence is Presence.LEFT:
        return None
    on_turn = number == table.to_move and seat.present and not table.clock.pause
    turn = table.clock.turn if on_turn or table.mode.private else None
    position = table.match.deal.position
    cards = position.hand_version(number), position.open if turn is not None else ()
    own = seat.moves, seat.armed, seat.ready, seat.presence, seat.words_only
    return table.match.number, table.phase, table.needs_resuming, turn, cards, own


def words_for(table: Table, user_id: int, w: Words) -> Words:
    number = table.seat_of(user_id)
    words_only = number is not None and table.seats[number].words_only
    return replace(w, words_only=True) if words_only else w


async def own_screen(context: Context, table: Table, user_id: int) -> Draw:
    number = table.seat_of(user_id)
    if number is None:
        takes_over = latecomers.takes_over(table, user_id)
        return lambda w: host_panel.latecomer_panel(w, table.id, takes_over=takes_over)
    if table.match:
        view = HandView.of(table, number)
        return lambda w: hand_screen(w, view)
    if user_id != table.host:
        return host_panel.guest_panel
    saved = await rule_sets.load(context.database, table.community)
    facts = TableView.of(table)
    return lambda w: host_panel.host_panel(w, facts, saved)


async def _whole_message(context: Context, table: Table, user_id: int, draw: Draw) -> Draw:
    """A private table has no public message, so it is shown with the hand."""
    number = table.seat_of(user_id)
    if not table.mode.private or number is None:
        return draw
    view = HandView.of(table, number)
    if table.playing_out:
        return lambda w: notice(w.say("Computers are finishing the hand…"))
    if table.end.how:
        earned = (await or_else(newly_earned(context, table), {})).get(user_id, ())
        return lambda w: private.result_screen(w, view, earned)
    return lambda w: private.table_above(w, view, draw(w))


def _plain_screen(w: Words, table: Table, user_id: int) -> Screen:
    number = table.seat_of(user_id)
    if table.end.how:
        return plain.match_result(w)
    if table.match is None:
        return plain.waiting(w)
    return notice(plain.excuse(w)) if number is None else plain.hand(w, HandView.of(table, number))


class Viewer(Updater):
    """One person at one table. Tokens live only here: after a restart, one tap brings a new one."""

    def __init__(
        self,
        context: Context,
        table_id: int,
        user_id: int,
        chat: Chat,
        on_unreachable: Callable[[], None],
    ) -> None:
        super().__init__(table_id, context)
        self._user_id = user_id
        self._chat = chat
        self._on_unreachable = on_unreachable
        self._token: Token | None = None  # The newest, for sending.
        self._message: PrivateMessage | None = None
        self._shown: Hashable | None = None  # None when it is not known.
        self._answer: tuple[Hashable, Draw | None] = (None, None)  # The last, by its contents.
        self._page: Draw | None = None
        self._answering = 0
        self._writes = 0
        self._waited = (0, 0.0)  # For which deal's table, and until when.

    @property
    def reachable(self) -> bool:
        return self._answering > 0 or bool(self._token and self._token.seconds_left)

    def changed(self, table: Table | None) -> None:
        """Refresh if this person's screen has changed, or is above the table's message."""
        if self._answering:
            return
        wanted = contents(table, self._user_id)
        over = table is None or wanted is None or table.decided
        if wanted != self._shown or (over and self._message) or self._is_above(table):
            self.refresh()
        else:
            self._expire_panel(table, wanted)

    def let_go(self, message_id: int | None) -> None:
        """Leave a message to the answer that is about to replace it, or it would be deleted."""
        if self._message and self._message.id == message_id:
            self._message = None

    @contextmanager
    def answering(self, reply: Reply) -> Iterator[None]:
        """Make no edits while a tap is handled, since its answer will show the newest state."""
        self._answering += 1
        try:
            yield
        finally:
            self._answering -= 1
            if reply.can_follow_up:
                self._token = reply.token
            self.changed(self._context.tables.peek(self.table_id))

    async def answer(
        self, reply: Reply, table: Table, draw: Draw | None = None, *, lasting: bool = False
    ) -> None:
        """Answer with this person's screen, or with `draw`, which stays until that changes.

        A `lasting` one is a page of the host's panel. It is drawn again for as long as they host.
        """
        self._page = draw if lasting else None
        reply.w = words_for(table, self._user_id, reply.w)
        wanted = contents(table, self._user_id)
        self._answer = wanted, draw
        draw = await self._screen(table, wanted)
        self._writes += 1
        write, alone = self._writes, self._answering == 1
        message = await reply.update(draw)
        # Discord may apply overlapping writes in either order, and may have applied a failed one.
        certain = message and alone and write == self._writes
        self._shown = wanted if certain else None
        if message:
            self._replace_message(message)
        if self._has_the_turn(table):
            timekeeper = self._context.timekeeper
            (timekeeper.turn_shown if message else timekeeper.answer_lost)(table)

    async def update(self) -> None:
        table = self._context.tables.peek(self.table_id)
        wanted = contents(table, self._user_id)
        if self._answering:
            return
        if table is None or wanted is None:
            self._shown = None
            self._replace_message(None)
        elif (wanted != self._shown or self._is_above(table)) and not self._waits_for(table):
            try:
                await self._show(table, wanted)
            except Undelivered as failure:
                self._shown = None
                if failure.kind not in _UNREACHABLE:
                    raise
        self._expire_panel(table, wanted)
        if table and table.decided and self._message and self._shown == wanted:
            self._message = None  # It shows a private table's result, which stays.
            await self._context.tables.remove(table.id)

    def _expire_panel(self, table: Table | None, wanted: Hashable) -> None:
        """A lobby's panel goes while it still can, or it would outlast a lobby that lapses."""
        if table and table.match is None and wanted == self._shown and self._message:
            if (left := self._message.token.seconds_left - _LAST_CALL) > 1:
                self.refresh_in(left)
            else:
                self._replace_message(None)

    async def _screen(self, table: Table, wanted: Hashable) -> Draw:
        fallback = partial(_plain_screen, table=table, user_id=self._user_id)
        return Drawing(await or_else(self._full_screen(table, wanted), fallback), fallback)

    async def _full_screen(self, table: Table, wanted: Hashable) -> Draw:
        """An explanation or a step of a move is sent again until the hand itself changes."""
        answered_for, draw = self._answer
        if table.decided and table.mode.private:
            w = self._context.words(table.language)
            if result := await self._context.add_on(table).result(table, w):
                return result
        if self._page and table.match is None and table.host == self._user_id:
            return self._page
        if draw is None or answered_for != wanted:
            draw = await own_screen(self._context, table, self._user_id)
        return await _whole_message(self._context, table, self._user_id, draw)

    async def _show(self, table: Table, wanted: Hashable) -> None:
        draw = await self._screen(table, wanted)
        token, message = self._token, self._message
        if token is None or not token.seconds_left:
            self._token, self._message, self._shown = None, None, wanted
            self._on_unreachable()
            return
        w = words_for(table, self._user_id, self._context.words(token.locale))
        if not (message and message.token.seconds_left) or self._is_above(table):
            message = None
        elif self._has_the_turn(table) and token.follow_ups and self._chat.buries_hand(message.id):
            message = None  # It says what is in play, so the table itself can stay where it is.
        self._writes += 1
        write = self._writes
        try:
            if message:
                await deliver(w, draw, message.edit)
            else:
                self._replace_message(await deliver(w, draw, token.send))
        except Undelivered as failure:
            self._forget(failure.kind, token, message)
            raise
        if self._has_the_turn(table):
            self._context.timekeeper.turn_shown(table)
        self._shown = wanted if write == self._writes else None
        if self._shown is None:
            self.refresh()

    def _forget(self, kind: ErrorKind, token: Token, edited: PrivateMessage | None) -> None:
        """Forget the message or token that cannot be used, and try again with what is left."""
        if kind not in _UNREACHABLE:
            return
        if edited and self._message is edited:
            self._message = None
        dead = edited.token if edited else token
        if self._token is dead and (kind is not ErrorKind.MESSAGE_GONE or not edited):
            self._token = None
        self.refresh()

    def _has_the_turn(self, table: Table) -> bool:
        return table.to_move is not None and table.to_move == table.seat_of(self._user_id)

    def _waits_for(self, table: Table) -> bool:
        """Whether to wait a moment for a new table. A slow one must not hold up a hand."""
        if table.mode.private or (
            table.posting.message_id and table.posting.deal == table.deal_number
        ):
            return False
        now = asyncio.get_running_loop().time()
        if self._waited[0] != table.deal_number:
            self._waited = table.deal_number, now + _WAIT_FOR_TABLE
        if (left := self._waited[1] - now) < 0.01:
            return False
        self.refresh_in(left)
        return True

    def _is_above(self, table: Table | None) -> bool:
        """Whether the private message is above the table's. Later messages have greater ids."""
        if self._token and not self._token.follow_ups:
            return False  # It cannot be moved, so it is edited where it is.
        return bool(table and self._message and self._message.id < (table.posting.message_id or 0))

    def _replace_message(self, message: PrivateMessage | None) -> None:
        old, self._message = self._message, message
        if old and old.token.seconds_left and (message is None or message.id != old.id):
            self._context.background.start(old.discard())  # If it stays, it only redraws the hand.
