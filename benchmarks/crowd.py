"""Many tables on the loopback Discord, at every stage of a match, moving at a given rate."""

import asyncio
import gc
import random
import tempfile
import time
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import psutil

from bot.computer.levels import Level
from bot.tables.state.table import Table
from tests.loopback import seeding
from tests.loopback.channels import ANSWER_WITHIN, Interaction
from tests.loopback.nights import discord_with_art
from tests.loopback.players import Party
from tests.loopback.process import BotProcess, sqlite_in, until
from tests.loopback.server import Call, LoopbackDiscord

PEOPLE = 3
MOVES_PER_SECOND = 100
TABLES_PER_SERVER = 10
SOLO_THINKS = 1.0
WARM_UP = 10
_SAMPLE_MATCHES = 40
_ARRIVING_AT_ONCE = 8
_NEVER = 3600  # Patience: a tap that is not answered must show in the figures, not be repeated.


class Metronome:
    """Lets the player who has waited longest move, at random moments, however the bot is doing."""

    def __init__(self) -> None:
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def wait(self) -> None:
        self._waiting.append(asyncio.get_running_loop().create_future())
        await self._waiting[-1]

    async def run(self) -> None:
        chance, due = random.Random(0), time.monotonic()
        while True:
            due += chance.expovariate(MOVES_PER_SECOND)
            await asyncio.sleep(due - time.monotonic())
            if self._waiting and not (turn := self._waiting.popleft()).done():
                turn.set_result(None)


@cache
def _moments(people: int, computers: tuple[Level, ...]) -> list[Table]:
    matches = (seeding.dealt(f"crowd {n}", people, computers) for n in range(_SAMPLE_MATCHES))
    return [moment for match in matches for moment in seeding.moments(match)]


def in_mid_match(parties: Sequence[Party], *computers: Level) -> list[Table]:
    """Give each party a moment picked from whole matches, so that deals and matches end too."""
    chance = random.Random(len(parties))
    return [
        seeding.place(party, chance.choice(_moments(len(party.players), computers)))
        for party in parties
    ]


def gather_parties(
    discord: LoopbackDiscord, count: int, people: int, **habits: object
) -> list[Party]:
    servers = [discord.add_guild() for _ in range(0, count, TABLES_PER_SERVER)]
    channels = (discord.add_channel(servers[n // TABLES_PER_SERVER]) for n in range(count))
    return [Party(discord, channel, people, **habits) for channel in channels]


def cpu_seconds(bot: BotProcess) -> float:
    """Of the process and all its workers, alive or not."""
    return sum(sum(process.cpu_times()[:4]) for process in bot.family())


def resident_bytes(bot: BotProcess) -> int:
    return psutil.Process(bot.pid).memory_info().rss


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


@dataclass(frozen=True)
class Window:
    """What happened in a stretch of play."""

    began: float
    seconds: float
    moves: int
    taps: list[Interaction]
    calls: list[Call]
    cpu: float
    resident: int

    @property
    def cpu_per_move(self) -> float:
        return self.cpu / self.moves

    def wait(self, share: float) -> float:
        """Return a percentile of the time from tap to answer. No answer counts as for ever."""
        return percentile([tap.took or float("inf") for tap in self.taps], share)

    def __str__(self) -> str:
        waits = ", ".join(f"{self.wait(share) * 1000:.1f}" for share in (0.5, 0.99, 1))
        size = sum(call.size for call in self.calls) / self.moves
        return (
            f"{self.moves / self.seconds:.1f} moves/s; "
            f"a move: {self.cpu_per_move * 1000:.2f} ms of CPU, "
            f"{len(self.taps) / self.moves:.2f} taps, "
            f"{len(self.calls) / self.moves:.2f} calls, {size:.0f} bytes sent; "
            f"tap to answer (median, 99th, slowest): {waits} ms; "
            f"{self.resident / 1e6:.1f} MB resident"
        )


@dataclass(frozen=True)
class Crowd:
    discord: LoopbackDiscord
    bot: BotProcess
    parties: list[Party]
    beat: asyncio.Task[None]  # Cancel it, and nobody moves.

    async def watch(self, seconds: float) -> Window:
        cpu, began = cpu_seconds(self.bot), time.monotonic()
        await asyncio.sleep(seconds)
        ended = time.monotonic()
        cpu = cpu_seconds(self.bot) - cpu
        await asyncio.sleep(ANSWER_WITHIN)
        attempts = (it for party in self.parties for it in party.attempts if it.acknowledged)
        return Window(
            began,
            ended - began,
            sum(began <= it.tap.sent_at < ended for it in attempts),
            [tap for party in self.parties for tap in party.taps if began <= tap.sent_at < ended],
            [call for call in self.discord.calls if began <= call.at < ended],
            cpu,
            resident_bytes(self.bot),
        )


@asynccontextmanager
async def crowd(
    tables: int, against_hard: int = 0, *, limits: bool = False, **settings: object
) -> AsyncIterator[Crowd]:
    """Start a bot on stored tables, have every player ask for their hand, and play until warm."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        discord = await stack.enter_async_context(
            discord_with_art(channel_limit=limits, global_limit=limits, webhook_limit=limits)
        )
        metronome = Metronome()
        parties = gather_parties(discord, tables, PEOPLE, think=metronome.wait, patience=_NEVER)
        solos = gather_parties(
            discord,
            against_hard,
            1,
            think=lambda: asyncio.sleep(SOLO_THINKS),
            patience=_NEVER,
            computers=1,
            level=Level.HARD.value,
        )
        await seeding.store(
            sqlite_in(folder), in_mid_match(parties) + in_mid_match(solos, Level.HARD)
        )
        if not limits:
            settings["discord_calls_per_second"] = 100_000
        bot = await stack.enter_async_context(BotProcess(discord, folder, **settings))
        await until(discord.gateway.connected)
        beat = asyncio.create_task(metronome.run())
        stack.callback(beat.cancel)
        door = asyncio.Semaphore(_ARRIVING_AT_ONCE)

        async def arrive(party: Party) -> None:
            async with door:
                for player in party.players:
                    while player.table and not await player.ask_for_hand():
                        pass
            await stack.enter_async_context(party.at_play())

        await asyncio.gather(*map(arrive, parties + solos))
        # A collection here would be timed as if the bot had been slow.
        gc.disable()
        stack.callback(gc.enable)
        await asyncio.sleep(WARM_UP)
        yield Crowd(discord, bot, parties + solos, beat)
        if bot.errors:
            raise RuntimeError(f"The bot logged errors:\n{bot.log}")
