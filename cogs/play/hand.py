"""Taps on a hand."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from pydantic import BeforeValidator

from bot.computer.levels import Level
from bot.computer.reasons import reason_for
from bot.delivery.calls.reply import Reply
from bot.delivery.updates.viewer import Viewer
from bot.engine.cards import Card, Cards, Suit
from bot.engine.legality import Fault, IllegalMove
from bot.engine.moves import Choice, Draw, Move, Name, Pass, Play, read_choice
from bot.screens.kit.actions import InHand
from bot.screens.kit.components import Screen
from bot.screens.kit.refusals import explain, explain_catch, explain_fault, explain_in_run
from bot.screens.kit.words import Words
from bot.screens.play import hand, hand_text
from bot.screens.play.chosen import read_cards
from bot.screens.play.confirmations import confirm_hint
from bot.tables.refusals import Refused, Why
from bot.tables.state.table import Table
from bot.tables.steps import catches, seating, turns
from bot.tables.steps.turns import Stamp
from bot.tables.views import HandView
from cogs.kit.access import check_access
from cogs.kit.base import Declined, GameCog, on_tap
from cogs.kit.double_taps import read_only
from cogs.kit.rate_limits import Resource
from storage.scores import history

Chosen = Annotated[Cards, BeforeValidator(read_cards)]
Named = Annotated[Choice, BeforeValidator(read_choice)]

_TOLD_IN_HAND = (Why.STALE, Why.NOT_YOUR_TURN, Why.CALL_ON_TURN, Why.PAUSED, Why.DEAL_OVER)


@dataclass(slots=True)
class _Tap:
    """A tap by the seat's own player."""

    reply: Reply
    viewer: Viewer
    table: Table
    stamp: Stamp

    @property
    def view(self) -> HandView:
        return HandView.of(self.table, self.stamp.seat)

    async def show(self, draw: Callable[[Words, HandView], Screen]) -> None:
        view = self.view
        await self.viewer.answer(self.reply, self.table, lambda w: draw(w, view))

    async def redraw(self, page: int = 0) -> None:
        await self.show(partial(hand.hand_screen, page=page))

    async def step(self, chosen: Cards, fault: Fault | None = None) -> None:
        await self.show(
            lambda w, view: hand.step_screen(w, view, chosen, fault and explain_in_run(w, fault))
        )

    def needs_more(self, chosen: Cards) -> bool:
        return turns.needs_another_tap(self.table, self.reply.user_id, self.stamp, chosen)


