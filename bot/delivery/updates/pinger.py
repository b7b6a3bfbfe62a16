"""Keeps a table's one ping: for those invited to its lobby, or for the player on turn."""

from collections.abc import Mapping
from functools import partial

from bot.delivery.context import Context
from bot.delivery.surfaces.surface import Surface
from bot.delivery.updates.viewer import Viewer
from bot.screens.play import table as table_screens
from bot.screens.setup import invitations
from bot.tables.state.messages import Ping
from bot.tables.state.table import Table
from bot.tables.steps import postings
from bot.tables.steps.forced import automatic_move
from bot.tables.views import TableView
from storage import challenges

_INVITATION = -1  # The turn of the ping that invites people to a lobby.


class Pinger:
    """A player is pinged when they are slow, or when no viewer can show them their hand."""

    def __init__(self, context: Context, viewers: Mapping[int, Viewer]) -> None:
        self._context, self._tables, self._viewers = context, context.tables, viewers
        self._pinged_turn: int | None = None
        self._restored_turn: int | None = None

    def restored(self, table: Table) -> None:
        """The player whose turn a restart interrupted needs no ping: their buttons still work."""
        if table.to_move is not None:
            self._restored_turn = table.clock.turn

    async def update(self, surface: Surface, table: Table) -> None:
        await (self._update_turn if table.match else self._update_invitation)(surface, table)

    async def _update_invitation(self, surface: Surface, table: Table) -> None:
        """Mention the invited once. Somebody who only watched their match cannot cause that."""
        asked = (seat for seat in table.invited if seat.pings or seat.challenged)
        user_ids = tuple(seat.user_id for seat in asked if seat.user_id)
        if table.ping and not user_ids:
            await surface.delete(table.ping.message_id)
            await self._tables.change(table.id, postings.ping_deleted)
        elif user_ids and table.host and not table.ping:
            if not any(seat.challenged for seat in table.invited):
                await self._context.database.write(
                    challenges.note_rematch, table.community, user_ids, self._tables.clock()
                )
            view, nonce = TableView.of(table), f"{table.id:x}i{table.pings_deleted}"
            draw = partial(invitations.invitation, table=view, user_ids=user_ids)
            ping = Ping(await surface.post(draw, nonce), _INVITATION)
            await self._tables.change(table.id, postings.ping_posted, ping)

    async def _update_turn(self, surface: Surface, table: Table) -> None:
        unmoved = _awaits_a_person(table)
        if table.clock.pause:
            self._pinged_turn = None
        if table.ping and (table.clock.pause or not unmoved or table.ping.turn != table.clock.turn):
            await surface.delete(table.ping.message_id)
            await self._tables.change(table.id, postings.ping_deleted)
        elif table.to_move is not None and unmoved and not table.ping and not table.clock.pause:
            seat = table.seats[table.to_move]
            viewer = self._viewers.get(seat.user_id or 0)
            unreachable = table.clock.turn != self._restored_turn and not (
                viewer and viewer.reachable
            )
            if (
                seat.pings
                and self._pinged_turn != table.clock.turn
                and (table.clock.nudged or unreachable)
            ):
                view = TableView.of(table)
                nonce = f"{table.id:x}p{table.clock.turn:x}-{table.pings_deleted:x}"
                message_id = await surface.post(lambda w: table_screens.ping(w, view, seat), nonce)
                ping = Ping(message_id, table.clock.turn)
                await self._tables.change(table.id, postings.ping_posted, ping)
                self._pinged_turn = table.clock.turn


def _awaits_a_person(table: Table) -> bool:
    """Whether the player on turn may not know of it. A draw made for them does not tell them."""
    if table.match is None or table.to_move is None or automatic_move(table):
        return False
    seat = table.seats[table.to_move]
    return seat.present and (seat.auto_draw or not table.match.deal.mid_turn)
