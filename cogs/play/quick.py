"""Dealing a quick game, bringing it back and ending it."""

import asyncio
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.delivery.calls.reply import Reply
from bot.screens.help.rulebook import rules_screen
from bot.screens.kit.actions import InQuick, Opens
from bot.screens.play.private import unfinished
from bot.tables.live import tables
from bot.tables.opening import quick
from bot.tables.opening.lobbies import LobbyRequest
from bot.tables.refusals import Refused, Why
from bot.tables.state.snapshots import read_setup
from bot.tables.state.table import Table
from bot.tables.steps import endings, seating
from bot.tables.views import HandView
from cogs.kit.base import GameCog, Services, on_tap
from cogs.kit.double_taps import read_only
from cogs.play import actions
from cogs.setup.opening import lobby_asked_for
from storage.scores import history

# By person, so that two requests at once deal one game.
_DEALING: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def play_quick(
    services: Services, reply: Reply, request: LobbyRequest, *, after: int | None = None
) -> None:
    """Deal a hand, as in the game `after` if one is given."""
    await open_quick(services, reply, await _new_game(services, reply, request, after), after)


async def open_quick(
    services: Services, reply: Reply, new: Table, after: int | None = None
) -> None:
    """Open a new game, or bring back an unfinished one.

    A person has one game at a time, or they could walk away from every hand that goes badly.
    """
    async with _DEALING.setdefault(reply.user_id, asyncio.Lock()):
        games = await quick.games_of(
            services.database, services.tables, reply.community, reply.user_id
        )
        others = (
            game for game in games if not (game.mode.roams or (game.end.how and game.id == after))
        )
        old = next(others, None)
        table = old or await services.tables.open(new)
    reply.table_id, reply.skips_deferral = table.id, True
    await (bring_back if old else actions.show_own)(services, reply, table)


async def bring_back(services: Services, reply: Reply, table: Table) -> None:
    """Show an unfinished game, with what ending it would cost."""
    view = HandView.of(table, seating.seat_of(table, reply.user_id))
    viewer = services.delivery.viewer(table, reply.user_id)
    with viewer.answering(reply):
        await viewer.answer(reply, table, lambda w: unfinished(w, view))


async def _new_game(
    services: Services, reply: Reply, request: LobbyRequest, after: int | None
) -> Table:
    table = await lobby_asked_for(services, reply, request)
    if after and (match := await services.database.read(history.match, reply.community, after)):
        table = replace(table, setup=read_setup(match.setup))
    return quick.deal(table, tables.new_secret())


class Quick(GameCog):
    @on_tap(Opens.SOLO)
    async def from_help(self, reply: Reply, rules: str = "") -> None:
        """Given no name, `/help` taught the rules of the channel's table, or else the default."""
        here = None if rules else await self.tables.in_channel(reply.channel_id)
        request = LobbyRequest(rules, setup=here.setup if here else None)
        await play_quick(self.services, reply, request)

    @on_tap(InQuick.AGAIN)
    async def again(self, reply: Reply, match_id: int) -> None:
        await play_quick(self.services, reply, LobbyRequest(), after=match_id)

    @on_tap(InQuick.RULES)
    @read_only
    async def rules(self, reply: Reply, table_id: int) -> None:
        table = await self._mine(reply, table_id)
        setup, seats = table.setup, len(table.seats)
        await reply.private(lambda w: rules_screen(w, setup.rules, seats, setup.rule_set))

    @on_tap(InQuick.END)
    async def end(self, reply: Reply, table_id: int) -> None:
        await self._mine(reply, table_id)
        table = await self.tables.act(table_id, endings.end, reply.user_id, moderator=False)
        await actions.show_own(self.services, reply, table)

    async def _mine(self, reply: Reply, table_id: int) -> Table:
        reply.table_id = table_id
        table = await self.tables.get(table_id)
        if not table.is_private_in(reply.community):
            raise Refused(Why.TABLE_CLOSED)
        seating.seat_of(table, reply.user_id)
        return table