class Hand(GameCog):
    @on_tap(InHand.CARD)
    async def card(
        self, reply: Reply, table_id: int, seat: int, deal: int, moves: int, chosen: Chosen, n: int
    ) -> None:
        async with self._tap(reply, table_id, Stamp(seat, deal, moves), place=n) as tap:
            try:
                needs_more = tap.needs_more(chosen)
            except IllegalMove as illegal:
                if len(chosen) < 2 or not tap.needs_more(chosen[:-1]):
                    raise
                await tap.step(chosen[:-1], illegal.fault)  # A grey card does not undo the run.
                return
            if needs_more:
                await tap.step(chosen)
            else:
                await self._move(tap, Play(chosen))

    @on_tap(InHand.PLAY)
    async def burst(
        self, reply: Reply, table_id: int, seat: int, deal: int, moves: int, chosen: Chosen
    ) -> None:
        async with self._tap(reply, table_id, Stamp(seat, deal, moves)) as tap:
            await self._move(tap, Play(chosen))

    @on_tap(InHand.CHOOSE)
    async def choose(
        self, reply: Reply, table_id: int, seat: int, deal: int, moves: int, card: Card, what: Named
    ) -> None:
        async with self._tap(reply, table_id, Stamp(seat, deal, moves)) as tap:
            await self._move(tap, Play((card,), what))

    @on_tap(InHand.CATCH)
    async def catch(
        self, reply: Reply, table_id: int, seat: int, deal: int, moves: int, other: int, play: int
    ) -> None:
        async with self._tap(reply, table_id, Stamp(seat, deal, moves)) as tap:
            chance, note = catches.Chance(deal, other, play), None
            try:
                await self.tables.act(table_id, catches.challenge, reply.user_id, chance)
            except IllegalMove as illegal:
                note = explain_catch(reply.w, illegal.fault)
            tap.table = self.tables.peek(table_id) or tap.table
            await tap.show(partial(hand.hand_screen, note=note))

    @on_tap(InHand.NAME)
    async def name_suit(
        self, reply: Reply, table_id: int, seat: int, deal: int, moves: int, suit: Suit
    ) -> None:
        async with self._tap(reply, table_id, Stamp(seat, deal, moves)) as tap:
            await self._move(tap, Name(suit))

    @on_tap(InHand.DRAW)
    async def draw(self, reply: Reply, table_id: int, seat: int, deal: int, moves: int) -> None:
        async with self._tap(reply, table_id, Stamp(seat, deal, moves)) as tap:
            await self._move(tap, Draw())

    @on_tap(InHand.PASS)
    async def pass_turn(
        self, reply: Reply, table_id: int, seat: int, deal: int, moves: int
    ) -> None:
        async with self._tap(reply, table_id, Stamp(seat, deal, moves)) as tap:
            await self._move(tap, Pass())

    @on_tap(InHand.CALL)
    async def call(
        self, reply: Reply, table_id: int, seat: int, deal: int, moves: int, chosen: Chosen
    ) -> None:
        async with self._tap(reply, table_id, Stamp(seat, deal, moves)) as tap:
            tap.table = await self.tables.act(table_id, turns.arm, reply.user_id, tap.stamp)
            await (tap.step(chosen) if chosen and tap.needs_more(chosen) else tap.redraw())

    @on_tap(InHand.READY)
    async def ready(self, reply: Reply, table_id: int, seat: int, deal: int, moves: int) -> None:
        async with self._tap(reply, table_id, Stamp(seat, deal, moves)) as tap:
            tap.table = await self.tables.act(table_id, turns.get_ready, reply.user_id, deal)
            await tap.redraw()

    @on_tap(InHand.PAGE)
    @read_only
    async def page(
        self, reply: Reply, table_id: int, seat: int, deal: int, moves: int, page: int
    ) -> None:
        async with self._tap(reply, table_id, Stamp(seat, deal, moves)) as tap:
            await tap.redraw(page)

    @on_tap(InHand.HINT)
    async def ask_for_hint(
        self, reply: Reply, table_id: int, seat: int, deal: int, moves: int
    ) -> None:
        async with self._tap(reply, table_id, Stamp(seat, deal, moves)) as tap:
            if turns.hint_has_a_price(tap.table, reply.user_id, tap.stamp):
                await tap.show(confirm_hint)
            else:
                await self._hint(tap)

    @on_tap(InHand.TAKE_HINT)
    async def hint(self, reply: Reply, table_id: int, seat: int, deal: int, moves: int) -> None:
        async with self._tap(reply, table_id, Stamp(seat, deal, moves)) as tap:
            await self._hint(tap)

    async def _hint(self, tap: _Tap) -> None:
        user_id = tap.reply.user_id
        async with self.costly(user_id, Resource.SEARCHERS):
            tap.table = await self.tables.act(tap.table.id, turns.take_hint, user_id, tap.stamp)
            move = await self.services.computers.move(Level.HARD, tap.view.own)
            reason = reason_for(tap.view.own, move)
        await tap.show(
            lambda w, view: hand.hand_screen(w, view, hand_text.hint(w, view, move, reason))
        )

    async def _move(self, tap: _Tap, move: Move) -> None:
        user_id = tap.reply.user_id
        tap.table = await self.tables.act(
            tap.table.id, turns.person_moves, user_id, tap.stamp, move
        )
        self.services.rate_limits.moved(user_id)
        await tap.redraw()

    @asynccontextmanager
    async def _tap(
        self, reply: Reply, table_id: int, stamp: Stamp, place: int = 0
    ) -> AsyncIterator[_Tap]:
        """Check whose hand it is, and answer a move that cannot be made on the hand itself."""
        table = await self._table(reply, table_id)
        if seating.seat_of(table, reply.user_id) != stamp.seat or table.match is None:
            raise Refused(Why.NOT_YOUR_HAND)
        await check_access(reply, self.tables, table)
        viewer = self.delivery.viewer(table, reply.user_id)
        with viewer.answering(reply):
            if not table.seats[stamp.seat].present:
                table = await self.tables.act(table_id, seating.come_back, reply.user_id)
            tap = _Tap(reply, viewer, table, stamp)
            try:
                yield tap
            except IllegalMove as illegal:
                await self._refuse(tap, illegal.fault, place)
            except Refused as refusal:
                if refusal.why not in _TOLD_IN_HAND:
                    raise
                await self._refuse(tap, refusal.why, place)

    async def _table(self, reply: Reply, table_id: int) -> Table:
        """A private table's hand works in any channel, and after the end shows the result."""
        reply.table_id = table_id
        table = await self.tables.find(table_id)
        if table and table.is_private_in(reply.community):
            return table
        if table is None or table.end.how:
            recorded = await self.database.read(history.match, reply.community, table_id)
            if recorded:
                raise Declined(reply.w.say("That match is over. `/history` has its result."))
        return await self.services.table(reply, table_id)

    async def _refuse(self, tap: _Tap, cause: Fault | Why, place: int) -> None:
        """Redraw the page that holds the card at `place`, with the reason."""
        tap.table = self.tables.peek(tap.table.id) or tap.table

        def draw(w: Words, view: HandView) -> Screen:
            why = explain(w, cause) if isinstance(cause, Why) else explain_fault(w, cause, view.own)
            return hand.hand_screen(w, view, why, hand.page_of(w, view, place))

        await tap.show(draw)
