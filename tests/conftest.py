"""Settings and fixtures that every test shares."""

import asyncio
import logging
import os

import pytest
from hypothesis import HealthCheck, settings

from bot.delivery.painter import PAINTERS
from bot.screens.pictures.charts import rating_chart
from tests.club import Club

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where everything is installed, as in CI, a test that skips has failed."""
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def painter():
    """Start the process that draws charts, which can take longer than simcord will wait."""
    asyncio.run(PAINTERS.run(rating_chart, [1000, 1016], "Match"))


@pytest.fixture
def logged_errors():
    """The errors logged so far. A test fails unless it takes out each one that it expects."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.root.addHandler(handler)
    yield records
    logging.root.removeHandler(handler)
    assert [handler.format(record) for record in records] == []


@pytest.fixture
async def club(tmp_path, monkeypatch, painter, logged_errors):
    club = Club(f"sqlite+aiosqlite:///{tmp_path / 'games.db'}", monkeypatch)
    await club.open()
    yield club
    await club.close()
    club.env.raise_errors()
