"""A Swiss night through kills, and the seating of a large round, with Discord's limits on.

python -m benchmarks.tournament night [--players 64] [--kills 20] [--seed 0]
python -m benchmarks.tournament seating [--players 256] [--seats 4] [--others 20] [--threads 50]
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path

from tests.loopback.channels import Message
from tests.loopback.nights import discord_with_art, until_moving
from tests.loopback.players import Party, is_table
from tests.loopback.process import BotProcess
from tests.loopback.tournaments import Field, newest, swiss_night

SEATED_WITHIN = 120
THINK_SECONDS = 4
# Discord does not publish its quota of new threads. Bots report waits of nearly five minutes.
THREADS_EVERY = 300
QUIET_SECONDS = 30  # For which the other servers' games are measured before the round.


async def night(folder: Path, players: int, kills: int, seed: int) -> bool:
    few = max(players // 16, 1)
    result = await swiss_night(folder, players, 3, kills, few, few, limits=True, seed=seed)
    print(result)
    return not result.problems


def watch_table(party: Party, lags: list[tuple[float, float]]) -> None:
    """Note when each move was tapped, and how long the public table took to change after it."""
    seen = 0

    def written(message: Message) -> None:
        nonlocal seen
        if is_table(message):
            moves = (
                it.tap for it in party.attempts[seen:][-1:] if it.acknowledged or not it.tap.shown
            )
            lags.extend((tap.sent_at, tap.age) for tap in moves)
            seen = len(party.attempts)

    party.channel.watchers.append(written)


def spread(samples: Sequence[tuple[float, float]], begin: float, end: float) -> str:
    took = [1000 * seconds for at, seconds in samples if begin <= at < end]
    if len(took) < 2:
        return f"too few taps to tell ({len(took)})"
    p95 = statistics.quantiles(took, n=20, method="inclusive")[-1]
    return f"median {statistics.median(took):5.0f} ms, 95% {p95:5.0f} ms, of {len(took)}"


def note_seated(field: Field, opened: dict[int, float]) -> None:
    """Note when each table is first shown, in a new thread, a used one or the channel itself."""
    for place in (field.channel, *field.threads):
        calls = [it for it in place.seen_by(None) if "is ready" in it.content]
        if calls and (table := newest(place, is_table)) and table.id > calls[0].id:
            opened.setdefault(calls[0].id, time.monotonic())


async def seating(folder: Path, players: int, seats: int, others: int, threads: int) -> bool:
    async def think() -> None:
        await asyncio.sleep(THINK_SECONDS)

    limits = {"channel_limit": True, "global_limit": True}
    async with discord_with_art(latency=0.05, **limits) as discord, AsyncExitStack() as stack:
        field = Field(discord, players, THINK_SECONDS)
        discord.conditions.quotas["open_thread", field.channel.id] = threads, THREADS_EVERY
        parties = [Party(discord, discord.add_channel(), think=think) for _ in range(others)]
        lags: list[tuple[float, float]] = []
        bot = await stack.enter_async_context(BotProcess(discord, folder))
        await field.sign_up(seats=seats)
        for party in parties:
            watch_table(party, lags)
            await stack.enter_async_context(party.at_play())
        for party in parties:
            await until_moving([party])
        await stack.enter_async_context(field.at_play())
        await asyncio.sleep(QUIET_SECONDS)

        began, tables = time.monotonic(), -(-players // seats)
        await field.tap(field.organiser, "Start now")
        opened: dict[int, float] = {}
        async with asyncio.timeout(THREADS_EVERY * (2 + tables // threads)):
            while len(opened) < tables:
                await asyncio.sleep(0.1)
                note_seated(field, opened)
        ended = time.monotonic()

    answers = [(it.tap.sent_at, it.tap.took) for p in parties for it in p.attempts if it.tap.took]
    print(f"{players} players seated at {tables} tables in {ended - began:.1f} s")
    if tables > threads:
        first = sorted(opened.values())[threads - 1] - began
        print(f"The first {threads}, which used up the quota of threads, in {first:.1f} s")
    for what, samples in (("tap to answer", answers), ("tap to table", lags)):
        print(f"Other servers, {what}\n  before: {spread(samples, began - QUIET_SECONDS, began)}")
        print(f"  during: {spread(samples, began, ended)}")
    print(f"{sum(call.status == 429 for call in discord.calls)} answers of 429", *bot.errors)
    return ended - began < SEATED_WITHIN and not bot.errors


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("night", "seating"))
    parser.add_argument("--players", type=int)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--others", type=int, default=20)
    parser.add_argument("--threads", type=int, default=50, help="new threads in five minutes")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if asked.what == "night":
            run = night(Path(folder), asked.players or 64, asked.kills, asked.seed)
        else:
            players = asked.players or 256
            run = seating(Path(folder), players, asked.seats, asked.others, asked.threads)
        return not asyncio.run(run)


if __name__ == "__main__":
    sys.exit(main())
