"""Voids the oldest of a server's 100,000 matches and undoes that, while another table plays.

python -m benchmarks.voids [--matches 100000] [--url EMPTY_DATABASE]
"""

import argparse
import asyncio
import gc
import random
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable
from itertools import count

from sqlalchemy import Connection, Table, select

from benchmarks.boards import FIRST_USER, GUILD, NOW, Row, analyse, open_empty, store
from bot.community import Community
from bot.computer.pool import SEARCHERS
from bot.moderation.preview import preview
from bot.moderation.recounter import Recounter
from bot.scoring.moderating import By, OneMatch
from bot.tables.live.awards import Awards
from bot.tables.opening.rule_sets import DEFAULT_SETUP
from bot.tables.state.snapshots import write_setup
from storage import schema
from storage.changes import Change
from storage.database import Database
from storage.moderation import recounts, repairs

MATCHES_A_PLAYER = 100  # The server has one player for so many matches.
SEATS = (2, 2, 2, 3, 4)
HANDS = 3
BETWEEN_MATCHES = 300  # Seconds.
LIMIT_SECONDS = 30  # For each of showing what would change, voiding and undoing.
LIMIT_MOVE_MS = 250  # For the slowest commit of a move meanwhile.
MODERATOR = By(1, NOW)


def made_up(matches: int) -> dict[Table, list[Row]]:
    """Return a history whose ratings are all still to be worked out."""
    chance, setup = random.Random(8), write_setup(DEFAULT_SETUP)
    players = range(FIRST_USER, FIRST_USER + max(matches // MATCHES_A_PLAYER, max(SEATS)))
    rows: defaultdict[Table, list[Row]] = defaultdict(list)
    rows[schema.names] = [{"guild_id": GUILD, "user_id": it, "name": "Player"} for it in players]
    for number in range(matches):
        key = {"guild_id": GUILD, "table_id": number + 1}
        end = {**key, "ended_at": NOW - (matches - number) * BETWEEN_MATCHES, "counts": True}
        match = {"evening": 0, "deals": HANDS, "ended_early": False, "setup": setup}
        rows[schema.matches].append(end | match | {"purpose": "lobby", "tapered": True})
        hand = {"code": "", "leader": 0, "record": ""}
        rows[schema.deals] += [end | hand | {"number": it} for it in range(HANDS)]
        for seat, user_id in enumerate(chance.sample(players, chance.choice(SEATS))):
            who = {**key, "seat": seat, "name": "Player", "user_id": user_id, "won": not seat}
            result = {"total": 10 * seat, "place": seat + 1, "attendance": "stayed"}
            rows[schema.match_scores].append(who | result | {"rating_change": 0})
            score = {"penalty": seat, "points": 0 if seat else 10, "credited": True}
            rows[schema.deal_scores] += [who | score | {"number": it} for it in range(HANDS)]
    return rows


def count_everything(connection: Connection) -> None:
    recounts.begin(connection, GUILD, 0)
    recounts.queue(connection, GUILD)


def scores(connection: Connection) -> list[int]:
    """Return a hash of each SQL table that a recount writes."""
    written = schema.standings, schema.achievements, schema.match_scores
    return [hash(frozenset(connection.execute(select(it)).all())) for it in written]


async def measure(database: Database, what: str, work: Awaitable[object], table: int) -> bool:
    """Time some work, and the commits of a table in another server that moves all the while."""
    task, began, slowest = asyncio.ensure_future(work), time.perf_counter(), 0.0
    for version in count(1):
        due = time.perf_counter() + 0.02
        if (await asyncio.wait([task], timeout=0.02))[0]:
            break
        await database.save(Change(table, Community(GUILD + 1), table, version, NOW, "{}"))
        slowest = max(slowest, (time.perf_counter() - due) * 1000)
    await task
    seconds = time.perf_counter() - began
    print(
        f"{what:8}{seconds:6.1f} s (limit {LIMIT_SECONDS}); "
        f"slowest move {slowest:.0f} ms (limit {LIMIT_MOVE_MS})"
    )
    return seconds < LIMIT_SECONDS and slowest < LIMIT_MOVE_MS


async def run(url: str, matches: int) -> bool:
    database = await open_empty(url)
    recounter = Recounter(database, Awards(database, SEARCHERS))
    for table, rows in made_up(matches).items():
        await store(database, table, rows)
    await analyse(url)
    await database.write(count_everything)
    await recounter.recount(GUILD)
    before, oldest = await database.read(scores), OneMatch(1)
    chosen = await database.read(repairs.voidable, GUILD, MODERATOR.user_id, oldest)
    gc.freeze()  # As the running bot does.

    async def void() -> None:
        await database.write(repairs.void, GUILD, MODERATOR, oldest, chosen)
        await recounter.recount(GUILD)

    async def undo() -> None:
        await database.write(repairs.undo, GUILD, MODERATOR, 1)
        await recounter.recount(GUILD)

    print(f"The oldest of {matches:,} matches")
    passed = await measure(database, "Preview", preview(database, GUILD, chosen, None), -1)
    passed &= await measure(database, "Void", void(), -2)
    changed = await database.read(scores) != before
    passed &= await measure(database, "Undo", undo(), -3)
    restored = await database.read(scores) == before
    print(f"The void changed the scores: {changed}. The undo brought them back: {restored}.")
    await database.close()
    return passed and changed and restored


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--url", help="an empty database; temporary SQLite by default")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        url = asked.url or f"sqlite:///{folder}/voids.db"
        sys.exit(0 if asyncio.run(run(url, asked.matches)) else 1)


if __name__ == "__main__":
    main()
