"""Drives the real bot, and a bare discord.py bot as its floor, over the loopback Discord.

python -m benchmarks.load {speed,limit,memory,start} [--seconds 60] [--tables 1000]
"""

import argparse
import asyncio
import os
import socket
import tempfile
import time
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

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
from tests.loopback.nights import NO_PAUSES, discord_with_art, playing
from tests.loopback.players import choice, is_table
from tests.loopback.process import BotProcess, sqlite_in, until
from tests.loopback.server import Call

AGAINST_HARD = 20
CATCH_UP_WITHIN = 120
QUIET_RESTART = 15
MATCHES = 2000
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


async def speed(tables: int, seconds: float) -> None:
    few, port = tables // 10, _free_port()
    async with crowd(tables, module=("benchmarks.floor",)) as busy:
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

    def over_floor(window: Window) -> float:
        return (window.wait(0.99) - floor.wait(0.99)) * 1000

    report("CPU a move", large.cpu_per_move / floor.cpu_per_move, "times the floor's", 2, 1.3)
    report("99th percentile", over_floor(large), "ms over the floor's", 75, 10)
    report("The same with hard", over_floor(hard), "ms over the floor's", 125, 25)
    report("Slowest answer", max(large.wait(1), hard.wait(1)), "s", 3, 3)
    report(f"Fell back, of {searches:.0f} searches", 100 * fell_back / searches, "%", 5, 0)
    growth = large.cpu_per_move / small.cpu_per_move
    report("CPU a move", growth, f"times that at {few} tables", 1.2, 1.05)
    each = (large.resident - small.resident) / (tables - few) / 1000
    report("Memory a live table", each, "kB", 100, 40)


def _busiest_second(calls: Sequence[Call]) -> int:
    times = [call.at for call in calls if call.channel_id]
    return max((bisect(times, at + 1) - number for number, at in enumerate(times)), default=0)


async def limit(tables: int, seconds: float) -> None:
    """With Discord's limits on, and the bot's own budget at its default."""
    shown: defaultdict[int, list[float]] = defaultdict(list)

    def note(message: Message) -> None:
        if message.exists and (is_table(message) or message.button("Rematch")):
            shown[message.channel.id].append(time.monotonic())

    async with crowd(tables, limits=True) as busy:
        discord, bot = busy.discord, busy.bot
        for channel in discord.channels.values():
            channel.watchers.append(note)
        window = await _watched(f"Bot, {tables} tables, limits on", busy, seconds)
        moves = [
            (party.channel.id, it.tap.sent_at)
            for party in busy.parties
            for it in party.attempts
            if it.acknowledged and 0 <= it.tap.sent_at - window.began < window.seconds
        ]
        last_moves = dict(moves).items()
        await until(
            lambda: all(shown[channel][-1:] > [at] for channel, at in last_moves), CATCH_UP_WITHIN
        )
        lags = [shown[channel][bisect(shown[channel], at)] - at for channel, at in moves]
        refused = sum(call.status == 429 for call in discord.calls)
        in_channels = sum(call.channel_id is not None for call in discord.calls)
        busiest = _busiest_second(discord.calls)

        busy.beat.cancel()
        await bot.kill()
        before = len(discord.calls)
        await bot.start()
        await asyncio.sleep(QUIET_RESTART)
        after_restart = _busiest_second(discord.calls[before:])
    spread = ", ".join(f"{percentile(lags, share):.1f}" for share in (0.5, 0.99, 1))
    print(f"From a move to its table's next showing (median, 99th, slowest): {spread} s")
    print(f"Channel calls in the busiest second: {busiest}; after a restart: {after_restart}")
    report(f"Answered 429, of {in_channels} channel calls", 100 * refused / in_channels, "%", 1, 0)


async def memory(tables: int, seconds: float) -> None:
    """One-hand matches against a computer, as fast as they go. The first 200 warm the bot up."""
    with tempfile.TemporaryDirectory() as folder:
        async with discord_with_art() as discord:
            parties = gather_parties(discord, 20, 1, computers=1, length="1 hand", patience=5)

            async def resident_after(matches: int) -> int:
                await until(lambda: sum(len(it.matches) for it in parties) >= matches, 900)
                print(f"After {matches} matches: {resident_bytes(bot) / 1e6:.1f} MB", flush=True)
                return resident_bytes(bot)

            async with BotProcess(discord, Path(folder), **NO_PAUSES) as bot, playing(parties):
                sizes = [await resident_after(200 + more) for more in (0, MATCHES // 2, MATCHES)]
    report(f"Growth over {MATCHES} matches", (sizes[-1] - sizes[0]) / 1e6, "MB", 10, 0)


async def start(tables: int, seconds: float) -> None:
    """A move is tapped as soon as the bot connects, at a table that it is in no hurry to read."""
    took = []
    with tempfile.TemporaryDirectory() as folder:
        async with discord_with_art() as discord:
            parties = gather_parties(discord, 10 * tables, PEOPLE)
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
    parts = {part.__name__: part for part in (speed, limit, memory, start)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60, help="to measure each run for")
    asked = parser.parse_args()
    asyncio.run(parts[asked.part](asked.tables, asked.seconds))


if __name__ == "__main__":
    main()
