"""Streaks, and `/leaderboard by:daily`."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.daily.days import ends_at
from bot.scoring.boards import Span
from bot.scoring.daily import DAY, Attempt, Finished, Status, Streaks, day_at, streaks
from storage import daily, servers
from storage.scores import daily_boards, removals
from tests.daily.scenes import LOSS, MONDAY, WIN, play
from tests.scenes import HOSTILE, abroad, ranking, shows_hostile_name_as_text
from tests.storage.conftest import db, file, postgres_url, sqlite_url, start, url  # noqa: F401
from tests.storage.scenes import GUILD

LOST = "\N{MINUS SIGN}15"


@pytest.mark.parametrize(
    ("days_ago", "expected"),
    [([], (0, 0)), ([0, 1, 2], (3, 3)), ([1, 2], (2, 2)), ([2, 3], (0, 2)), ([0, 2, 3], (1, 2))],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, expected):
    assert streaks([Finished(MONDAY - n * DAY) for n in days_ago], ends_at(MONDAY) - 1) == Streaks(
        *expected
    )


@given(st.integers(-12 * 60, 14 * 60), st.lists(st.integers(0, 24 * 60 - 1), min_size=1))
def test_whoever_comes_on_each_of_their_own_days_keeps_their_streak(zone, minutes):
    finished = {}
    for number, minute in enumerate(minutes):
        now = ends_at(MONDAY + number * DAY) + (minute - zone) * 60
        day = day_at(now)
        finished[day] = replace(finished.get(day, Finished(day, now)), seen_at=now)
    assert streaks(finished.values(), now) == Streaks(len(finished), len(finished))


async def test_a_board_has_only_people_of_its_own_server_who_are_not_hidden(club, today, alice):
    bob, carol = club.members("Bob", "Carol")
    await play(alice, *LOSS)
    await play(bob, *WIN)
    there = abroad(club, carol)
    await play(there, *WIN)
    here = [("🥇", "Bob", "+95"), ("2", "Alice", LOST)]
    assert ranking(await alice.slash("leaderboard", by="daily")) == here
    assert ranking(await there.slash("leaderboard", by="daily")) == [("🥇", "Carol", "+95")]

    await carol.slash("daily")
    await carol.tap("Share")
    await bob.slash("privacy")
    await bob.tap("Hide me")
    await bob.slash("leaderboard")
    board = await bob.pick("Leaderboard", "Daily deal")
    assert ranking(board) == [("🥇", "Carol", "+95"), ("2", "Alice", LOST)]
    assert "You are hidden" in board.text
    month = [("🥇", "Carol", "won 1 of 1 · 95 pts"), ("2", "Alice", "won 0 of 1 · 0 pts")]
    assert ranking(await bob.tap("This month")) == month
    assert ranking(await bob.slash("leaderboard", by="daily", period="month")) == month


async def test_a_name_stays_text_when_shared_and_ranked(club, today):
    mallory = club.member(HOSTILE)
    await play(mallory, *LOSS)
    await mallory.tap("Share")
    assert shows_hostile_name_as_text(club.public()[0])
    assert shows_hostile_name_as_text(await mallory.tap("Leaderboard"))


async def test_a_moderator_can_remove_someone_who_plays_only_the_daily_deal(club, today, alice):
    moderator = club.member("Mo", manage_messages=True)
    await play(alice, *LOSS)
    await moderator.slash("leaderboard", by="daily")
    await moderator.tap("Moderate")
    await moderator.pick("Remove someone", "Alice")
    board = await moderator.tap("Back")
    assert ("Daily deal · Today" in board.text, ranking(board)) == (True, [])


def scored(connection, day, user_id, status, score=0):
    daily.propose(connection, daily.DailyDeal(day, str(day), "{}", 1))
    daily.claim(connection, user_id, day, GUILD, user_id, ends_at(day) - 1)
    daily.finish(connection, Attempt(day, user_id, None, status, score))
    daily_boards.join(connection, GUILD, user_id, f"P{user_id}")


async def test_ranks_by_day_and_by_month_and_a_streak_that_outlives_its_server(db):  # noqa: F811
    today = date(2026, 3, 2)
    for result in [
        (today - 2 * DAY, 4, Status.WON, 99),  # In February.
        (today - DAY, 4, Status.WON, 5),
        (today, 1, Status.UNFINISHED),
        (today, 2, Status.LOST, -3),
        (today, 3, Status.LOST, -3),
        (today, 4, Status.LOST, -60),
        (today, 5, Status.WON, 4),
        (today, 6, Status.WON, 70),
    ]:
        await db.write(scored, *result)
    await db.write(removals.take_off, GUILD, 6, 0)

    async def ranks(span, number=0):
        page = await db.read(daily_boards.page, GUILD, span, today, 4, number)
        assert page.own in page.lines
        return [(line.rank, line.occupant.user_id, line.points) for line in page.lines]

    assert await ranks(Span.TODAY) == [(1, 5, 4), (2, 2, -3), (2, 3, -3), (4, 4, -60), (5, 1, 0)]
    assert await ranks(Span.MONTH, 7) == [(1, 4, 5), (2, 5, 4), (3, 2, 0), (3, 3, 0), (5, 1, 0)]
    assert await ranks(Span.WEEK) == [(1, 5, 4), (2, 2, 0), (2, 3, 0), (2, 4, 0), (5, 1, 0)]
    assert (await ranks(Span.ALL))[0] == (1, 4, 104)

    await db.write(servers.removed, GUILD, 0)
    await db.write(servers.purge, servers.KEPT_SECONDS)
    assert streaks(await db.read(daily.finished_days, 4, today), ends_at(today)) == Streaks(3, 3)
    assert (await db.read(daily_boards.page, GUILD, Span.ALL, today, 4, 0)).lines == ()


async def test_a_long_board_has_pages_and_the_readers_line_wherever_it_is(db):  # noqa: F811
    for user_id in range(1, 24):
        await db.write(scored, MONDAY, user_id, Status.WON, 100 - user_id // 2)
    page = await db.read(daily_boards.page, GUILD, Span.ALL, MONDAY, 23, 1)
    assert [it.occupant.user_id for it in page.lines] == [*range(11, 21)]
    assert (page.lines[0].rank, page.own.rank, page.more) == (10, 22, True)
    assert not (await db.read(daily_boards.page, GUILD, Span.ALL, MONDAY, 23, 2)).more


async def test_a_result_heard_of_after_the_reveal_is_counted_once(db):  # noqa: F811
    await db.write(daily.propose, daily.DailyDeal(MONDAY, "code", "{}", 1))
    for user_id in (1, 2):
        await db.write(daily.claim, user_id, MONDAY, GUILD, user_id, 0)
        await db.write(daily_boards.join, GUILD, user_id, "Name")
    await db.write(daily.reveal, MONDAY, wait_for_players=False)
    await db.write(daily.finish, Attempt(MONDAY, 2, None, Status.WON, 7))
    for span in Span:
        lines = (await db.read(daily_boards.page, GUILD, span, MONDAY, 1, 0)).lines
        sums = [(it.played, it.finished, it.wins, it.points) for it in lines]
        assert sums == [(1, 1, 1, 7), (1, 0, 0, 0)]


async def test_an_upgrade_adds_up_the_attempts_that_were_stored(file, sqlite_url, start):  # noqa: F811
    shutil.copy(Path(__file__).parents[1] / "releases/b1186dd/games.db", file)
    with closing(sqlite3.connect(file)) as old, old:
        old.executemany(
            "INSERT INTO daily_attempts VALUES (?, 4, 0, NULL, ?, ?, '')",
            [("2020-02-29", "won", 9), ("2020-03-01", "won", 5), ("2020-03-02", "lost", -7)],
        )
    database = await start(sqlite_url)
    await database.write(daily_boards.join, GUILD, 4, "Ann")
    for span, sums in ((Span.MONTH, (2, 2, 1, 5)), (Span.ALL, (3, 3, 2, 14))):
        own = (await database.read(daily_boards.page, GUILD, span, date(2020, 3, 2), 4, 0)).own
        assert (own.played, own.finished, own.wins, own.points) == sums
