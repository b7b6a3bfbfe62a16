"""Drives the real bot, and a bare discord.py bot as its floor, over the loopback Discord.

python -m benchmarks.load {moves,scale,restart,memory,start} [--seconds 60] [--tables 1000]
"""

import argparse
import asyncio
import math
import os
import signal
import socket
import tempfile
import time
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.crowd import (
    PEOPLE,
    Crowd,
    Window,
    crowd,
    gather_parties,
    in_mid_match,
    percentile,
    resident_bytes,
)
from tests.loopback import seeding
from tests.loopback.channels import Message
from tests.loopback.nights import NO_PAUSES, discord_with_art, playing, until_moving
from tests.loopback.players import choice, is_table
from tests.loopback.process import BotProcess, sqlite_in, until
from tests.loopback.server import Call

AGAINST_HARD = 20
CATCH_UP_WITHIN = 30
QUIET_RESTART = 15
FLOOR = ("benchmarks.floor",)
TRACED = ("benchmarks.traced", "run")
STARTS = 5


def report(what: str, value: float, unit: str, must: float, aim: float) -> None:
    verdict = "aim reached" if value <= aim else "must reached" if value <= must else "MISSED"
    print(f"{what}: {value:.2f} {unit} (must {must:g}, aim {aim:g}): {verdict}")


async def _watched(name: str, busy: Crowd, seconds: float) -> Window:
    window = await busy.watch(seconds)
    print(f"{name}: {window}; load average {os.getloadavg()[0]:.1f}", flush=True)
    return window


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


async def _metrics(port: int) -> dict[str, float]:
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    return {sample.name: sample.value for family in families for sample in family.samples}


def _busiest_second(calls: Sequence[Call]) -> int:
    times = [call.at for call in calls if call.channel_id]
    return max((bisect(times, at + 1) - number for number, at in enumerate(times)), default=0)


async def _with_lags(name: str, busy: Crowd, seconds: float) -> tuple[Window, list[float]]:
    """Also return the time from each move to the next showing of its table."""
    shown: defaultdict[int, list[float]] = defaultdict(list)

    def note(message: Message) -> None:
        if message.exists and (is_table(message) or message.button("Rematch")):
            shown[message.channel.id].append(time.monotonic())

    for channel in busy.discord.channels.values():
        channel.watchers.append(note)
    window = await _watched(name, busy, seconds)
    made = [
        (party.channel.id, it.tap.sent_at)
        for party in busy.parties
        for it in party.attempts
        if it.acknowledged and 0 <= it.tap.sent_at - window.began < window.seconds
    ]
    last = dict(made).items()
    with suppress(TimeoutError):
        await until(lambda: all(shown[it][-1:] > [at] for it, at in last), CATCH_UP_WITHIN)
    for channel, at in last:
        if shown[channel][-1:] <= [at]:
            print(f"A table was still not shown after {CATCH_UP_WITHIN} s; that counts as for ever")
            shown[channel].append(math.inf)
    return window, [shown[channel][bisect(shown[channel], at)] - at for channel, at in made]


async def moves(asked: argparse.Namespace) -> None:
    """The floor and then the bot, with Discord's limits on and the bot's budget at its default."""
    runs = []
    for _ in range(asked.runs):
        async with crowd(asked.tables, limits=True, module=FLOOR) as busy:
            floor = await _watched("Floor", busy, asked.seconds)
        async with crowd(asked.tables, limits=True) as busy:
            bot, lags = await _with_lags("Bot", busy, asked.seconds)
        in_channels = sum(call.channel_id is not None for call in bot.calls)
        print(
            f"Channel calls: {in_channels / bot.seconds:.1f} a second, "
            f"{_busiest_second(bot.calls)} in the busiest; "
            f"calls answered 429: {sum(call.status == 429 for call in bot.calls)}"
        )
        runs.append(
            (
                percentile(lags, 0.5),
                percentile(lags, 0.95),
                bot.cpu_per_move / floor.cpu_per_move,
                (bot.wait(0.5) - floor.wait(0.5)) * 1000,
                (bot.wait(0.99) - floor.wait(0.99)) * 1000,
            )
        )
    lag, late_lag, cpu, wait, late_wait = map(median, zip(*runs, strict=True))
    print(f"The median of {asked.runs} runs:")
    report("From a move to its showing on the table, median", lag, "s", 0.5, 0.1)
    report("The same, 95th percentile", late_lag, "s", 3, 1)
    report("CPU a move", cpu, "times the floor's", 2.5, 1.5)
    report("Tap to answer, median", wait, "ms over the floor's", 10, 2)
    report("The same, 99th percentile", late_wait, "ms over the floor's", 40, 5)


