from dataclasses import replace

from sqlalchemy import event

from bot.scoring.stats import HeadToHead, Record
from storage import export
from storage.scores import history, shared_deals, stats
from storage.scores.history import Tally
from tests.storage.scenes import (
    ANN,
    BOB,
    CY,
    EASY,
    GUILD,
    HARD,
    NOW,
    OTHER_GUILD,
    SETUP,
    played,
)


async def test_a_finished_match_keeps_its_places_ratings_and_who_made_each_move(db):
    game = played(ANN, BOB, EASY)
    await db.save(game)

    found = await db.read(history.match, GUILD, game.table_id)
    assert (found.setup, found.ended_at, found.ended_early, found.deals) == (SETUP, NOW, False, 1)
    assert [
        (s.occupant, s.place, s.won, s.rating_before, s.rating_change) for s in found.scores
    ] == [
        (ANN, 1, True, 1000, 16),
        (BOB, 2, False, 1000, -16),
        (EASY, 3, False, None, None),
    ]
    first = await db.read(history.deal, GUILD, game.table_id, 1)
    assert (first.record, first.scores, first.moves) == (
        game.deal.record,
        game.deal.scores,
        game.moves,
    )
    assert await db.read(history.match, OTHER_GUILD, game.table_id) is None
    assert await db.read(history.deal, OTHER_GUILD, game.table_id, 1) is None


async def test_history_pages_from_the_latest_and_an_evening_keeps_its_tally(db):
    annie = replace(ANN, name="Annie")
    games = [
        played(ANN, BOB, at=NOW + 1),
        played(EASY, ANN, at=NOW + 2),
        played(annie, BOB, at=NOW + 3),
        played(EASY, BOB, at=NOW + 4),
        played(CY, BOB, at=NOW + 5, evening=2),
    ]
    for game in games:
        await db.save(game)

    async def listed(user_id, number):
        page = await db.read(history.page, GUILD, user_id, number, 3)
        return [found.ended_at - NOW for found in page.matches], page.more

    assert await listed(None, 0) == ([5, 4, 3], True)
    assert await listed(None, 1) == ([2, 1], False)
    assert await listed(ANN.user_id, 0) == ([3, 2, 1], False)
    assert await db.read(history.tally, 1) == [Tally(annie, 2), Tally(EASY, 2), Tally(BOB, 0)]


async def test_stats_tell_a_players_record_from_the_matches_that_count(db):
    games = [
        played(ANN, BOB),
        played(ANN, EASY, replace(EASY, name="Other"), HARD),
        played(ANN, HARD),
        played(BOB, ANN, HARD),
        played(ANN, BOB),
        played(BOB, ANN, counts=False),
        played(BOB, ANN, community=OTHER_GUILD),
    ]
    for minute, game in enumerate(games):
        await db.save(replace(game, at=NOW + 60 * minute))

    ann = await db.read(stats.of, GUILD, ANN.user_id, BOB.user_id)
    assert (ann.name, ann.matches, ann.wins, ann.deals, ann.deals_won) == ("Ann", 5, 4, 5, 4)
    assert (ann.points, ann.average_penalty, ann.streak, ann.best_streak) == (90, 10 / 5, 1, 3)
    assert ann.rating_history == (1016, 999, 1015)
    assert (ann.rating, ann.provisional) == (1015, True)
    assert ann.against_computers == (Record("easy", 1, 1), Record("hard", 3, 2))
    assert ann.head_to_head == HeadToHead(ahead=2, behind=1, tied=0)
    assert await db.read(stats.of, GUILD, CY.user_id) is None


async def test_one_players_record_is_found_without_walking_the_whole_server(sqlite_url, start):
    def steps(connection):
        run = []
        event.listen(connection, "before_cursor_execute", lambda *call: run.append(call[2:4]))
        stats.of(connection, GUILD, ANN.user_id, BOB.user_id)
        history.page(connection, GUILD, ANN.user_id)
        shared_deals.attempts(connection, GUILD, "CODE", frozenset())
        for query in export.sections(ANN.user_id).values():
            connection.execute(query).all()
        return [
            step.detail
            for statement, values in run.copy()
            for step in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", values)
        ]

    db = await start(sqlite_url)
    await db.save(played(ANN, BOB, EASY))
    found = await db.read(steps)
    assert any("(user_id=?)" in step for step in found)
    assert not [step for step in found if "SCAN" in step or step.endswith("(guild_id=?)")]
