"""Counts the calls for many servers' home posts, and times moves while a day and a month end.

python -m benchmarks.homes [--servers 2000] [--led 500] [--lead 120] [--seconds 300]
"""

import argparse
import asyncio
import gc
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from sqlalchemy import Connection

from benchmarks.crowd import gather_parties
from benchmarks.midnight import MOST_SLOWDOWN, TABLES, THINKS, USUAL_SECONDS, report
from bot.community import Community
from bot.daily.screens.at_home import daily_button
from bot.home.contents import leaders_of
from bot.home.poster import digest
from bot.home.screens.post import Home, home_post
from bot.scoring.champions import end_of_season
from bot.screens.kit.words import Words
from storage import home_posts
from storage.channels import Use, choose
from storage.database import Database
from tests.loopback import channels
from tests.loopback.nights import NO_PAUSES, discord_with_art, playing, until_moving
from tests.loopback.process import RUN_AHEAD, BotProcess, sqlite_in
from tests.storage.scenes import ANN, BOB, played


async def leave_posts(
    url: str, places: list[channels.Channel], led: list[channels.Channel], now: float
) -> None:
    """Give each channel a home post that is up to date. Those in `led` have a champion due."""

    def post_all(connection: Connection) -> None:
        for channel in places:
            community = Community(channel.guild_id)
            home = Home(*leaders_of(connection, community, now), [], [], [daily_button])
            body = {"components": [*home_post(Words(), home).components]}
            message = channel.post(body | {"flags": channels.COMPONENTS_V2})
            post = home_posts.HomePost(channel.id, message.id, digest(Words(), home), 0)
            home_posts.put(connection, community, post)
        for channel in led:
            choose(connection, Community(channel.guild_id), Use.SEASONS, [channel.id])

    database = await Database.open(url)
    matches = (played(ANN, BOB, community=it.guild_id, at=now - 3600) for it in led)
    await asyncio.gather(*map(database.save, matches))
    await database.write(post_all)
    await database.close()


async def run(folder: Path, servers: int, led: int, lead: float, seconds: float) -> bool:
    """`lead` seconds lie between the start, when the bot checks every post, and midnight."""
    due = time.monotonic() + lead
    ahead = end_of_season(time.time() + lead) - lead - time.time()
    channels.move_on(ahead)
    async with discord_with_art() as discord:
        habits = {"think": lambda: asyncio.sleep(THINKS), "patience": 5, "length": "1 hand"}
        parties, url = gather_parties(discord, TABLES, 2, **habits), sqlite_in(folder)
        places = [discord.add_channel() for _ in range(servers)]
        with_leader = places[:: servers // led][:led]
        await leave_posts(url, places, with_leader, time.time() + ahead)
        process = BotProcess(discord, folder, module=RUN_AHEAD, clock_ahead=ahead, **NO_PAUSES)

        def is_done(channel: channels.Channel) -> bool:
            post, *announcements = channel.messages.values()
            return "Nobody leads" in post.text and len(announcements) == 1

        async with process as bot, playing(parties):
            await until_moving(parties)
            gc.disable()  # A collection here would be timed as if the bot had been slow.
            began = time.monotonic()
            await asyncio.sleep(due - began)
            while time.monotonic() < due + seconds and not all(map(is_done, with_leader)):  # noqa: ASYNC110
                await asyncio.sleep(1)
            ended = time.monotonic()
            await asyncio.sleep(2)  # The last moves are answered.
        if bot.errors:
            raise RuntimeError(f"The bot logged errors:\n{bot.log}")
    calls = Counter(it.channel_id for it in discord.calls)
    idle = sum(calls[it.id] for it in {*places} - {*with_leader})
    once = sum(is_done(it) and calls[it.id] == 2 for it in with_leader)
    print(f"{servers - led:,} idle servers: {idle} calls (limit 0)")
    print(f"{once:,} of {led:,} had one edit and one announcement, in {ended - due:.0f} s")
    usual = report(parties, "Just before midnight", due - 2 * USUAL_SECONDS, due)
    report(parties, "After the start", began, began + USUAL_SECONDS)
    busiest = report(parties, "The first seconds", due, due + USUAL_SECONDS)
    during = report(parties, "All the while", due, ended)
    ratio = max(busiest, during) / usual
    print(f"The worse median is {ratio:.2f} times the usual (limit {MOST_SLOWDOWN})")
    return idle == 0 and once == led and ratio <= MOST_SLOWDOWN


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=2000)
    parser.add_argument("--led", type=int, default=500, help="of them, with a leader this month")
    parser.add_argument("--lead", type=float, default=120, help="seconds before midnight to start")
    parser.add_argument("--seconds", type=float, default=300, help="to watch after it, at most")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return not asyncio.run(run(Path(folder), **vars(asked)))


if __name__ == "__main__":
    sys.exit(main())
