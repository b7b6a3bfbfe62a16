"""How a server as a whole has done at the daily deal."""

from datetime import date

from bot.scoring.daily import Attempt, ServerDay, Status
from storage import daily, people
from storage.scores import daily_boards, daily_servers
from tests.storage.scenes import ANN, BOB, GUILD, NOW


def play(connection, who, number, score):
    day, table_id = date(2026, 3, number), who.user_id % 1000 * 100 + number
    daily.propose(connection, daily.DailyDeal(day, f"{number:016}", "{}", 12))
    daily.claim(connection, who.user_id, day, GUILD, table_id, NOW)
    status = Status.WON if score > 0 else Status.LOST
    daily.finish(connection, Attempt(day, table_id, None, status, score))
    daily_boards.join(connection, GUILD, who.user_id, who.name)


async def test_a_streak_is_kept_by_anybody_who_is_listed_and_ends_at_a_day_with_no_deal(db):
    for who, day, score in [(ANN, 1, 5), (ANN, 3, -5), (BOB, 4, 9), (ANN, 5, 7), (BOB, 5, 20)]:
        await db.write(play, who, day, score)
    fifth = date(2026, 3, 5)
    assert await db.read(daily_servers.day_of, GUILD, fifth) == ServerDay(2, 2, (BOB, 20), 3)
    assert await db.read(daily_servers.day_of, GUILD + 1, fifth) is None
    await db.write(people.change_preferences, BOB.user_id, hidden=True)
    assert await db.read(daily_servers.day_of, GUILD, fifth) == ServerDay(1, 1, (ANN, 7), 1)
