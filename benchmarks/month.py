"""A month of weekly cups across a change to summer time, with three `kill -9` in each.

python -m benchmarks.month [--seed 0]

The server types only `/eights-home` and one `/tournament create`.
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path
from zoneinfo import ZoneInfo

from sqlalchemy import select

from bot.home.poster import EDIT_EVERY
from storage import schema
from tests.loopback import channels
from tests.loopback.audit import rows
from tests.loopback.nights import NO_PAUSES, discord_with_art
from tests.loopback.process import RUN_AHEAD, BotProcess, sqlite_in, until
from tests.loopback.server import LoopbackDiscord
from tests.loopback.tournaments import Field, is_over, newest

CUPS = 4
MANAGE_SERVER = 1 << 5
HOUR = 3600


def fridays() -> list[float]:
    """8 pm in New York, from the first Friday of next March. Summer time begins within 9 days."""
    zone = ZoneInfo("America/New_York")
    first = datetime(datetime.now(zone).year + 1, 3, 1, 20, tzinfo=zone)
    first += timedelta(days=(4 - first.weekday()) % 7)
    return [(first + timedelta(weeks=week)).timestamp() for week in range(CUPS + 1)]


class Host:
    """Runs the bot, and moves the calendar on while it is dead."""

    def __init__(self, discord: LoopbackDiscord, folder: Path) -> None:
        self._discord, self._folder, self._ahead = discord, folder, 0.0
        self.bot: BotProcess | None = None
        self.kills = 0

    @property
    def now(self) -> float:
        return time.time() + self._ahead

    async def restart(self, at: float | None = None) -> None:
        if self.bot:
            await self.bot.kill()
            self.kills += 1
            await until(lambda: not self._discord.gateway.connected())
        if at:
            skipped = at - self.now
            channels.move_on(skipped)
            self._discord.age_tokens(skipped)
            self._ahead += skipped
        self.bot = BotProcess(
            self._discord, self._folder, module=RUN_AHEAD, clock_ahead=self._ahead, **NO_PAUSES
        )
        await self.bot.start()
        await until(self._discord.gateway.connected)


class Series(Field):
    def __init__(self, discord: LoopbackDiscord, players: int) -> None:
        super().__init__(discord, players)
        self.ever_posted: set[channels.Message] = set()  # Old invitations are deleted.
        self.channel.watchers.append(self.ever_posted.add)

    @property
    def home(self) -> channels.Message | None:
        return newest(self.channel, lambda it: it.button("Ping me"))

    @property
    def post(self) -> channels.Message | None:
        return newest(self.channel, lambda it: it.button("Sign up") and it is not self.home)


async def cup(field: Series, host: Host, starts: float, chance: random.Random) -> None:
    """Kill the bot as the table opens, during its hand, and as the result is posted."""
    await host.restart(starts - HOUR)
    for player in field.players:
        await field.tap(player, "Sign up")
    before = {*field.threads}
    await host.restart(starts - 1)
    (thread,) = await until(lambda: {*field.threads} - before)
    moments = (
        lambda: True,
        lambda: sum(bool(it.viewer) for it in thread.messages.values()) > 1,
        lambda: is_over(thread),
    )
    for moment in moments:
        await until(moment, 300)
        await asyncio.sleep(chance.uniform(0, 0.05))
        await host.restart()


async def run(folder: Path, seed: int) -> bool:
    chance, nights, problems = random.Random(seed), fridays(), []
    async with discord_with_art(jitter=0.01) as discord:
        field, host = Series(discord, 4), Host(discord, folder)
        manager = channels.User("Mia", permissions=MANAGE_SERVER | field.organiser.permissions)
        try:
            await host.restart(nights[0] - 48 * HOUR)
            await discord.slash(manager, field.channel, "eights-home").wait()
            options = {"starts": "Friday 8pm New York", "repeat": "weekly", "length": "1"}
            created = discord.slash(
                manager, field.channel, "tournament create", name="Cup", rounds=1, **options
            )
            asked = await until(lambda: created.original and created.original.buttons and created)
            await discord.tap(manager, asked.original, asked.original.button("Start then")).wait()
            async with field.at_play():
                for number, (starts, following) in enumerate(pairwise(nights), 1):
                    await cup(field, host, starts, chance)
                    shown = f"<t:{following:.0f}:F>"
                    await until(lambda shown=shown: field.post and shown in field.post.text)
                    await host.restart(host.now + 2 * EDIT_EVERY)
                    await until(lambda shown=shown: shown in field.home.text, 2 * EDIT_EVERY)
                    await asyncio.sleep(5)  # For what is still to be told, or told twice.
                    problems += (f"after cup {number}, {it}" for it in await audit(field, folder))
            problems += host.bot.errors
        finally:
            await host.bot.kill()
    print(f"{len(field.threads)} cups, {host.kills} kills, {len(problems)} problems")
    print(*problems, sep="\n")
    return len(field.threads) == CUPS and not problems


async def audit(field: Series, folder: Path) -> list[str]:
    url, cups = sqlite_in(folder), len(field.threads)
    public = [*field.channel.seen_by(None)]
    sums = schema.standings.c
    best = await rows(
        url, select(sums.user_id).filter_by(period="all").order_by(sums.rating_change.desc())
    )
    leaders = [it for it in field.home.text.splitlines() if it.startswith("🥇")]
    name = next(it.name for it in field.players if it.id == best[0].user_id)
    checks = {
        "there is not one match a cup": len(await rows(url, select(schema.matches))) == cups,
        "there is not one sign-up": len(await rows(url, select(schema.tournaments))) == cups + 1,
        "a champion was not told once": sum("champion" in it.content for it in public) == cups,
        "the players were not asked back once": cups
        == sum("You played last time" in it.content for it in field.ever_posted),
        "there is not one home post": sum(bool(it.button("Ping me")) for it in public) == 1,
        "the home post has the wrong leader": any(name in it for it in leaders),
    }
    return [problem for problem, holds in checks.items() if not holds]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    with tempfile.TemporaryDirectory() as folder:
        return not asyncio.run(run(Path(folder), parser.parse_args().seed))


if __name__ == "__main__":
    sys.exit(main())
