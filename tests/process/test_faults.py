"""The real process, on a Discord that fails."""

from tests.loopback.nights import night_of_faults
from tests.loopback.short_hands import RUN_SHORT_HANDS


async def test_matches_finish_and_hands_stay_private_when_a_tenth_of_calls_fail(tmp_path):
    night = await night_of_faults(
        tmp_path, tables=4, length="1 hand", seconds=0, drop_every=8, module=RUN_SHORT_HANDS
    )

    assert night.problems == []
    assert night.counts["matches"] >= 4
    assert night.counts["resumes"] >= 1
    assert any(what.startswith("calls failed") for what in night.counts)
