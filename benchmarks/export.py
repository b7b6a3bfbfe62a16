"""Measures one player's export: extra memory and the longest block of the event loop.

On SQLite it then deletes the player, and times how long a move waits for the erasure.

python -m benchmarks.export [--matches 10000] [--url EMPTY_DATABASE]
"""

import argparse
import asyncio
import gc
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context

import psutil

from benchmarks.boards import FIRST_USER, GUILD, NOW, Row, store
from storage import people, schema
from storage.changes import Change
from storage.connections.address import Address
from storage.database import Database, Transaction
from storage.export import export
from storage.upkeep import inspection

DEALS = 8  # In a match.
MOVES = 25  # Of each of the two seats, in a deal.
UPLOAD_LIMIT = 10 * 1024 * 1024
LIMIT_MB = 100
LIMIT_MS = 50
TICK = 0.001
CARDS = [f"{rank}{suit}" for rank in [*range(2, 11), *"JQKA"] for suit in "CDHS"]


async def fill(url: str, count: int) -> None:
    if (await inspection.inspect(url)).revision is not None:
        sys.exit("The benchmark fills its database with made-up results. Name an empty one.")
    chance = random.Random(8)
    ids = sorted(chance.getrandbits(56) for _ in range(count))
    tables = [{"guild_id": GUILD, "table_id": table_id} for table_id in ids]
    seats = [{"seat": n, "name": f"Player {n}", "user_id": FIRST_USER + n} for n in (0, 1)]

    def ended() -> Row:
        return {"ended_at": NOW - chance.random() * 1e8, "counts": True}

    def deals() -> Iterator[Row]:
        return ({**table, "number": deal} for table, deal in product(tables, range(DEALS)))

    match = {"evening": 1, "deals": DEALS, "ended_early": False, "setup": "{}"}
    result = {"place": 1, "won": True, "attendance": "stayed"}
    score = {"won": False, "points": 0, "credited": True}
    deal = {"leader": 0, "record": "{}"}
    rows = {
        schema.matches: ({**table, **match, **ended()} for table in tables),
        schema.match_scores: (
            {**table, **seat, **result, "total": chance.randrange(300)}
            for table, seat in product(tables, seats)
        ),
        schema.deals: (
            {**it, **deal, **ended(), "code": chance.randbytes(10).hex()} for it in deals()
        ),
        schema.deal_scores: (
            {**it, **seat, **score, "penalty": chance.randrange(99)}
            for it in deals()
            for seat in seats
        ),
        schema.moves: (
            {
                **it,
                "deal": it["number"],
                "number": number,
                "seat": number % 2,
                "notation": chance.choice(CARDS),
                "mover": "person",
            }
            for it in deals()
            for number in range(2 * MOVES)
        ),
    }
    database = await Database.open(url)
    for table, made in rows.items():
        await store(database, table, made)
    await database.close()


def fill_apart(url: str, count: int) -> None:
    """Memory that filling had freed in this process would hide what the export takes."""
    asyncio.run(fill(url, count))


async def measure(url: str) -> bool:
    database, process = await Database.open(url), psutil.Process()
    gc.freeze()  # As the bot does once it has started.
    before = peak = process.memory_info().rss
    longest, began = 0.0, time.perf_counter()
    exporting = asyncio.create_task(export(database, FIRST_USER, UPLOAD_LIMIT))
    while not exporting.done():
        slept = time.perf_counter()
        await asyncio.sleep(TICK)
        peak = max(peak, process.memory_info().rss)
        longest = max(longest, time.perf_counter() - slept - TICK)
    sizes = ", ".join(f"{len(file.data) / 1e6:.1f}" for file in exporting.result())
    extra = (peak - before) / 1e6
    print(f"Exported in {time.perf_counter() - began:.1f} s, to files of {sizes} MB")
    print(f"Extra memory: {extra:.1f} MB (limit {LIMIT_MB})")
    print(f"Longest block of the loop: {longest * 1000:.1f} ms (limit {LIMIT_MS})")

    if path := Address.parse(url).path:
        size = path.stat().st_size / 1e6
        await database.write(people.forget, FIRST_USER)
        held, version = 0.0, 0
        while await database.read(_erasures_due):
            began, version = time.perf_counter(), version + 1
            await database.save(Change(1, GUILD, 1, version, NOW, "{}"))
            held = max(held, time.perf_counter() - began)
            await asyncio.sleep(TICK)
        print(f"Erasing from {size:.0f} MB held a move for {held:.2f} s at most")
    await database.close()
    return extra < LIMIT_MB and longest * 1000 <= LIMIT_MS


def _erasures_due(connection: Transaction) -> bool:
    return bool(connection.exec_driver_sql("PRAGMA user_version").scalar())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--url", help="an empty database; temporary SQLite by default")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        url = options.url or f"sqlite:///{folder}/games.db"
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(fill_apart, url, options.matches).result()
        print(f"{options.matches:,} matches, {options.matches * DEALS * MOVES:,} of their moves")
        sys.exit(0 if asyncio.run(measure(url)) else 1)


if __name__ == "__main__":
    main()
