"""Opens and closes a round's tables. Each gets a new thread, or else waits for a free place."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.community import Community
from bot.delivery.calls.errors import Undelivered, call, call_patiently
from bot.delivery.calls.threads import open_thread
from bot.delivery.calls.throttle import Throttle
from bot.delivery.context import Context
from bot.delivery.surfaces.channel import thread_parent
from bot.screens.kit.languages import ENGLISH
from bot.tables.live import tables
from bot.tables.refusals import Refused
from bot.tables.state.end import Ending
from bot.tables.state.seats import Presence, Seat
from bot.tables.state.table import Table
from bot.tables.steps import stops
from bot.tournaments import matches, steps
from bot.tournaments.screens import calls
from bot.tournaments.state import Entrant, Game, Tournament
from bot.tournaments.store import Store, key_of
from storage import people
from storage.tournaments import Key

log = logging.getLogger(__name__)

_CALL_FIRST = 2  # Seconds that a table waits, so as to come below the call to its players.
_NOTICE_WITHIN = 60  # Seconds.
_FOR_THREADS = discord.Permissions(create_public_threads=True, send_messages_in_threads=True)


def place_for_threads(channel: object) -> discord.TextChannel | None:
    """Return where the threads of a tournament in this channel go, if the bot may open any."""
    parent = thread_parent(channel)
    return parent if parent and parent.permissions_for(parent.guild.me) >= _FOR_THREADS else None


async def live_tables(context: Context, tournament: Tournament) -> list[Table]:
    found = [await context.tables.find(it.table_id) for it in tournament.unfinished.values()]
    return [table for table in found if table and not table.end.how]


async def close_tables(context: Context, closing: Iterable[Table], ending: Ending) -> None:
    for table in closing:
        with suppress(Refused):
            await context.tables.change(table.id, stops.close, ending)


async def call_off_tables(context: Context, tournament: Tournament) -> None:
    """End the matches of a tournament that is over, with no result."""
    await close_tables(context, await live_tables(context, tournament), Ending.NO_RESULT)


class Seater:
    """All tournaments share one, whose `throttle` leaves most of Discord's limit to other games."""

    def __init__(self, context: Context, store: Store, throttle: Throttle) -> None:
        self._context = context
        self._store = store
        self._throttle = throttle

    async def seat(self, key: Key) -> bool:
        """Open the tables that are not open. Return False if one has to wait for a place."""
        context, openings = self._context, []
        # In this order: a table's end is stored before the table leaves memory.
        drawn = (await self._store.get(key)).unfinished.items()
        closed = {number: game for number, game in drawn if game.table_id not in context.tables}
        tournament, ended = await self._store.with_endings(key)
        threads_left = all_placed = True
        try:
            for number, game in closed.items():
                if tournament.end or game.table_id in ended or number not in tournament.unfinished:
                    continue
                if steps.walk_over(tournament, 0, game) is not tournament:
                    tournament = await self._store.change(key, steps.walk_over, game)
                    continue
                place = game.channel_id
                if place and context.tables.id_in(place):  # Another table has taken it.
                    place = None
                if not place and threads_left:
                    place = await self._new_thread(tournament, number)
                    threads_left = place is not None
                if not (place := place or self._free_place(tournament, game)):
                    all_placed = False
                    continue
                if place != game.channel_id:
                    tournament = await self._store.change(key, steps.place_game, game, place)
                if number in tournament.unfinished and not tournament.end:
                    openings.append(context.background.start(self._open(tournament, number, place)))
        finally:
            opened = await asyncio.gather(*openings)
        return all_placed and all(opened)

    async def _open(self, tournament: Tournament, number: int, place: int) -> bool:
        context, key, game = self._context, key_of(tournament), tournament.unfinished[number]
        calling = context.background.start(self._call(tournament, number, place))
        await asyncio.wait([calling], timeout=_CALL_FIRST)
        tournament = await self._store.get(key)  # Somebody may have deleted their data meanwhile.
        seats = [await self._seat_of(tournament.entrants[player]) for player in game.players]
        if tournament.end or not any(seat.user_id for seat in seats):
            return True
        secret, now = tables.new_secret(), context.tables.clock()
        try:
            await context.tables.open(
                matches.dealt_table(tournament, game, place, seats, secret, now)
            )
        except Refused:
            return False
        if tournament.held_up:  # The place that it had been given is free again.
            await self._store.change(key, steps.place_game, game, place)
        return True

    async def _call(self, tournament: Tournament, number: int, place: int) -> None:
        """Ping a table's players. A mention also adds its person to the thread."""
        channel = self._context.channel(tournament.community, place, tournament.language)
        draw = partial(calls.to_table, tournament=tournament, number=number)
        nonce = f"{tournament.unfinished[number].table_id:x}t"
        with suppress(Undelivered):  # The table pings each of them on their turn.
            await call_patiently(lambda: channel.post(draw, nonce))

    async def _seat_of(self, entrant: Entrant) -> Seat:
        if entrant.user_id is None or not entrant.entered:
            return Seat("", presence=Presence.LEFT)  # They left between the draw and the deal.
        chosen = await self._context.database.read(people.preferences, entrant.user_id)
        return Seat(entrant.name, entrant.user_id).preferring(chosen)

    def _free_place(self, tournament: Tournament, game: Game) -> int | None:
        """Return a thread whose match is over, or else the tournament's channel, if it is free."""
        context, home = self._context, tournament.channel_id
        used = (it.channel_id or 0 for round_ in tournament.rounds for it in round_.games)
        threads = (context.client.get_channel(it) for it in dict.fromkeys(used) if it != home)
        usable = [it.id for it in threads if isinstance(it, discord.Thread) and _may_post(it)]
        taken = {it.channel_id for it in tournament.unfinished.values() if it != game}
        free = (it for it in (*usable, home) if it not in taken and not context.tables.id_in(it))
        return next(free, None)

    async def _new_thread(self, tournament: Tournament, number: int) -> int | None:
        """Return a new thread's id, or None if Discord will not give one now."""
        context = self._context
        await self._throttle.wait()
        parent = place_for_threads(context.client.get_channel(tournament.channel_id))
        if parent is None:
            return None
        names = self._thread_names(tournament, number)
        for thread in parent.threads:  # One may have been made just before a kill.
            ours = thread.owner_id == parent.guild.me.id and thread.name == names[0]
            recent = discord.utils.snowflake_time(thread.id).timestamp() > tournament.since - 5
            if ours and recent and not context.tables.id_in(thread.id):
                return thread.id
        tidying = context.background.start(self._await_notice(parent, names))
        await asyncio.sleep(0)  # It must be listening first: the notice may beat Discord's answer.
        try:
            return (await open_thread(context.throttle, parent, *names)).id
        except Undelivered as failure:
            tidying.cancel()
            log.info("Tournament %s got no thread: %s", tournament.id, failure)
            return None

    def _thread_names(self, tournament: Tournament, number: int) -> list[str]:
        w = self._context.words(tournament.language)
        return [calls.thread_name(it, tournament, number) for it in (w, replace(w, nameless=True))]

    async def _await_notice(self, parent: discord.TextChannel, names: list[str]) -> None:
        """Discord announces each new thread in its channel, where the standings link to it."""
        check, client = partial(_is_notice, parent, names), self._context.client
        with suppress(TimeoutError):
            notice = await client.wait_for("message", check=check, timeout=_NOTICE_WITHIN)
            await self._delete(parent, notice)

    async def delete_old_notices(self, tournament: Tournament) -> None:
        """Look among the channel's latest messages for those that a kill has left."""
        parent = place_for_threads(self._context.client.get_channel(tournament.channel_id))
        if not (parent and parent.permissions_for(parent.guild.me).read_message_history):
            return
        names = [it for n in tournament.unfinished for it in self._thread_names(tournament, n)]

        async def search() -> list[discord.Message]:
            return [it async for it in parent.history() if _is_notice(parent, names, it)]

        await self._throttle.wait()
        with suppress(Undelivered):
            for notice in await call(search()):
                await self._delete(parent, notice)

    async def _delete(self, parent: discord.TextChannel, notice: discord.Message) -> None:
        channel = self._context.channel(Community(parent.guild.id), parent.id, ENGLISH)
        with suppress(Undelivered):
            await call_patiently(lambda: channel.delete(notice.id))


def _is_notice(parent: discord.TextChannel, names: list[str], message: discord.Message) -> bool:
    ours = message.channel.id == parent.id and message.author.id == parent.guild.me.id
    return ours and message.type is discord.MessageType.thread_created and message.content in names


def _may_post(thread: discord.Thread) -> bool:
    parent = thread.parent
    allowed = (
        parent is not None and parent.permissions_for(parent.guild.me).send_messages_in_threads
    )
    return allowed and not thread.locked
