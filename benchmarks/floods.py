"""Times one server's commands and moves while somebody in another floods `/stats` or `Hint`.

python -m benchmarks.floods [--seconds 25] [--matches 1000]
"""

import argparse
import asyncio
import gc
import itertools
import random
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from benchmarks.crowd import gather_parties, percentile
from bot.community import Community
from bot.computer.levels import Level
from bot.engine.views import SeatView
from bot.scoring.results import Occupant
from bot.tables.state.table import Table
from storage.database import Database
from tests.loopback import seeding
from tests.loopback.channels import ANSWER_WITHIN, Channel, Interaction, User
from tests.loopback.nights import NO_PAUSES, discord_with_art, playing, until_moving
from tests.loopback.players import Party, is_table
from tests.loopback.process import BotProcess, sqlite_in, until
from tests.loopback.server import LoopbackDiscord
from tests.storage import scenes

STATS_PER_SECOND = 40
HINTS_PER_SECOND = 30
LOBBIES_PER_SECOND = 2
TABLES = 5  # Of two people, and as many again of one person against `hard`.
THINKS = 0.5
MOST_SLOWDOWN = 2


async def store_matches(url: str, community: Community, user: User, count: int) -> None:
    pair = Occupant(user.name, user.id, None), scenes.BOB
    chance, database = random.Random(0), await Database.open(url)
    played = (
        scenes.played(*chance.sample(pair, 2), community=community, at=scenes.NOW + number)
        for number in range(count)
    )
    await asyncio.gather(*map(database.save, played))
    await database.close()


def hard_to_hint() -> Table:
    """Return a solo table at the moment with the most moves to search, of ten matches."""
    matches = (seeding.dealt(f"hint {number}", 1, [Level.EASY]) for number in range(10))
    moments = (moment for match in matches for moment in seeding.moments(match))
    return max(moments, key=lambda it: len(SeatView.of(it.match, it.to_move).moves()))


async def repeat(send: Callable[[], object], per_second: float, seconds: float) -> list:
    """Send at a steady rate, without waiting for answers, and return what was sent."""
    began, sent = time.monotonic(), []
    for number in range(int(per_second * seconds)):
        await asyncio.sleep(began + number / per_second - time.monotonic())
        sent.append(send())
    return sent


async def open_lobby(discord: LoopbackDiscord, channel: Channel) -> float:
    """Return the seconds from `/eights play` until the lobby can be seen and the host answered."""
    command = discord.slash(User("Host"), channel, "eights play")
    lobby = await until(lambda: next(filter(is_table, channel.seen_by(None)), None), 120)
    await command.wait()
    return max(lobby.posted_at - command.sent_at, command.took or float("inf"))


async def watch(
    discord: LoopbackDiscord, parties: list[Party], spare: list[Channel], seconds: float
) -> dict[str, list[float]]:
    began, chance = time.monotonic(), random.Random(0)

    async def soon(channel: Channel) -> float:
        await asyncio.sleep(chance.random() / LOBBIES_PER_SECOND)  # Out of step with the flood.
        return await open_lobby(discord, channel)

    lobbies = await repeat(
        lambda: asyncio.create_task(soon(spare.pop())), LOBBIES_PER_SECOND, seconds
    )
    await asyncio.sleep(ANSWER_WITHIN)

    def during(party: Party) -> list[Interaction]:
        return [it.tap for it in party.attempts if 0 <= it.tap.sent_at - began < seconds]

    solos = [during(party) for party in parties if len(party.players) == 1]
    return {
        "/eights play": await asyncio.gather(*lobbies),
        "a move": [tap.took or float("inf") for party in parties for tap in during(party)],
        "a round against hard": [
            after.sent_at - before.sent_at - THINKS
            for taps in solos
            for before, after in itertools.pairwise(taps)
            if after.sent_at - before.sent_at > THINKS  # Naming a suit takes no thought.
        ],
    }


def report(times: dict[str, list[float]], usual: dict[str, list[float]]) -> bool:
    ratios = {what: percentile(times[what], 0.5) / percentile(usual[what], 0.5) for what in times}
    for what, taken in times.items():
        spread = ", ".join(f"{percentile(taken, share) * 1000:.0f}" for share in (0.5, 0.95, 1))
        verdict = "" if ratios[what] <= MOST_SLOWDOWN else ": MISSED"
        print(
            f"  {what}, {len(taken)} times (median, 95th, slowest): {spread} ms; "
            f"median {ratios[what]:.2f} times the usual{verdict}",
            flush=True,
        )
    return max(ratios.values()) <= MOST_SLOWDOWN


async def run(folder: Path, seconds: float, matches: int) -> bool:
    async with discord_with_art() as discord:
        habits = {"think": lambda: asyncio.sleep(THINKS), "patience": 5, "length": "1 hand"}
        parties = gather_parties(discord, TABLES, 2, **habits)
        parties += gather_parties(discord, TABLES, 1, computers=1, level="hard", **habits)
        spare = [discord.add_channel() for _ in range(int(3 * LOBBIES_PER_SECOND * seconds))]

        veteran, home = User("Vera"), discord.add_channel()
        await store_matches(sqlite_in(folder), home.guild_id, veteran, matches)
        solo = Party(discord, discord.add_channel(), 1)
        table = seeding.place(solo, hard_to_hint())
        table = replace(table, seats=tuple(replace(it, hinted=True) for it in table.seats))
        await seeding.store(sqlite_in(folder), [table])
        asker = seeding.show_hand(solo, table)

        def stats() -> Interaction:
            return discord.slash(veteran, home, "stats")

        def hint() -> Interaction:
            return discord.tap(asker.user, asker.hand, asker.hand.button("Hint"))

        async with BotProcess(discord, folder, **NO_PAUSES) as bot, playing(parties):
            await until_moving(parties)
            await asyncio.gather(stats().wait(), hint().wait(), asyncio.sleep(seconds / 5))
            gc.disable()  # A collection here would be timed as if the bot had been slow.
            print("No flood")
            usual = await watch(discord, parties, spare, seconds)
            within = [report(usual, usual)]
            for send, rate in ((hint, HINTS_PER_SECOND), (stats, STATS_PER_SECOND)):
                sent, times = await asyncio.gather(
                    repeat(send, rate, seconds), watch(discord, parties, spare, seconds)
                )
                shown = [it.original.text for it in sent if it.original]
                served = sum(("💡" if send is hint else veteran.name) in it for it in shown)
                refused = sum("too fast" in it for it in shown)
                print(f"{send.__name__}, {rate} a second: {served} served, {refused} refused")
                if not served:
                    raise RuntimeError(
                        f"The flood asked for nothing costly: {shown[:1]}\n{bot.log}"
                    )
                within.append(report(times, usual))
        if bot.errors:
            raise RuntimeError(f"The bot logged errors:\n{bot.log}")
    return all(within)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=25, help="to measure each of three runs")
    parser.add_argument("--matches", type=int, default=1000, help="of whoever floods /stats")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return not asyncio.run(run(Path(folder), asked.seconds, asked.matches))


if __name__ == "__main__":
    sys.exit(main())
