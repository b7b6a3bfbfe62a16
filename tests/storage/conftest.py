"""Runs each storage test on SQLite and on PostgreSQL."""

import pytest

from storage.database import Database
from tests.postgres import fresh_postgres


@pytest.fixture
def file(tmp_path):
    return tmp_path / "eights.db"


@pytest.fixture
def sqlite_url(file):
    return f"sqlite+aiosqlite:///{file}"


@pytest.fixture
async def postgres_url():
    async with fresh_postgres() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def start():
    """Open databases that are closed when the test ends."""
    opened = []

    async def start(*args):
        opened.append(await Database.open(*args))
        return opened[-1]

    yield start
    for database in opened:
        await database.close()


@pytest.fixture
async def db(url, start):
    return await start(url)
