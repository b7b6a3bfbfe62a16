"""Times the pairing of every round of a tournament, in each format and at each size of table.

python -m benchmarks.pairing [--players 256] [--rounds 10]
"""

import argparse
import random
import sys
import time

from bot.tournaments.state import Format
from tests.tournaments.nights import next_round, settled, started

TARGET = 1.0  # Seconds.


def slowest_round(players: int, seats: int, rounds: int, format_: Format) -> float:
    chance, began = random.Random(seats), time.perf_counter()
    night = started(players, seats=seats, format=format_, swiss_rounds=rounds)
    slowest = time.perf_counter() - began
    while not (night := settled(night, chance)).end:
        began = time.perf_counter()
        night = next_round(night)
        slowest = max(slowest, time.perf_counter() - began)
    return slowest


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=256)
    parser.add_argument("--rounds", type=int, default=10)
    asked = parser.parse_args()
    times = []
    for format_ in Format:
        for seats in range(2, 7):
            times.append(slowest_round(asked.players, seats, asked.rounds, format_))
            print(f"{format_:<8} {seats} seats: slowest round {times[-1] * 1000:6.0f} ms")
    return max(times) >= TARGET


if __name__ == "__main__":
    sys.exit(main())
