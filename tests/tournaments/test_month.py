"""A month of a server that types only `/eights-home` and one `/tournament create`."""

from datetime import datetime
from zoneinfo import ZoneInfo

from tests.daily.scenes import now
from tests.home import scenes as home
from tests.home.test_month import a_stranger_finds_an_opponent
from tests.scenes import DAY, plain, ranking
from tests.tournaments.scenes import Nights

NEW_YORK = ZoneInfo("America/New_York")  # Its summer time begins on 8 March 2026.
FRIDAYS = [datetime(2026, 3, day, 20, tzinfo=NEW_YORK).timestamp() for day in (6, 13, 20, 27)]
AFTER = datetime(2026, 4, 3, 20, tzinfo=NEW_YORK).timestamp()


async def test_a_stranger_finds_an_opponent_and_four_cups_run_once_each(club, night):
    nights = Nights(club)
    await club.env.advance_time(datetime(2026, 3, 2, tzinfo=NEW_YORK).timestamp() - now(club))
    admin = await home.set_up(club)
    sam, rita = await a_stranger_finds_an_opponent(club)
    (lena,) = await home.listed(club, "Lena")  # Who never plays.
    nights.players = [sam, rita, *club.members("Tom", "Uma")]
    nights.rig()
    await club.wait(DAY)  # Rita has only just been pinged.
    options = {"starts": "Friday 8pm New York", "repeat": "weekly", "length": "1", "rounds": 1}
    await nights.confirm(
        admin, await nights.slash(admin, "create", name="Cup", **options), "Start then"
    )
    assert home.notified(club, "The sign-up for") == [{rita.id, lena.id}]
    assert FRIDAYS[1] - FRIDAYS[0] == (7 * 24 - 1) * 3600

    for number, (at, following) in enumerate(zip(FRIDAYS, [*FRIDAYS[1:], AFTER], strict=True), 1):
        for player in nights.players:
            await home.tap(player, "Sign up")
        assert f"Starts <t:{at:.0f}:F>, <t:{at:.0f}:R> · 4 players" in await home.reads(club)
        await nights.wait_until(at - 5)
        assert not nights.live_threads()
        if number == 1:
            await club.restart()
        await club.wait(10)
        assert f"🏆 Cup · <#{club.channel.id}>\n-# Round 1" in plain(home.home(club))

        if number == 2:
            await club.restart()
        # Each cup's kill comes after the last card, before the podium and the next sign-up.
        posting = f"/channels/{club.channel.id}/messages"
        club.env.inject_error("POST", posting, status=503, times=1)
        (thread,) = nights.live_threads()
        sam.channel = thread
        await sam.tap("7H", await sam.tap("My hand"))
        assert "Round 1 of 1" in nights.post.text
        await club.restart()
        sam.channel = club.channel

        text = await home.reads(club)
        assert f"Starts <t:{following:.0f}:F>" in text
        assert "4 players" not in text
        leader = ranking(await home.tap(rita, "Leaderboard"))[0]
        assert f"🥇 Sam · {leader[2].partition(',')[0]}" in text
        if number == 3:
            await club.restart()
            await club.wait(5)
        assert ["**Sam** is the champion" in it.text for it in nights.posts] == [True] * number + [
            False
        ]
        assert home.notified(club, "is the champion!").count({sam.id}) == number
        assert (
            home.notified(club, "You played last time")
            == [{it.id for it in nights.players}] * number
        )
        assert home.notified(club, "The sign-up for")[1:] == [{lena.id}] * number

    assert "Sam · 16 pts · 4 nights · 🏆\xa04" in plain(await nights.tap(sam, "Series table"))
    assert sum(it.is_thread for it in club.env.backend.channels.values()) == 4
    since_the_first = [it for it in club.public() if it.id >= nights.posts[0].id]
    assert len(since_the_first) == 4 * 2 + 3  # Podiums and pings; a sign-up and two invitations.
