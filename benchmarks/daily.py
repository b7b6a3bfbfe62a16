"""Times the daily leaderboards after a year, and counts the opponent's searches in a rush.

python -m benchmarks.daily boards [--players 2000] [--days 365]
python -m benchmarks.daily rush [--players 2000]
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import partial

from benchmarks.boards import GUILD, medians, store
from benchmarks.crowd import percentile
from bot.computer.levels import Level
from bot.computer.players import choose
from bot.computer.pool import Computers
from bot.daily import days
from bot.daily.choosing import COMPUTER, OPPONENT, PERSON
from bot.engine.match import Deal, Match
from bot.engine.shuffles import deal_code
from bot.engine.views import SeatView
from bot.scoring.boards import Span
from bot.scoring.daily import DAY
from bot.workers import Workers
from storage import schema
from storage.database import Database
from storage.scores import daily_boards

TODAY = date(2026, 5, 31)  # The last of a week and of a month, when their boards are fullest.
MOST_MS = 100
ARRIVE_WITHIN = 20  # Seconds.
THINKS = 2
SLOWEST_REPLY = 2  # Seconds, for 95 replies in 100.


async def boards(url: str, players: int, history: int) -> bool:
    database, chance, people = await Database.open(url), random.Random(0), range(1, players + 1)
    await store(
        database, schema.names, ({"guild_id": GUILD, "user_id": it, "name": "Ann"} for it in people)
    )
    for day in (TODAY - ago * DAY for ago in range(history)):
        score, winners = chance.randrange(1, 99), set(chance.sample(people, players // 2))
        row = {"day": str(day), "table_id": day.toordinal(), "score": score, "story": ""}
        rows = (
            row | {"user_id": it, "status": "won" if it in winners else "lost"} for it in people
        )
        await store(database, schema.daily_attempts, rows)
        await database.write(daily_boards.add, day, people, played=1, finished=1)
        await database.write(daily_boards.add, day, [*winners], wins=1, points=score)
    pages = (partial(database.read, daily_boards.page, GUILD, it, TODAY, players, 0) for it in Span)
    times = await medians(*pages)
    await database.close()
    print(f"{players * history:,} attempts; a page with the reader's rank (limit {MOST_MS} ms)")
    for span, taken in zip(Span, times, strict=True):
        print(f"{span:6}{taken:8.1f} ms")
    return max(times) <= MOST_MS


class CountedWorkers(Workers):
    jobs = 0

    async def run(self, function: Callable, *args: object, low_priority: bool = False) -> object:
        self.jobs += 1
        return await super().run(function, *args, low_priority=low_priority)


async def rush(players: int) -> bool:
    """People mostly play the natural card, and one time in five any move at all."""
    workers, replies, counts = CountedWorkers(2), [], Counter()
    computers = Computers(workers)
    start = Match("", Deal.begin(deal_code("rush", 0), days.rules(TODAY), 2, COMPUTER), (0, 0))

    async def attempt(chance: random.Random) -> None:
        match = start
        await asyncio.sleep(chance.random() * ARRIVE_WITHIN)
        while match.deal.position.outcome is None and time.monotonic() < until:
            view = SeatView.of(match, match.deal.position.turn)
            if view.seat == PERSON:
                await asyncio.sleep(chance.random() * 2 * THINKS)
                move = (
                    choose(Level.NORMAL, view)
                    if chance.random() < 0.8
                    else chance.choice(view.moves())
                )
            else:
                began = time.monotonic()
                move = await computers.exact_move(OPPONENT, view)
                replies.append(time.monotonic() - began)
                counts["choices"] += len(view.moves()) > 1
            match = match.after(move)

    until = time.monotonic() + 2 * ARRIVE_WITHIN
    await asyncio.gather(*(attempt(random.Random(seed)) for seed in range(players)))
    workers.close()
    spread = [percentile(replies, share) for share in (0.5, 0.95, 1)]
    print(f"{counts['choices']:,} replies had a choice, and took {workers.jobs:,} searches")
    print("A reply (median, 95th, slowest):", *(f"{it:.2f}" for it in spread), "s")
    return spread[1] <= SLOWEST_REPLY


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["boards", "rush"])
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--days", type=int, default=365)
    asked = parser.parse_args()
    if asked.what == "rush":
        return not asyncio.run(rush(asked.players))
    with tempfile.TemporaryDirectory() as folder:
        return not asyncio.run(boards(f"sqlite:///{folder}/daily.db", asked.players, asked.days))


if __name__ == "__main__":
    sys.exit(main())
