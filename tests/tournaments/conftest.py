from unittest.mock import AsyncMock

import pytest

from tests.tournaments.scenes import Night


@pytest.fixture
def night(club, monkeypatch):
    """Pictures would be most of a test's time, so there are none until a test asks."""
    for module in ("delivery.updates.endings", "tournaments.running.poster"):
        monkeypatch.setattr(f"bot.{module}.paint", AsyncMock(return_value=None))
    return Night(club)
