import pytest

from tests.daily.conftest import no_workers  # noqa: F401  # A fixture.
from tests.home.scenes import set_up


@pytest.fixture
async def admin(club):
    """The manager who has posted the home in the club's channel."""
    return await set_up(club)
