"""Tells a tournament's news, apart from its rounds and its message, so that it delays neither."""

from contextlib import suppress
from functools import partial

import discord

from bot.delivery.calls.errors import Draw, Undelivered
from bot.delivery.calls.throttle import Throttle
from bot.delivery.context import Context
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
        self._sent: set[str] = set()  # Nonces. Discord forgets them before a long limit ends.

    async def update(self) -> None:
        await self._context.client.wait_until_ready()
        with suppress(TournamentRefused):  # Its server's data has been purged.
            tournament = await self._store.get(self._key)
            if not tournament.news:
                return
            if tournament.news[0] is News.ROLE:
                await self._post(tournament, await self._crown(tournament))
            else:
                batches = news.audience(tournament, tournament.news[0])
                tell = partial(news.announcement, tournament=tournament, news=tournament.news[0])
                await self._post(tournament, [partial(tell, user_ids=it) for it in batches])
            await self._store.change(self._key, steps.told)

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

    async def _post(self, tournament: Tournament, messages: list[Draw]) -> None:
        context = self._context
        channel = context.channel(tournament.community, tournament.channel_id, tournament.language)
        for number, draw in enumerate(messages):
            if (nonce := f"{tournament.id:x}n{tournament.told}-{number}") in self._sent:
                continue
            await self._throttle.wait()
            try:
                posted = discord.utils.snowflake_time(await channel.post(draw, nonce))
                context.tables.sure_clock.heard(posted.timestamp())
            except Undelivered as failure:
                if failure.will_pass:
                    raise
            self._sent.add(nonce)
