"""A tournament run by the real process, which is killed with no warning."""

from tests.loopback.short_hands import RUN_SHORT_HANDS
from tests.loopback.tournaments import swiss_night


async def test_a_swiss_night_with_a_kill_counts_each_match_once(tmp_path):
    night = await swiss_night(
        tmp_path,
        players=8,
        rounds=2,
        kills=1,
        no_shows=0,
        withdrawals=1,
        limits=False,
        module=RUN_SHORT_HANDS,
    )

    assert night.problems == []
    assert night.counts["matches"] == 4
