"""A streak of daily deals earns achievements, which hold in every server."""

from datetime import timedelta

from sqlalchemy import insert

from storage import schema
from tests.daily.scenes import LOSS, WIN, deal, play, until_midnight
from tests.scenes import abroad, plain


async def test_the_thirtieth_day_in_a_row_is_told_in_its_result_and_only_then(club, today, alice):
    earlier = [
        (str(today.day - timedelta(n)), alice.id, n, None, "won", 1, "") for n in range(1, 30)
    ]
    await club.bot.services.database.write(
        lambda connection: connection.execute(insert(schema.daily_attempts).values(earlier))
    )
    before = plain(await abroad(club, alice).slash("achievements"))
    assert "⭐ A full week" in before
    assert "🔒 A full month · 29/30" in before

    result = await play(alice, *LOSS)
    assert "1 new achievement\n⭐ A full month" in plain(result)
    assert "Achievements 2 of 30" in plain(await alice.tap("Achievements", result))

    await until_midnight(club, 3600)
    await deal(club)
    result = plain(await play(alice, *LOSS))
    assert "Streak: 31 days" in result
    assert "achievement" not in result


async def test_a_daily_winner_is_told_why_first_win_is_still_locked(club, today, alice):
    await play(alice, *WIN)
    listed = plain(await alice.slash("achievements"))
    assert "🔒 First win" in listed
    assert "The daily deal counts only for its own streaks." in listed
