"""How often a person on a list may be pinged, and how often one may look for players."""

from storage import ping_list
from tests.storage.scenes import NOW

HOUR = 3600


async def test_three_a_day_from_all_servers_and_ever_fewer_for_whoever_never_comes(db):
    async def pinged_at(servers, hours):
        """Somebody looks for players in each server at each of these hours."""
        return [
            hour
            for hour in hours
            for server in servers
            if await db.write(ping_list.claim, server, "games", [7], NOW + hour * HOUR, 5)
        ]

    for server in (1, 2):
        await db.write(ping_list.join, server, 7, ["games"])
    assert await db.read(ping_list.candidates, 1, "games", NOW, 5) == [7]
    assert await pinged_at([1, 2], [0, 0.5, 1, 2, 3, 23]) == [0, 1, 2]
    later = await pinged_at([1], range(36, 24 * 60, 24))
    assert [hour // 24 for hour in later] == [1, 2, 3, 9, 15, 21, 27, 57]


async def test_one_person_can_search_six_times_a_day_and_a_channel_once_in_ten_minutes(db):
    for hour in range(6):
        assert await db.read(ping_list.next_search, hour, 7, hour * HOUR) == hour * HOUR
        await db.write(ping_list.note_search, 1, hour, 7, hour * HOUR)
    assert await db.read(ping_list.next_search, 9, 7, 6 * HOUR) == 24 * HOUR
    assert await db.read(ping_list.next_search, 5, 8, 5 * HOUR) == 5 * HOUR + 600
