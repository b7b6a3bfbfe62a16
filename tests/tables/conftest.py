"""A real SQLite file, and a clock that moves only when a test says so."""

import asyncio
import shutil

import pytest

from bot.tables.live.tables import Tables
from storage.database import Database
from storage.errors import Unavailable


class Clock:
    """The time of the tables and of the event loop's timers."""

    now = 1000.0

    def __call__(self):
        return self.now

    async def go_to(self, *moments):
        """Stop at each moment until everything that is due by then has been done."""
        for self.now in moments:
            while True:
                for _ in range(3):
                    await asyncio.sleep(0)
                if not (work := asyncio.all_tasks() - {asyncio.current_task()}):
                    break
                await asyncio.wait(work)


@pytest.fixture
async def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(asyncio.get_running_loop(), "time", clock)
    return clock


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    file = tmp_path_factory.mktemp("empty") / "games.db"

    async def create():
        await (await Database.open(f"sqlite:///{file}")).close()

    asyncio.run(create())
    return file


@pytest.fixture
async def database(empty_database, tmp_path, logged_errors):
    database = await Database.open(f"sqlite:///{shutil.copy(empty_database, tmp_path)}")
    yield database
    await database.close()


@pytest.fixture
async def tables(database, clock):
    tables = Tables(database, clock)
    yield tables
    await tables.close()


@pytest.fixture
def fail_next_commit(database):
    """Have the next commit fail: before it reaches the file or, if `kept`, just after."""

    def fail(*, kept=False):
        async def save(change):
            del database.save
            if kept:
                await database.save(change)
            raise Unavailable("The disk is full.")

        database.save = save

    return fail
