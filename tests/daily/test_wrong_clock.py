"""A system clock that is ahead for a few minutes does nothing that cannot be undone."""

from contextlib import contextmanager
from datetime import UTC, datetime

import pytest

from bot import app
from bot.sure_clock import BELIEVED_AFTER, LOOK_AGAIN
from storage import daily, servers
from storage.upkeep import copies
from tests.daily.scenes import WIN, now, play
from tests.scenes import DAY, seat, store, strangers

AHEAD = 40 * DAY
GONE = 4242  # A server that has removed the bot.


@contextmanager
def clock_ahead(club, seconds):
    """Set the clock of the bot's machine, and not Discord's."""
    true, lead = app._now, [seconds]
    club.monkeypatch.setattr(app, "_now", lambda: true() + lead[0])
    club.bot.services.tables.clock = app._now
    yield
    lead[0] = 0


def copy_made(club):
    made = datetime.fromtimestamp(now(club), UTC)
    folder = copies.folder_of(club.bot.services.database.path)
    (copy := folder / f"{made:%Y-%m-%dT%H%M%S.%fZ}_before-upgrade").mkdir(parents=True)
    return copy


@pytest.mark.parametrize("restarts", [0, 2])
async def test_nothing_is_unsealed_closed_or_deleted(club, today, alice, restarts):
    await store(club, seat(alice), *strangers(1), at=now(club))
    await club.bot.services.database.write(servers.removed, GONE, now(club))
    copy, bob = copy_made(club), club.member("Bob")
    await bob.slash("eights quick")
    await play(alice, WIN[0])

    with clock_ahead(club, AHEAD):
        for _ in range(restarts):
            await club.restart()
            await club.wait(5 * 60)
        club.dispatch("ready")  # As after a new connection.
        await alice.slash("daily")
        await alice.tap(WIN[1])
        assert "No season has ended" in (await alice.slash("seasons")).text
        await club.wait(10 * 60)
    await club.wait(2 * BELIEVED_AFTER)
    await club.restart()
    await club.wait(2 * BELIEVED_AFTER)

    read = club.bot.services.database.read
    assert (await read(daily.deal, today.day)).sealed
    assert await read(servers.next_purge) is not None
    assert copy.exists()
    assert len((await bob.slash("eights quick")).cards) == 4
    await alice.slash("daily")
    for card in WIN[2:]:
        await alice.tap(card)
    assert "You won" in alice.last.text


async def test_a_clock_that_stays_ahead_is_believed_unless_discord_says_otherwise(
    club, today, alice
):
    copy = copy_made(club)
    (hosts_own := copy.with_name("XYZ_before-christmas")).mkdir()
    with clock_ahead(club, AHEAD):
        await club.restart()
        read = club.bot.services.database.read
        await club.wait(BELIEVED_AFTER - 60)
        await alice.slash("privacy")
        await club.wait(BELIEVED_AFTER - 60)
        assert (copy.exists(), (await read(daily.deal, today.day)).sealed) == (True, True)
        await club.wait(60 + LOOK_AGAIN)
        assert (copy.exists(), (await read(daily.deal, today.day)).sealed) == (False, False)
    assert hosts_own.exists()


async def test_a_running_bot_deletes_a_copy_when_its_week_is_up(club):
    copy = copy_made(club)
    await club.restart()
    await club.env.advance_time(7 * DAY - 60)
    assert copy.exists()
    await club.wait(61)
    assert not copy.exists()
