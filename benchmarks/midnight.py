"""Times other servers' moves while every daily attempt that was left is closed at once.

python -m benchmarks.midnight [--attempts 2000] [--seconds 45]
"""

import argparse
import asyncio
import gc
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from sqlalchemy import Connection, func, select

from benchmarks.crowd import gather_parties, percentile, resident_bytes
from bot.community import Community
from bot.daily import days, private_tables
from bot.engine.shuffles import deal_code
from bot.scoring.daily import day_at
from bot.tables.opening.rule_sets import DEFAULT_SETUP
from bot.tables.state.clock import Clock
from bot.tables.state.origin import Origin
from bot.tables.state.seats import Seat
from bot.tables.state.snapshots import write_rules
from bot.tables.state.table import Table
from storage import daily, schema
from storage.database import Database
from tests.loopback import seeding
from tests.loopback.audit import rows
from tests.loopback.nights import NO_PAUSES, discord_with_art, playing, until_moving
from tests.loopback.players import Party
from tests.loopback.process import BotProcess, sqlite_in

TABLES = 10
THINKS = 0.5
TO_START = 20  # Seconds in which to store the attempts, start the bot and load them.
USUAL_SECONDS = 8
MOST_SLOWDOWN = 2  # Of the median move.


async def leave_attempts(url: str, community: Community, count: int, closes_at: float) -> None:
    """Store attempts at today's deal, due to close at this moment instead of after midnight."""
    now = time.time()
    day = day_at(now)
    deal = daily.DailyDeal(day, deal_code("midnight", 0), write_rules(days.rules(day)), 0)

    def attempt(number: int) -> Table:
        lobby = Table(
            id=number,
            community=community,
            channel_id=0,
            language="en-US",
            setup=DEFAULT_SETUP,
            host=number,
            seats=(Seat(f"Player {number}", number),),
            origin=Origin(opened_at=now, evening=number),
            clock=Clock(touched_at=now, since=now),
        )
        table = private_tables.attempt(lobby, deal, "secret")
        return replace(table, origin=replace(table.origin, closes_at=closes_at))

    def claim_all(connection: Connection) -> None:
        daily.propose(connection, deal)
        for number in range(1, count + 1):
            daily.claim(connection, number, day, community, number, now)

    await seeding.store(url, map(attempt, range(1, count + 1)))
    database = await Database.open(url)
    await database.write(claim_all)
    await database.close()


async def still_open(url: str) -> int:
    query = select(func.count()).select_from(schema.daily_attempts).filter_by(status="playing")
    return (await rows(url, query))[0][0]


def report(parties: list[Party], what: str, began: float, ended: float) -> float:
    """Print how long the moves of this time took, and return their median."""
    taps = [it.tap for party in parties for it in party.attempts if began <= it.tap.sent_at < ended]
    taken = [tap.took or float("inf") for tap in taps]
    figures = [percentile(taken, share) * 1000 for share in (0.5, 0.95, 1)]
    print(f"{what}, {len(taps)} moves (median, 95th, slowest):", *map(round, figures), "ms")
    return figures[0]


async def run(folder: Path, count: int, seconds: float) -> bool:
    async with discord_with_art() as discord:
        habits = {"think": lambda: asyncio.sleep(THINKS), "patience": 5, "length": "1 hand"}
        parties, url = gather_parties(discord, TABLES, 2, **habits), sqlite_in(folder)
        lead = TO_START + USUAL_SECONDS
        due = time.monotonic() + lead
        await leave_attempts(url, discord.add_channel().guild_id, count, time.time() + lead)
        async with BotProcess(discord, folder, **NO_PAUSES) as bot, playing(parties):
            await until_moving(parties)
            if time.monotonic() > due - USUAL_SECONDS:
                raise RuntimeError("The bot started too late to measure its usual time.")
            gc.disable()  # A collection here would be timed as if the bot had been slow.
            await asyncio.sleep(due - time.monotonic())
            before = most = resident_bytes(bot)
            left = count
            while left and time.monotonic() < due + seconds:
                await asyncio.sleep(1)
                left, most = await still_open(url), max(most, resident_bytes(bot))
            ended = time.monotonic()
        if bot.errors:
            raise RuntimeError(f"The bot logged errors:\n{bot.log}")
    print(f"{count - left:,} of {count:,} closed, played out and scored in {ended - due:.0f} s")
    print(f"Memory: {before / 1e6:.0f} MB before, {most / 1e6:.0f} MB at most")
    usual, during = (
        report(parties, "Before", due - USUAL_SECONDS, due),
        report(parties, "Meanwhile", due, ended),
    )
    ratio = during / usual
    print(f"The median is {ratio:.2f} times the usual (limit {MOST_SLOWDOWN})")
    return ratio <= MOST_SLOWDOWN and left < count


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--attempts", type=int, default=2000)
    parser.add_argument("--seconds", type=float, default=45, help="to watch the closing, at most")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return not asyncio.run(run(Path(folder), asked.attempts, asked.seconds))


if __name__ == "__main__":
    sys.exit(main())
