"""Prometheus metrics and a health check, served over HTTP beside the bot."""

import math
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

import discord
from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bot.app import EightsBot
from bot.cli.failures import Failure
from bot.tables.live.tables import Listener
from bot.tables.state.end import Ending
from bot.tables.state.table import Table
from storage.upkeep.backups import Backups

UNWELL_SECONDS = 60  # After a commit has failed.


class Metrics(Collector, Listener):
    """A listener of `Tables`. Everything else is read from the bot when it is asked for."""

    def __init__(self, bot: EightsBot) -> None:
        self._bot = bot
        self._moves = 0
        self._matches = 0
        self._backups: Backups | None = None

    def follow(self, backups: Backups | None) -> None:
        """Call it once the bot has opened its database."""
        self._bot.services.tables.listeners.append(self)
        self._backups = backups

    def changed(self, before: Table | None, after: Table) -> None:
        if before is None or before.match is None:
            return
        if after.match and after.match.number == before.match.number:
            self._moves += len(after.match.deal.moves) - len(before.match.deal.moves)
        self._matches += before.end.how is None and after.end.how is Ending.FINISHED

    def problem(self) -> str | None:
        """Say why players cannot be served now, if they cannot."""
        if not self._bot.is_ready():
            return "not ready"
        if not self._connected():
            return "not connected to Discord"
        tables = self._bot.services.tables
        if tables.clock() - tables.failed_at < UNWELL_SECONDS:
            return "the database refused a commit within the last minute"
        return None

    def collect(self) -> Iterator[Metric]:
        bot = self._bot
        yield _gauge("healthy", "1 while /health answers 200.", self.problem() is None)
        yield _gauge("gateway_connected", "1 while every shard is connected.", self._connected())
        if not hasattr(bot, "services"):
            return
        tables, computers = bot.services.tables, bot.services.computers
        if math.isfinite(bot.latency):
            yield _gauge("gateway_latency_seconds", "Heartbeat to its answer.", bot.latency)
        yield _gauge("servers", "Servers on this process's shards.", len(bot.guilds))
        yield _gauge("tables", "Lobbies and matches.", len(tables))
        yield _gauge(
            "last_failed_commit_timestamp_seconds", "0 if none has failed.", tables.failed_at
        )
        if backups := self._backups:
            yield _gauge("backup_failing", "1 if the last daily backup failed.", backups.failing)
            yield _gauge("last_backup_timestamp_seconds", "0 if there is none.", backups.newest)
        yield _counter("moves", "Moves committed.", self._moves)
        yield _counter("matches", "Matches played to their end.", self._matches)
        yield _counter("searches", "Hard moves found by search.", computers.searched)
        yield _counter("search_fallbacks", "Hard moves made as normal ones.", computers.fell_back)

    @asynccontextmanager
    async def serving(self, host: str, port: int) -> AsyncIterator[None]:
        """Answer on the bot's own event loop, so that a stuck bot fails its health check."""
        registry = CollectorRegistry()
        registry.register(self)
        ProcessCollector(registry=registry)

        async def scrape(request: web.Request) -> web.Response:
            headers = {"Content-Type": CONTENT_TYPE_LATEST}
            return web.Response(body=generate_latest(registry), headers=headers)

        async def health(request: web.Request) -> web.Response:
            problem = self.problem()
            return web.Response(text=f"{problem or 'ok'}\n", status=503 if problem else 200)

        site = web.Application()
        site.add_routes([web.get("/metrics", scrape), web.get("/health", health)])
        runner = web.AppRunner(site, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except (OSError, UnicodeError) as error:
                raise Failure(
                    f"Cannot serve metrics on {host} port {port}: {error}. "
                    "Choose a free METRICS_PORT, and a METRICS_HOST that is this machine's."
                ) from None
            yield
        finally:
            await runner.cleanup()

    def _connected(self) -> bool:
        bot = self._bot
        if isinstance(bot, discord.AutoShardedClient):
            return bool(bot.shards) and not any(it.is_closed() for it in bot.shards.values())
        return bot.ws is not None and bot.ws.open


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"crazy_eights_{name}", meaning, value=float(value))


def _counter(name: str, meaning: str, value: int) -> Metric:
    return CounterMetricFamily(f"crazy_eights_{name}", meaning, value=value)
