"""Tells a tournament's news, apart from its rounds and its message, so that it delays neither."""

from contextlib import suppress
from functools import partial

import discord

from bot.delivery.calls.errors import Draw, Undelivered
from bot.delivery.calls.throttle import Throttle
from bot.delivery.context import Context
from bot.delivery.offers import Audience, Topic
from bot.delivery.surfaces.surface import Surface
from bot.delivery.updates.updater import Updater
from bot.screens.settings.roles import RoleFault
from bot.tournaments import steps
from bot.tournaments.refusals import TournamentRefused
from bot.tournaments.running import champion_role
from bot.tournaments.screens import news
from bot.tournaments.state import News, Tournament
from bot.tournaments.store import Store
from storage.tournaments import Key

_ROLE_TRIES = 3  # While Discord is failing. Then the organiser is told.


class Notifier(Updater):
    def __init__(self, context: Context, store: Store, key: Key, throttle: Throttle) -> None:
        super().__init__(key.id, context)
        self._store = store
        self._key = key
        self._throttle = throttle
        # Messages' ids by nonce, since Discord forgets a nonce before a long limit ends.
        self._sent: dict[str, int | None] = {}
        self._listed: Audience | None = None  # Kept for another try: each counts as pinged.

    async def update(self) -> None:
        await self._context.client.wait_until_ready()
        with suppress(TournamentRefused):  # Its server's data has been purged.
            tournament = await self._store.get(self._key)
            if tournament.done and tournament.repeat:
                await self._store.wake(tournament.community)
            if not tournament.news:
                return
            unposted = not (tournament.message_id or tournament.end)
            if unposted and tournament.news[0] in news.INVITATIONS:
                return  # They go below the sign-up, whose posting causes another update.
            message_ids = await self._post(tournament, await self._messages(tournament))
            if tournament.news[0] is News.ENDED:
                for outdated in tournament.news_ids:
                    await self._throttle.wait()
                    await self._channel(tournament).discard(outdated)
            await self._store.change(self._key, steps.told, tournament.told, message_ids)

    async def _messages(self, tournament: Tournament) -> list[Draw]:
        match first := tournament.news[0]:
            case News.ROLE:
                return await self._crown(tournament)
            case _ if not news.still_true(tournament, first):
                return []
            case News.OPEN:
                return await self._invite_the_list(tournament)
            case News.OPEN_AGAIN:
                played = await self._store.last_players(tournament)
                batches = news.in_batches(it for it in played if tournament.number_of(it) is None)
                return [
                    partial(news.invitation, tournament=tournament, user_ids=it) for it in batches
                ]
            case _:
                tell = partial(news.announcement, tournament=tournament, news=first)
                return [partial(tell, user_ids=it) for it in news.audience(tournament, first)]

    async def _invite_the_list(self, tournament: Tournament) -> list[Draw]:
        knowing = [tournament.organiser, *(it.user_id for it in tournament.entrants)]
        but = {*filter(None, knowing), *await self._store.last_players(tournament)}
        self._listed = listed = self._listed or await self._context.audience(
            tournament.community, tournament.channel_id, Topic.TOURNAMENTS, but=but
        )
        if listed is None:
            return []
        invite = partial(news.invitation, tournament=tournament)
        return [partial(invite, user_ids=listed.user_ids, stop=listed.stop)]

    async def _crown(self, tournament: Tournament) -> list[Draw]:
        """Pass the role on. Return what the organiser is to be told."""
        fault = None
        try:
            if champion := tournament.champion:
                fault = await champion_role.pass_on(self._context, tournament.community, champion)
        except Undelivered as failure:
            if failure.will_pass and self.failures < _ROLE_TRIES:
                raise
            fault = RoleFault.REFUSED
        return [partial(news.role_not_given, tournament=tournament, fault=fault)] if fault else []

    def _channel(self, tournament: Tournament) -> Surface:
        return self._context.channel(
            tournament.community, tournament.channel_id, tournament.language
        )

    async def _post(self, tournament: Tournament, messages: list[Draw]) -> list[int]:
        """Return the ids of those that arrived."""
        nonces = [f"{tournament.id:x}n{tournament.told}-{it}" for it in range(len(messages))]
        for nonce, draw in zip(nonces, messages, strict=True):
            if nonce in self._sent:
                continue
            await self._throttle.wait()
            try:
                self._sent[nonce] = message_id = await self._channel(tournament).post(draw, nonce)
                posted = discord.utils.snowflake_time(message_id)
                self._context.tables.sure_clock.heard(posted.timestamp())
            except Undelivered as failure:
                if failure.will_pass:
                    raise
                self._sent[nonce] = None
        return [*filter(None, map(self._sent.get, nonces))]
