"""Fills a SQLite file with a server's year: a few matches really played, and copies of them."""

import asyncio
import random
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.boards import FIRST_USER, GUILD, Row, store
from bot.computer.levels import Level
from bot.engine.choices import Length
from bot.scoring.boards import Period
from bot.scoring.champions import last_month, start_of
from bot.scoring.daily import DAY
from bot.tables.live import ledger
from storage import schema
from storage.database import Database
from storage.migrate import REVISIONS
from storage.scores import daily_boards, seasons
from tests.loopback.seeding import dealt, steps
from tests.tables.scenes import having

REGULAR = FIRST_USER  # Who has played the most: one match in fifty, and every daily deal.
YEAR = 365 * 24 * 60 * 60

_ORIGINALS = 12
_ALWAYS_WHOLE = 50  # Only the newest matches and the regular's are copied with their moves.


@dataclass(frozen=True, slots=True)
class Size:
    name: str
    matches: int
    players: int
    daily: int  # Attempts a day.


SMALL, LARGE = Size("small", 200, 20, 5), Size("large", 100_000, 20_000, 2000)


def seeded(folder: Path, size: Size) -> Path:
    """Return the file, which is kept for the rest of the day."""
    path = folder / f"{size.name}-{datetime.now(UTC):%F}-{REVISIONS[-1]}.db"
    if not path.exists():
        folder.mkdir(exist_ok=True)
        for old in folder.glob(f"{size.name}-*"):
            old.unlink()
        draft, chance = path.with_suffix(".draft"), random.Random(size.matches)
        asyncio.run(_fill(f"sqlite:///{draft}", size, chance))
        with closing(sqlite3.connect(draft)) as file, file:
            file.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -200000")
            _copy_originals(file, size, chance)
        draft.rename(path)
    return path


async def _fill(url: str, size: Size, chance: random.Random) -> None:
    database = await Database.open(url)
    await _play_originals(database)
    await _add_players(database, size, chance)
    await _add_daily_attempts(database, size, chance)
    await database.close()


async def _play_originals(database: Database) -> None:
    for number in range(1, _ORIGINALS + 1):
        people, length = (2, 1, 3, 2)[number % 4], Length("hands", 1 + number % 3)
        table = dealt(f"original {number}", people, [Level.NORMAL] * (people == 1), length)
        table = having(table, id=number, community=1, channel_id=number)
        await database.save(ledger.change(None, table, 1, 0))
        for version, after in enumerate(steps(table), 2):
            await database.save(ledger.change(table, after, version, 0))
            table = after
        await database.save(ledger.removal(table, version + 1, 0))


async def _add_players(database: Database, size: Size, chance: random.Random) -> None:
    """Everyone is on every leaderboard, and on those of a year's seasons."""
    months = [Period.MONTH.key(time.time())]
    for _ in range(12):
        months.append(last_month(start_of(months[-1])))
    periods = {*months, *(it.key(time.time()) for it in Period)}
    people = [{"guild_id": GUILD, "user_id": FIRST_USER + it} for it in range(size.players)]
    await store(database, schema.names, ({**it, "name": "Player"} for it in people))

    def standings() -> Iterator[Row]:
        for person in people:
            sums = {name: chance.randint(1, 200) for name in schema.SUMS}
            sums |= {"hidden": False, "rating_change": round(chance.gauss(0, 100_000))}
            yield from (person | sums | {"period": it} for it in periods)

    await store(database, schema.standings, standings())
    for month in months[1:]:
        await database.write(seasons.close, GUILD, month)


async def _add_daily_attempts(database: Database, size: Size, chance: random.Random) -> None:
    """Today's are in too, but for the regular's."""
    today, others = datetime.now(UTC).date(), range(REGULAR + 1, FIRST_USER + size.players)
    for ago in range(365):
        day, people = today - ago * DAY, sorted(chance.sample(others, size.daily))
        row = {"day": str(day), "story": ""}
        rows = (
            row
            | {"user_id": it, "table_id": -ago * size.players - it % size.players - 1}
            | {"status": "won" if chance.random() < 0.5 else "lost", "score": chance.randrange(99)}
            for it in [REGULAR] * (ago > 0) + people
        )
        await store(database, schema.daily_attempts, rows)
    for wins in range(30):
        gains = {"played": 30, "finished": 30, "wins": wins, "points": chance.randrange(999)}
        await database.write(daily_boards.add, today, others[wins::30], **gains)


def _copy_originals(file: sqlite3.Connection, size: Size, chance: random.Random) -> None:
    now, copies = time.time(), []
    for number in range(size.matches):
        people = chance.sample(range(REGULAR + 1, FIRST_USER + size.players), 3)
        if regular := number % 50 == 49 or number >= size.matches - 20:
            people[0] = REGULAR
        whole = regular or number >= size.matches - _ALWAYS_WHOLE
        at = now - YEAR * (1 - number / size.matches)
        copies.append((number + 100, chance.randint(1, _ORIGINALS), at, whole, *people))
    file.execute("CREATE TEMP TABLE copies (id, original, at, whole, first, second, third)")
    file.executemany("INSERT INTO copies VALUES (?, ?, ?, ?, ?, ?, ?)", copies)
    changed = {
        "guild_id": str(GUILD),
        "table_id": "id",
        "evening": "id",
        "ended_at": "at",
        "code": "iif(whole, code, id || '-' || number)",
        "user_id": "CASE user_id WHEN 1 THEN first WHEN 2 THEN second WHEN 3 THEN third END",
    }
    results = schema.matches, schema.match_scores, schema.deals, schema.deal_scores
    for table in (*results, schema.moves):
        columns = table.columns.keys()
        file.execute(
            f"INSERT INTO {table.name} ({', '.join(columns)})"
            f" SELECT {', '.join(changed.get(it, it) for it in columns)}"
            f" FROM copies CROSS JOIN {table.name} ON guild_id = 1 AND table_id = original"
            f" WHERE {'TRUE' if table in results else 'whole'}"
        )
    for table in schema.metadata.tables.values():
        if "guild_id" in table.columns:
            file.execute(f"DELETE FROM {table.name} WHERE guild_id = 1")
