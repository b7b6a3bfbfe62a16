"""Counts the daily opponent's searches in a rush, and times its replies.

python -m benchmarks.daily [--players 2000]
"""

import argparse
import asyncio
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from datetime import date

from benchmarks.crowd import percentile
from bot.computer.levels import Level
from bot.computer.players import choose
from bot.computer.pool import Computers
from bot.daily import days
from bot.daily.choosing import COMPUTER, OPPONENT, PERSON
from bot.engine.match import Deal, Match
from bot.engine.shuffles import deal_code
from bot.engine.views import SeatView
from bot.workers import Workers

TODAY = date(2026, 5, 31)
ARRIVE_WITHIN = 20  # Seconds.
THINKS = 2
SLOWEST_REPLY = 2  # Seconds, for 95 replies in 100.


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
    parser.add_argument("--players", type=int, default=2000)
    return not asyncio.run(rush(parser.parse_args().players))


if __name__ == "__main__":
    sys.exit(main())
