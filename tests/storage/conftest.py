"""Runs each storage test on SQLite and on PostgreSQL."""

import shutil

import pytest

from storage import migrate
from storage.database import Database
from tests.postgres import fresh_postgres

NEXT = """
import sqlalchemy as sa
from alembic import op

revision = "next"
down_revision = "{head}"

def upgrade():
    op.create_table("trophies", sa.Column("id", sa.Integer))
    op.execute("UPDATE tables SET snapshot = 'rewritten'")
    op.execute("{last}")
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(last="SELECT 1"):
        scripts = shutil.copytree(migrate.SCRIPTS, tmp_path / "100% new")
        script = NEXT.format(head=migrate.REVISIONS[-1], last=last)
        (scripts / "versions" / "next.py").write_text(script)
        monkeypatch.setattr(migrate, "SCRIPTS", scripts)
        monkeypatch.setattr(migrate, "REVISIONS", (*migrate.REVISIONS, "next"))

    return install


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