async def scale(asked: argparse.Namespace) -> None:
    """A tenth of the tables, and then more against `hard`, with no limits."""
    tables, seconds = asked.tables, asked.seconds
    few, port = tables // 10, _free_port()
    async with crowd(tables, module=FLOOR) as busy:
        floor = await _watched(f"Floor, {tables} tables", busy, seconds)
    async with crowd(tables) as busy:
        large = await _watched(f"Bot, {tables} tables", busy, seconds)
    async with crowd(few) as busy:
        small = await _watched(f"Bot, {few} tables", busy, seconds)
    async with crowd(tables, AGAINST_HARD, metrics_port=port) as busy:
        hard = await _watched(f"Bot, {tables} tables and {AGAINST_HARD} more", busy, seconds)
        counted = await _metrics(port)
    fell_back = counted["crazy_eights_search_fallbacks_total"]
    searches = counted["crazy_eights_searches_total"] + fell_back
    wait = (hard.wait(0.99) - floor.wait(0.99)) * 1000
    report("99th percentile with hard", wait, "ms over the floor's", 125, 25)
    report("Slowest answer", max(large.wait(1), hard.wait(1)), "s", 3, 3)
    report(f"Fell back, of {searches:.0f} searches", 100 * fell_back / searches, "%", 5, 0)
    growth = large.cpu_per_move / small.cpu_per_move
    report("CPU a move", growth, f"times that at {few} tables", 1.2, 1.05)
    each = (large.resident - small.resident) / (tables - few) / 1000
    report("Memory a live table", each, "kB", 100, 40)


async def restart(asked: argparse.Namespace) -> None:
    """A busy bot is killed, and shows its tables again within Discord's limits."""
    async with crowd(asked.tables, limits=True) as busy:
        busy.beat.cancel()
        await busy.bot.kill()
        before = len(busy.discord.calls)
        await busy.bot.start()
        await asyncio.sleep(QUIET_RESTART)
        busiest = _busiest_second(busy.discord.calls[before:])
    report("Channel calls in the busiest second after a restart", busiest, "calls", 50, 50)


async def memory(asked: argparse.Namespace) -> None:
    """One-hand matches against a computer, as fast as they go. The second half is traced."""
    half = asked.matches // 2
    with tempfile.TemporaryDirectory() as folder:
        async with discord_with_art() as discord:
            parties = gather_parties(discord, 20, 1, computers=1, length="1 hand", patience=5)
            bot = BotProcess(discord, Path(folder), module=TRACED, **NO_PAUSES)
            async with bot, playing(parties):
                # Tracing starts early, so that what tables and caches hold is in both snapshots.
                for matches in (half * 4 // 5, half, 2 * half):
                    while sum(len(it.matches) for it in parties) < matches:
                        await until_moving(parties)
                    print(f"After {matches} matches: {resident_bytes(bot) / 1e6:.1f} MB resident")
                    os.kill(bot.pid, signal.SIGUSR1)
                await until(lambda: "Traced growth" in bot.log)
            traced = [line for line in bot.log.splitlines() if line.startswith("Traced")]
    print(*traced[:-1], sep="\n")
    print(f"Python's own growth over the last {half}: {int(traced[-1].split()[-1]) / 1e6:.2f} MB")


async def start(asked: argparse.Namespace) -> None:
    """A move is tapped as soon as the bot connects, at a table that it is in no hurry to read."""
    took = []
    with tempfile.TemporaryDirectory() as folder:
        async with discord_with_art() as discord:
            parties = gather_parties(discord, 10 * asked.tables, PEOPLE)
            placed = in_mid_match(parties)
            await seeding.store(sqlite_in(folder), placed)
            for party, table in zip(parties[:STARTS], placed, strict=False):
                player = seeding.show_hand(party, table)
                async with BotProcess(discord, Path(folder)) as bot:
                    await until(discord.gateway.connected)
                    tap = player.tap(player.hand, choice(player.hand))
                    if not await tap.wait() or not tap.shown:
                        raise RuntimeError(f"The tap was not answered with a hand:\n{bot.log}")
                    took.append(tap.sent_at + tap.took - bot.started_at)
                await until(lambda: not discord.gateway.connected())
    print(f"Starts with {len(placed)} stored tables:", *(f"{it:.2f}" for it in took), "s")
    report("From start to the first answer, at the slowest", max(took), "s", 10, 3)


def main() -> None:
    parts = {part.__name__: part for part in (moves, scale, restart, memory, start)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60, help="to measure each run for")
    parser.add_argument("--runs", type=int, default=3, help="of which `moves` takes the median")
    parser.add_argument("--matches", type=int, default=2000, help="that `memory` plays")
    asked = parser.parse_args()
    asyncio.run(parts[asked.part](asked))


if __name__ == "__main__":
    main()
