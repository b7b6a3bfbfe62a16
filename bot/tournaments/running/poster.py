"""Keeps a tournament's one message current: the sign-up, then the standings, then the podium."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.delivery.calls.drawing import Drawing, or_else
from bot.delivery.calls.errors import Draw, ErrorKind, Undelivered
from bot.delivery.calls.throttle import Throttle
from bot.delivery.context import Context
from bot.delivery.painter import paint
from bot.delivery.surfaces.surface import Surface
from bot.delivery.updates.updater import Updater
from bot.screens.kit.components import Screen
from bot.screens.pictures.subjects import podium
from bot.tournaments import steps
from bot.tournaments.refusals import TournamentRefused, Why
from bot.tournaments.running.seater import call_off_tables, place_for_threads
from bot.tournaments.screens import post
from bot.tournaments.state import End, Tournament
from bot.tournaments.store import Store
from storage.tournaments import Key

_MOST_DELETIONS = 3  # Then it waits for the next change: a bot may be clearing the channel.
_UNEDITABLE = (ErrorKind.MESSAGE_GONE, ErrorKind.MESSAGE_TOO_OLD, ErrorKind.THREAD_ARCHIVED)


class Poster(Updater):
    def __init__(
        self,
        context: Context,
        store: Store,
        key: Key,
        throttles: Sequence[Throttle],
        on_closed: Callable[[Key], None],
    ) -> None:
        super().__init__(key.id, context)
        self._store = store
        self._key = key
        self._throttles = throttles
        self._on_closed = on_closed
        self._message_id: int | None = None
        self._shown: Screen | None = None
        self._deletions = 0

    def saw_deletion(self, message_id: int) -> None:
        if message_id == self._message_id:
            self._shown, self._deletions = None, self._deletions + 1
            if self._deletions <= _MOST_DELETIONS:
                self.refresh()

    async def update(self) -> None:
        await self._context.client.wait_until_ready()
        for throttle in self._throttles:
            await throttle.wait()
        try:
            tournament = await self._store.get(self._key)
            if tournament.done:
                self._on_closed(self._key)
            elif not tournament.end:
                await self._show_or_cancel(tournament)
            elif not tournament.closed:
                await self._wind_up(tournament)
        except TournamentRefused as refusal:
            if refusal.why is Why.NO_TOURNAMENT:  # Its server's data has been purged.
                self._on_closed(self._key)

    async def _show_or_cancel(self, tournament: Tournament) -> None:
        try:
            await self._show(tournament)
        except Undelivered as failure:
            if failure.kind is not ErrorKind.CHANNEL_GONE:
                raise
            await self._store.change(self._key, steps.stop, End.CANCELLED)

    async def _wind_up(self, tournament: Tournament) -> None:
        await call_off_tables(self._context, tournament)
        picture = await or_else(self._podium(tournament), None) if tournament.champion else None
        # If the picture is refused, the bot may only lack Attach Files.
        for attempt in dict.fromkeys((picture, None)):
            try:
                await self._show(tournament, attempt)
                break
            except Undelivered as failure:
                if failure.will_pass:
                    raise
        await self._store.change(self._key, steps.close)

    async def _podium(self, tournament: Tournament) -> bytes | None:
        placed = post.on_the_podium(self._context.words(tournament.language), tournament)
        return await paint(podium, tournament.name, tournament.setup.rules.wild, placed, None)

    async def _show(self, tournament: Tournament, picture: bytes | None = None) -> None:
        context = self._context
        channel = context.channel(tournament.community, tournament.channel_id, tournament.language)
        known = context.client.get_channel(tournament.channel_id)
        threads = known is None or place_for_threads(known) is not None
        draw = Drawing(
            partial(post.post, tournament=tournament, podium=picture, threads=threads),
            partial(post.plain_post, tournament=tournament),
        )
        self._message_id = tournament.message_id
        if self._message_id is None or tournament.stage > tournament.posted_for:
            await self._repost(channel, tournament, draw)
        elif (screen := draw(channel.w)) != self._shown:
            self._shown = None
            try:
                await channel.edit(self._message_id, draw)
                self._shown = screen
            except Undelivered as failure:
                if failure.kind not in _UNEDITABLE:
                    raise
                await self._repost(channel, tournament, draw)

    async def _repost(self, channel: Surface, tournament: Tournament, draw: Draw) -> None:
        """After a kill the nonce finds the same message again, which the next update edits."""
        self._shown = None
        nonce = f"{tournament.id:x}s{tournament.postings}{'e' if tournament.end else ''}"
        self._message_id = await channel.post(draw, nonce)
        if tournament.message_id:
            await channel.discard(tournament.message_id)
        await self._store.change(self._key, steps.posted, self._message_id, tournament.stage)
