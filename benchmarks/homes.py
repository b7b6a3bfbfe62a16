"""Counts the calls for many servers' home posts, and times moves while a day and a month end.

python -m benchmarks.homes [--servers 2000] [--led 200] [--seconds 150]
"""

import argparse
import asyncio
import gc
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from sqlalchemy import Connection, func, select

from benchmarks.crowd import gather_parties
from benchmarks.midnight import MOST_SLOWDOWN, TABLES, THINKS, USUAL_SECONDS, report
from bot.community import Community
from bot.daily.screens.at_home import daily_button
from bot.home.contents import leaders_of
from bot.home.poster import digest
from bot.home.screens.post import Home, home_post
from bot.scoring.champions import end_of_season
from bot.screens.kit.words import Words
from storage import home_posts, schema
from storage.database import Database
from tests.loopback import channels
from tests.loopback.audit import rows
from tests.loopback.nights import NO_PAUSES, discord_with_art, playing, until_moving
from tests.loopback.process import BotProcess, sqlite_in, until
from tests.storage.scenes import ANN, BOB, played

TO_MIDNIGHT = 40  # Seconds in which to time the usual moves, store the posts and start again.


async def leave_posts(
    url: str, places: list[channels.Channel], led: list[channels.Channel], now: float
) -> None:
    """Give each channel a home post that is up to date. Those in `led` show a leader."""

    def post_all(connection: Connection) -> None:
        for channel in places:
            community = Community(channel.guild_id)
            home = Home(*leaders_of(connection, community, now), [], [], [daily_button])
            body = {"components": [*home_post(Words(), home).components]}
            message = channel.post(body | {"flags": channels.COMPONENTS_V2})
            post = home_posts.HomePost(channel.id, message.id, digest(Words(), home), 0)
            home_posts.put(connection, community, post)

    database = await Database.open(url)
    matches = (played(ANN, BOB, community=it.guild_id, at=now - 3600) for it in led)
    await asyncio.gather(*map(database.save, matches))
    await database.write(post_all)
    await database.close()


async def run(folder: Path, servers: int, led: int, seconds: float) -> bool:
    due = time.monotonic() + TO_MIDNIGHT
    ahead = end_of_season(time.time() + TO_MIDNIGHT) - TO_MIDNIGHT - time.time()
    channels._EPOCH_MS -= round(ahead * 1000)  # The bot reads the time from Discord's ids too.
    async with discord_with_art() as discord:
        habits = {"think": lambda: asyncio.sleep(THINKS), "patience": 5, "length": "1 hand"}
        parties, url = gather_parties(discord, TABLES, 2, **habits), sqlite_in(folder)
        places = [discord.add_channel() for _ in range(servers)]
        with_leader = places[:: servers // led][:led]
        module = ("tests.loopback.ahead", "run")
        process = BotProcess(discord, folder, module=module, clock_ahead=ahead, **NO_PAUSES)
        async with process as bot, playing(parties):
            await until_moving(parties)
            gc.disable()  # A collection here would be timed as if the bot had been slow.
            began = time.monotonic()
            await asyncio.sleep(USUAL_SECONDS + 2)  # The last of those moves are answered.
            await bot.kill()
            await leave_posts(url, places, with_leader, time.time() + ahead)
            await bot.start()  # It checks every post, which must cost no call either.
            await until(discord.gateway.connected)
            if time.monotonic() > due - USUAL_SECONDS:
                raise RuntimeError("The bot started too close to midnight.")
            await asyncio.sleep(due + seconds - time.monotonic())
        if bot.errors:
            raise RuntimeError(f"The bot logged errors:\n{bot.log}")
    calls = Counter(it.channel_id for it in discord.calls)
    idle = sum(calls[it.id] for it in {*places} - {*with_leader})
    once = sum(calls[it.id] == 1 for it in with_leader)
    ours = {it.id for it in places}
    last = max((it.at for it in discord.calls if it.channel_id in ours), default=due)
    ((closed,),) = await rows(url, select(func.count()).select_from(schema.seasons))
    print(f"{servers - led:,} idle servers: {idle} calls (limit 0)")
    print(f"{once:,} of {led:,} posts with a leader were edited once, in {last - due:.0f} s")
    print(f"Seasons closed meanwhile: {closed:,}")
    usual = report(parties, "With no home posts", began, began + USUAL_SECONDS)
    busiest = report(parties, "The first seconds", due, due + USUAL_SECONDS)
    during = report(parties, "All the while", due, due + seconds)
    ratio = max(busiest, during) / usual
    print(f"The worse median is {ratio:.2f} times the usual (limit {MOST_SLOWDOWN})")
    return idle == 0 and once == led and ratio <= MOST_SLOWDOWN


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=2000)
    parser.add_argument("--led", type=int, default=200, help="of them, with a leader this month")
    parser.add_argument("--seconds", type=float, default=150, help="to watch after midnight")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return not asyncio.run(run(Path(folder), asked.servers, asked.led, asked.seconds))


if __name__ == "__main__":
    sys.exit(main())
