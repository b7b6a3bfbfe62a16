"""A month of a server in which the only command ever typed is `/eights-home`."""

from tests.daily.scenes import HANDS, LOSS, STOCK, WIN, deal, until_midnight
from tests.home.scenes import BUTTONS, calls, edits, home, listed, reads, tap, win_from_lobby
from tests.scenes import DAY, ranking

NOBODY = "Nobody leads this month yet"


async def play_daily(member, *cards):
    await member.tap("Play", await tap(member, "Daily deal"))
    for card in cards:
        await member.tap(card)


async def a_stranger_finds_an_opponent(club):
    """Sam, who knows no command, beats Rita, who was on the list. Return the two."""
    (rita,), sam = await listed(club, "Rita"), club.member("Sam")
    await club.restart()
    await tap(sam, "Play")
    assert f"Open lobby in <#{club.channel.id}>" in await reads(club)
    assert "I have pinged 1 player" in (await sam.tap("Find players")).text
    (call,) = calls(club)
    assert f"<@{rita.id}>" in call.text

    await club.restart()
    await club.wait(30 * 60)  # A lobby that has called nobody closes after 15 minutes.
    await rita.tap("Join", call)
    assert "2 of 7 seats" in await reads(club)
    await sam.tap("Join", next(it for it in club.public() if "Start" in it.labels))
    await win_from_lobby(club, sam)
    await club.restart()  # Before the post has caught up.
    text = await reads(club)
    assert "🥇 Sam · +16" in text
    assert "Rita" not in text
    assert "Open lobby" not in text
    return sam, rita


async def test_a_stranger_finds_an_opponent_and_the_post_is_right_all_month(club, admin):
    assert home(club).labels == BUTTONS
    assert NOBODY in await reads(club)
    sam, rita = await a_stranger_finds_an_opponent(club)
    assert ranking(await tap(rita, "Leaderboard"))[0][1] == "Sam"

    club.rig(HANDS, STOCK)
    for streak in ("", " · 🔥 2 days in a row here"):
        await deal(club)
        await play_daily(sam, *WIN)
        await play_daily(rita, *LOSS)
        await club.restart()
        await until_midnight(club, 5)
        assert f"Yesterday's deal · 1 of 2 won\n-# Best: Sam, +95{streak}\n" in await reads(club)
    await until_midnight(club, 5)
    assert "Yesterday" not in await reads(club)

    calls_so_far = len(club.env.http_requests)
    await club.env.advance_time(20 * DAY)
    assert len(club.env.http_requests) == calls_so_far
    before = edits(club)
    await club.restart()
    assert "Sam" in await reads(club)
    assert edits(club) == before

    await club.env.advance_time(9 * DAY)
    assert NOBODY in await reads(club)
    assert edits(club) == before + 1
    board = await tap(sam, "Leaderboard")
    assert "This month" in board.text
    assert ranking(board) == []
