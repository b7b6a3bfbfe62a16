"""Taps on a tournament's messages."""

from contextlib import suppress

import discord

from bot.delivery.calls.reply import Reply
from bot.screens.help.rulebook import rules_screen
from bot.screens.kit.components import notice
from bot.tables.refusals import Refused
from bot.tables.steps import seating
from bot.tournaments import steps
from bot.tournaments.running.director import Director
from bot.tournaments.screens.lines import InTournament
from bot.tournaments.screens.own_place import own_place
from bot.tournaments.state import End, Tournament
from bot.tournaments.store import Store
from cogs.kit.base import Declined, GameCog, Services, on_tap
from cogs.kit.double_taps import read_only
from storage.tournaments import Key


def check_organiser(reply: Reply) -> None:
    if not reply.interaction.permissions.manage_events:
        raise Declined(
            reply.w.say(
                "Only an organiser (**Manage Events**) can do that. Anyone can use `/tournament "
                "standings`."
            )
        )


async def show_place(reply: Reply, tournament: Tournament, page: int | None = None) -> None:
    await reply.update(lambda w: own_place(w, tournament, reply.user_id, page))


async def vacate_seat(services: Services, reply: Reply, tournament: Tournament, who: int) -> None:
    """Have a stand-in take over at once. Whoever kicks themselves has left, as at any table."""
    if game := tournament.game_of(tournament.number_of(who)):
        with suppress(Refused):  # It has not opened, or has just closed.
            await services.tables.change(
                game.table_id, seating.kick, reply.user_id, who, moderator=True
            )


async def cancel(store: Store, reply: Reply, key: Key) -> None:
    await store.change(key, steps.stop, End.CANCELLED)
    await reply.update(lambda w: notice(w.say("This tournament was cancelled.")))


class TournamentButtons(GameCog):
    def __init__(self, services: Services, director: Director) -> None:
        super().__init__(services)
        self._store = director.store
        self._director = director

    @GameCog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._director.saw_deletion(event.message_id)

    @GameCog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message_id in event.message_ids:
            self._director.saw_deletion(message_id)

    @on_tap(InTournament.SIGN_UP)
    async def sign_up(self, reply: Reply, tournament_id: int) -> None:
        key, name = Key(reply.community, tournament_id), reply.interaction.user.display_name
        await show_place(reply, await self._store.change(key, steps.sign_up, reply.user_id, name))

    @on_tap(InTournament.WITHDRAW)
    async def withdraw(self, reply: Reply, tournament_id: int) -> None:
        key = Key(reply.community, tournament_id)
        tournament = await self._store.change(key, steps.withdraw, reply.user_id)
        await vacate_seat(self.services, reply, tournament, reply.user_id)
        await show_place(reply, tournament)

    @on_tap(InTournament.STANDINGS)
    @read_only
    async def standings(self, reply: Reply, tournament_id: int, page: int | None = None) -> None:
        await show_place(reply, await self._store.get(Key(reply.community, tournament_id)), page)

    @on_tap(InTournament.RULES)
    @read_only
    async def rules(self, reply: Reply, tournament_id: int) -> None:
        setup = (await self._store.get(Key(reply.community, tournament_id))).setup
        await reply.private(lambda w: rules_screen(w, setup.rules, None, setup.rule_set))

    @on_tap(InTournament.START)
    async def start(self, reply: Reply, tournament_id: int) -> None:
        check_organiser(reply)
        await self._store.start(Key(reply.community, tournament_id))

    @on_tap(InTournament.RESUME)
    async def resume(self, reply: Reply, tournament_id: int) -> None:
        check_organiser(reply)
        await self._store.change(Key(reply.community, tournament_id), steps.pause, False)

    @on_tap(InTournament.CANCEL)
    async def cancel(self, reply: Reply, tournament_id: int) -> None:
        check_organiser(reply)
        await cancel(self._store, reply, Key(reply.community, tournament_id))
