from unittest.mock import AsyncMock

import pytest

from tests.tournaments.scenes import Night


@pytest.fixture
def night(club, monkeypatch):
    # Painting each match's own podium would be most of a test's time.
    monkeypatch.setattr("bot.delivery.endings.paint", AsyncMock(return_value=None))
    return Night(club)
