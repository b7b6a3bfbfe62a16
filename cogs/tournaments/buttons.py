"""Taps on a tournament's messages."""

from contextlib import suppress
from typing import Annotated

import discord
from pydantic import Field

from bot.delivery.calls.reply import Reply
from bot.screens.kit.components import notice
from bot.tables.refusals import Refused
from bot.tables.steps import seating
from bot.tournaments import series, steps
from bot.tournaments.refusals import TournamentRefused, Why
from bot.tournaments.running.director import Director
from bot.tournaments.screens import history, lines, news, post, questions
from bot.tournaments.screens.lines import InTournament
from bot.tournaments.screens.own_place import own_place
from bot.tournaments.state import End, Tournament
from bot.tournaments.store import Store
from bot.tournaments.typed_times import in_reach
from bot.zones import zones_named
from cogs.kit.bans import check_may_play
from cogs.kit.base import GameCog, Services, on_tap
from cogs.kit.double_taps import read_only
from cogs.tournaments.choosing import check_organiser, is_here
from storage.tournaments import Key


async def show_history(store: Store, reply: Reply, page: int) -> None:
    found = await store.ended(reply.community, page * history.PAGE, history.PAGE + 1)
    ids = [*dict.fromkeys(it.series.id for it in found[: history.PAGE] if it.series)]
    tables = [await store.series_table(reply.community, it) for it in ids[: history.MOST_SERIES]]
    played = [table for table in tables if table.nights]
    await reply.update(lambda w: history.history(w, found, page, played, reply.user_id))


async def show_place(reply: Reply, tournament: Tournament, page: int | None = None) -> None:
    await reply.update(lambda w: own_place(w, tournament, reply.user_id, page))


async def show_edit(reply: Reply, tournament: Tournament) -> None:
    await reply.update(lambda w: questions.edited(w, tournament))


async def vacate_seat(services: Services, reply: Reply, tournament: Tournament, who: int) -> None:
    """Have a stand-in take over at once. Whoever kicks themselves has left, as at any table."""
    if game := tournament.game_of(tournament.number_of(who)):
        with suppress(Refused):  # It has not opened, or has just closed.
            await services.tables.change(
                game.table_id, seating.kick, reply.user_id, who, moderator=True
            )


async def cancel(store: Store, reply: Reply, key: Key, end: End = End.CANCELLED) -> None:
    ended = await store.change(key, steps.stop, end)
    await reply.update(lambda w: notice(lines.progress(w, ended), lines.what_follows(w, ended)))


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
        await check_may_play(self.services, reply)
        key, name = Key(reply.community, tournament_id), reply.interaction.user.display_name
        await show_place(reply, await self._store.change(key, steps.sign_up, reply.user_id, name))

    @on_tap(InTournament.WITHDRAW)
    async def withdraw(self, reply: Reply, tournament_id: int, sure: bool = False) -> None:
        key = Key(reply.community, tournament_id)
        if not sure and (before := await self._store.get(key)).rounds:
            steps.withdraw(before, 0, reply.user_id)  # Refuse now, rather than after asking.
            await reply.update(lambda w: questions.confirm_withdrawing(w, before, reply.user_id))
            return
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
        tournament = await self._store.get(Key(reply.community, tournament_id))
        await reply.private(lambda w: post.rules(w, tournament))

    @on_tap(InTournament.START)
    async def start(self, reply: Reply, tournament_id: int, sure: bool = False) -> None:
        key = await self._to_manage(reply, tournament_id)
        steps.check_can_start(before := await self._store.get(key))
        if not sure and (at := before.starts_at) and at > self._store.clock():
            await reply.private(lambda w: questions.confirm_starting(w, before, at))
            return
        tournament = await self._store.start(key)
        if sure:
            await show_place(reply, tournament)

    @on_tap(InTournament.SET_START)
    async def set_start(
        self, reply: Reply, tournament_id: int, at: int | None = None, zone: str = ""
    ) -> None:
        key, now = await self._to_manage(reply, tournament_id), self._store.clock()
        if at is not None:
            in_reach({at}, now)
        known = next(map(str, zones_named(zone)), None)
        await show_edit(reply, await self._store.set_start(key, at, known))

    @on_tap(InTournament.ONLY_THIS_NIGHT)
    async def move_only_this_night(self, reply: Reply, tournament_id: int) -> None:
        key = await self._to_manage(reply, tournament_id)
        await show_edit(reply, await self._store.change(key, series.move_only_this_night))

    @on_tap(InTournament.LAST_NIGHT)
    async def stop_repeating(self, reply: Reply, tournament_id: int) -> None:
        key = await self._to_manage(reply, tournament_id)
        await show_edit(reply, await self._store.change(key, series.set_repeat, None))

    @on_tap(InTournament.SKIP)
    async def skip(self, reply: Reply, tournament_id: int) -> None:
        await cancel(self._store, reply, await self._to_manage(reply, tournament_id), End.SKIPPED)

    @on_tap(InTournament.SERIES)
    @read_only
    async def series_table(self, reply: Reply, series_id: int, page: int) -> None:
        table = await self._store.series_table(reply.community, series_id)
        await reply.update(lambda w: history.series_table(w, table, series_id, page, reply.user_id))

    @on_tap(InTournament.REMOVE)
    async def remove(self, reply: Reply, tournament_id: int, user_id: int) -> None:
        key = await self._to_manage(reply, tournament_id)
        tournament = await self._store.change(key, steps.remove, user_id)
        await vacate_seat(self.services, reply, tournament, user_id)
        await reply.update(lambda w: notice(w.say("The tournament has been updated.")))
        await self.services.answer_in_public(reply, lambda w: news.removal(w, user_id))

    @on_tap(InTournament.RESUME)
    async def resume(self, reply: Reply, tournament_id: int) -> None:
        await self._store.change(await self._to_manage(reply, tournament_id), steps.resume)

    @on_tap(InTournament.HISTORY)
    @read_only
    async def history(self, reply: Reply, page: Annotated[int, Field(le=10**6)]) -> None:
        await show_history(self._store, reply, page)

    @on_tap(InTournament.CANCEL)
    async def cancel(self, reply: Reply, tournament_id: int) -> None:
        await cancel(self._store, reply, await self._to_manage(reply, tournament_id))

    async def _to_manage(self, reply: Reply, tournament_id: int) -> Key:
        """An organiser may have Manage Events in only some channels."""
        check_organiser(reply)
        key = Key(reply.community, tournament_id)
        if not is_here(reply.interaction, await self._store.get(key)):
            raise TournamentRefused(Why.NO_TOURNAMENT)
        return key
