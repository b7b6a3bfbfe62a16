"""Times every leaderboard of one huge server, and of one a tenth its size, then a move's commit.

python -m benchmarks.boards [--urls EMPTY_DATABASE EMPTY_DATABASE]
"""

import argparse
import asyncio
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice, product

from sqlalchemy import Connection, Table, insert

from bot.scoring import ratings
from bot.scoring.boards import Board, Period
from bot.scoring.results import Attendance, MatchScore, MoveMade, Mover, Occupant
from storage import schema
from storage.changes import Change
from storage.connections.address import Address
from storage.database import Database
from storage.scores import boards
from storage.upkeep import inspection

PLAYERS = 100_000
ROUNDS = (4, 4, 4, 4, 1) * 2  # People at a table; each round gives every player one result.
GUILD = 1 << 60
FIRST_USER = 1 << 59
NOW = 1_800_000_000.0
REPEATS = 21
LIMIT_MS = 50
LIMIT_GROWTH = 2

Row = Mapping[str, object]


async def store(database: Database, table: Table, rows: Iterable[Row]) -> None:
    def write(connection: Connection, batch: list[Row]) -> None:
        connection.execute(insert(table), batch)

    remaining = iter(rows)
    while batch := list(islice(remaining, 20_000)):
        await database.write(write, batch)


def play_round(
    sums: list[Counter[str]], number: int, seats: int, chance: random.Random
) -> Iterator[Row]:
    """Seat everyone once, add to their sums, and yield their results."""
    order = chance.sample(range(len(sums)), len(sums))
    for first in range(0, len(order), seats):
        people = order[first : first + seats]
        places = list(range(1, seats + 1)) if seats > 1 else [chance.randint(1, 2)]
        scores = [
            MatchScore(Occupant("", person, None), 0, place, place == 1, Attendance.STAYED)
            for person, place in zip(people, places, strict=True)
        ]
        before = {person: ratings.START + sums[person]["rating_change"] for person in people}
        changes = ratings.changes(scores, before)
        for seat in range(seats):
            change = changes.get(seat)
            won = places[seat] == 1
            own = sums[people[seat]]
            own.update(matches=1, wins=won, deals=1, deals_won=won)
            own["points"] += won * chance.randrange(150)
            if change is None:
                own.update({"solo_matches": 1, f"{chance.choice(schema.LEVELS)}_wins": won})
            else:
                own.update(rated_matches=1, rating_change=change)
            yield {
                "guild_id": GUILD,
                "table_id": number * len(sums) + first,
                "seat": seat,
                "name": f"Player {people[seat]}",
                "user_id": FIRST_USER + people[seat],
                "total": 0,
                "place": places[seat],
                "won": won,
                "attendance": "stayed",
                "rating_change": change,
            }


async def open_empty(url: str) -> Database:
    if (await inspection.inspect(url)).revision is not None:
        sys.exit("The benchmark fills its databases with made-up results. Name empty ones.")
    return await Database.open(url)


async def fill(url: str, players: int) -> Database:
    """Load results in bulk, all in one week, so that everyone is on every board."""
    database = await open_empty(url)
    chance = random.Random(8)
    sums: list[Counter[str]] = [Counter() for _ in range(players)]
    for number, seats in enumerate(ROUNDS):
        await store(database, schema.match_scores, play_round(sums, number, seats, chance))
    keys = [{"guild_id": GUILD, "user_id": FIRST_USER + person} for person in range(players)]
    await store(database, schema.names, ({**key, "name": "Player"} for key in keys))
    await store(
        database,
        schema.standings,
        (
            {**key, "period": period, "hidden": False, **{name: own[name] for name in schema.SUMS}}
            for period in [period.key(NOW) for period in Period]
            for key, own in zip(keys, sums, strict=True)
        ),
    )
    await analyse(url)
    return database


async def analyse(url: str) -> None:
    """Do what PostgreSQL's autovacuum does within a minute of a bulk load."""
    if (address := Address.parse(url)).path is None:
        engine = address.engine()
        async with engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
            await connection.exec_driver_sql("VACUUM ANALYZE")
        await engine.dispose()


async def medians(*calls: Callable[[], Awaitable[object]]) -> list[float]:
    """Each call's median in milliseconds. They take turns, so that noise falls on all alike."""
    times: list[list[float]] = [[] for _ in calls]
    for _, (call, taken) in product(range(REPEATS), zip(calls, times, strict=True)):
        started = time.perf_counter()
        await call()
        taken.append((time.perf_counter() - started) * 1000)
    return [statistics.median(taken) for taken in times]


async def time_board(large: Database, small: Database, board: Board, period: Period) -> list[float]:
    def page(database: Database, number: int) -> Callable[[], Awaitable[boards.Page]]:
        return partial(database.read, boards.page, GUILD, board, period, NOW, number)

    last = PLAYERS // boards.PAGE_SIZE - 1
    # The slowest rank to count is that of whoever has the most people ahead.
    bottom = (await page(large, last)()).lines[-1].user_id
    rank = partial(large.read, boards.rank, GUILD, board, period, NOW, bottom)
    return [
        *await medians(page(small, 0), page(large, 0)),
        *await medians(page(large, last // 2), page(large, last), rank),
    ]


async def cpu_per_move(database: Database, together: int) -> float:
    """Milliseconds of this process's CPU for a move with a 2 kB snapshot, at 100 moves/s."""
    turns = 400 // together

    async def save(table: int, version: int) -> None:
        move = MoveMade(1, version, 0, "play 8S H", Mover.PERSON)
        snapshot = f"{version:04}" * 500
        await database.save(Change(table, GUILD, table, version, NOW, snapshot, moves=(move,)))

    started = 0.0
    for version in range(1, turns + 2):
        await asyncio.gather(*(save(-together - table, version) for table in range(together)))
        await asyncio.sleep(together / 100)
        started = started or time.process_time()
    return (time.process_time() - started) * 1000 / (turns * together)


async def run(large_url: str, small_url: str) -> bool:
    large, small = await fill(large_url, PLAYERS), await fill(small_url, PLAYERS // 10)
    print(f"{PLAYERS * len(ROUNDS):,} results, {PLAYERS:,} players; medians of {REPEATS}, in ms")
    headings = ("first/10", "first", "middle", "last", "my rank")
    print(" " * 14 + "".join(f"{heading:>10}" for heading in headings))
    slowest = growth = 0.0
    for board, period in product(Board, Period):
        times = await time_board(large, small, board, period)
        print(f"{board:7}{period:7}" + "".join(f"{taken:10.1f}" for taken in times))
        slowest, growth = max(slowest, *times), max(growth, times[1] / times[0])
    print(f"Slowest: {slowest:.1f} ms (limit {LIMIT_MS})")
    print(f"First page against a tenth of the size: {growth:.2f} times (limit {LIMIT_GROWTH})")
    for together in (1, 10):
        print(f"CPU a move, {together} a commit: {await cpu_per_move(large, together):.2f} ms")
    await large.close()
    await small.close()
    return slowest < LIMIT_MS and growth <= LIMIT_GROWTH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--urls", nargs=2, help="two empty databases; temporary SQLite by default")
    with tempfile.TemporaryDirectory() as folder:
        urls = parser.parse_args().urls or [f"sqlite:///{folder}/{name}.db" for name in "ab"]
        sys.exit(0 if asyncio.run(run(*urls)) else 1)


if __name__ == "__main__":
    main()
