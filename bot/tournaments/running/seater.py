"""Opens and closes a round's tables. Each gets a thread, or else takes its turn in the channel."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.delivery.calls.errors import ErrorKind, Undelivered, call, raising_only_temporary
from bot.delivery.calls.throttle import Throttle
from bot.delivery.context import Context
from bot.delivery.surfaces.channel import thread_parent
from bot.tables.live import tables
from bot.tables.refusals import Refused
from bot.tables.state.end import Ending
from bot.tables.state.seats import Presence, Seat
from bot.tables.state.table import Table
from bot.tables.steps import stops
from bot.tournaments import games, steps
from bot.tournaments.screens import calls
from bot.tournaments.state import Entrant, Finish, Game, Tournament
from bot.tournaments.store import Store, key_of
from storage import people

log = logging.getLogger(__name__)

_FOR_THREADS = discord.Permissions(create_public_threads=True, send_messages_in_threads=True)


def place_for_threads(channel: object) -> discord.TextChannel | None:
    """Return where the threads of a tournament in this channel go, if the bot may open any."""
    parent = thread_parent(channel)
    return parent if parent and parent.permissions_for(parent.guild.me) >= _FOR_THREADS else None


async def live_tables(context: Context, tournament: Tournament) -> list[Table]:
    found = [await context.tables.find(it.table_id) for it in tournament.unfinished.values()]
    return [table for table in found if table and not table.end.how]


async def close_tables(context: Context, tournament: Tournament) -> None:
    """Have computers play out the matches that are still going."""
    for table in await live_tables(context, tournament):
        with suppress(Refused):
            await context.tables.change(table.id, stops.close, Ending.STOPPED)


class Seater:
    """All tournaments share one, whose `throttle` leaves most of Discord's limit to other games."""

    def __init__(self, context: Context, store: Store, throttle: Throttle) -> None:
        self._context = context
        self._store = store
        self._throttle = throttle

    async def seat(self, tournament: Tournament) -> bool:
        """Open the tables that are not open. Return False if one has to wait for a place."""
        all_open = True
        for number, game in tournament.unfinished.items():
            if await self._awaits_table(tournament, game):
                await self._throttle.wait()
                tournament = await self._store.get(key_of(tournament))
                if tournament.end:
                    break
                if not await self._seat(tournament, number, game):
                    all_open = False
                    if not game.channel_id:
                        break  # The rest would get no thread either.
        return all_open

    async def give_up(self, tournament: Tournament) -> None:
        """End a round whose time is up. A game that never found a place is a draw."""
        await close_tables(self._context, tournament)
        for game in tournament.unfinished.values():
            if await self._awaits_table(tournament, game):
                await self._store.change(key_of(tournament), steps.settle, game.table_id)

    async def _awaits_table(self, tournament: Tournament, game: Game) -> bool:
        # In this order: a table's end is stored before the table leaves memory.
        live = game.table_id in self._context.tables
        return not live and await self._store.awaits_table(key_of(tournament), game)

    async def _seat(self, tournament: Tournament, number: int, game: Game) -> bool:
        key, context = key_of(tournament), self._context
        entered = [tournament.entrants[player].entered for player in game.players]
        if sum(entered) < 2:
            walkover = [Finish(1 if still_in else 2, came=still_in) for still_in in entered]
            await self._store.change(key, steps.settle, game.table_id, walkover)
            return True
        place = game.channel_id or await self._thread(tournament, number) or tournament.channel_id
        if context.tables.id_in(place) is not None:
            return False
        if not game.channel_id:
            tournament = await self._store.change(key, steps.place_game, game, place)
        channel = context.channel(tournament.community, place, tournament.language)
        # A mention also adds its person to the thread.
        calling = partial(calls.to_table, tournament=tournament, number=number)
        with raising_only_temporary():
            await channel.post(calling, f"{game.table_id:x}t")
        tournament = await self._store.get(key)  # Somebody may have deleted their data meanwhile.
        seats = [await self._seat_of(tournament.entrants[player]) for player in game.players]
        if tournament.end or not any(seat.user_id for seat in seats):
            return True
        secret, now = tables.new_secret(), context.tables.clock()
        try:
            await context.tables.open(
                games.dealt_table(tournament, game, place, seats, secret, now)
            )
        except Refused:
            return False
        return True

    async def _seat_of(self, entrant: Entrant) -> Seat:
        if entrant.user_id is None or not entrant.entered:
            return Seat("", presence=Presence.LEFT)  # They left between the draw and the deal.
        chosen = await self._context.database.read(people.preferences, entrant.user_id)
        return Seat(entrant.name, entrant.user_id, pings=chosen.pings, words_only=chosen.words_only)

    async def _thread(self, tournament: Tournament, number: int) -> int | None:
        """Return a new thread's id, or None if Discord will not give one."""
        parent = place_for_threads(self._context.client.get_channel(tournament.channel_id))
        if parent is None:
            return None
        w = self._context.words(tournament.language)
        names = [calls.thread_name(it, tournament, number) for it in (w, replace(w, nameless=True))]
        for thread in parent.threads:  # One may have been made just before a kill.
            ours = thread.owner_id == parent.guild.me.id and thread.name == names[0]
            if ours and discord.utils.snowflake_time(thread.id).timestamp() > tournament.since - 5:
                return thread.id
        for name in names:
            try:
                async with self._context.throttle.calling("THREAD", parent.id):
                    kind = discord.ChannelType.public_thread
                    made = parent.create_thread(name=name, type=kind, auto_archive_duration=60)
                    return (await call(made)).id
            except Undelivered as failure:
                if failure.kind is ErrorKind.TEMPORARY:
                    raise
                log.warning("Tournament %s got no thread: %s", tournament.id, failure)
                if failure.kind is not ErrorKind.AUTOMOD:
                    break
        return None
