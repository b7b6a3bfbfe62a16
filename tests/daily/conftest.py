import pytest

from bot.computer import pool
from tests.daily.scenes import HANDS, STOCK, deal, until_midnight


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    """Only this process has the pack stacked."""

    async def run(function, *args, low_priority=False):
        return function(*args)

    monkeypatch.setattr(pool.SEARCHERS, "run", run)


@pytest.fixture
async def today(club):
    """Early in a day, with a stacked Classic deal whose par is 17."""
    await until_midnight(club, 5)
    club.rig(HANDS, STOCK)
    return await deal(club)


@pytest.fixture
def alice(club):
    return club.member("Alice")
