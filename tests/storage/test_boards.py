from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import event, update

from bot.scoring.boards import Board, Period
from storage import people, schema
from storage.scores import boards
from tests.storage.scenes import (
    ANN,
    BOB,
    CY,
    DAY,
    DEE,
    EASY,
    GUILD,
    HARD,
    NORMAL,
    NOW,
    OTHER_GUILD,
    change,
    deal,
    played,
)


async def lines(db, board, period=Period.ALL, now=NOW):
    return (await db.read(boards.page, GUILD, board, period, now)).lines


async def ranks(db, board, period=Period.ALL, now=NOW):
    return [(line.rank, line.name) for line in await lines(db, board, period, now)]


async def test_ties_share_a_rank_across_pages_and_my_rank_agrees(db):
    for occupants in ((ANN, DEE), (ANN, EASY), (ANN, HARD), (BOB, EASY), (CY, EASY)):
        await db.save(played(*occupants))
    await db.save(played(DEE, ANN, community=OTHER_GUILD))
    assert await ranks(db, Board.WINS) == [(1, "Ann"), (2, "Cy"), (2, "Bob"), (4, "Dee")]

    for board in Board:
        whole = await lines(db, board)
        pages = [await db.read(boards.page, GUILD, board, Period.ALL, NOW, n, 2) for n in range(3)]
        assert tuple(line for page in pages for line in page.lines) == whole
        assert [page.more for page in pages] == [len(whole) > 2, False, False]
        for line in whole:
            assert await db.read(boards.rank, GUILD, board, Period.ALL, NOW, line.user_id) == line
    assert await db.read(boards.rank, GUILD, Board.RATING, Period.ALL, NOW, BOB.user_id) is None


async def test_ratings_that_read_the_same_share_a_rank(db):
    await db.save(played(ANN, BOB, CY))
    for who, change_ in ((ANN, 5500), (BOB, 5499), (CY, 4500)):
        setting = (
            update(schema.standings).filter_by(user_id=who.user_id).values(rating_change=change_)
        )
        await db.write(lambda connection, setting=setting: connection.execute(setting).close())
    assert [(line.rank, line.rating) for line in await lines(db, Board.RATING)] == [
        (1, 1006),
        (2, 1005),
        (2, 1005),
    ]
    assert (await db.read(boards.rank, GUILD, Board.RATING, Period.ALL, NOW, CY.user_id)).rank == 2
    assert (await db.read(boards.page, GUILD, Board.RATING, Period.ALL, NOW, 1, 2)).lines[
        0
    ].rank == 2


async def test_a_week_ranks_by_change_and_starts_on_monday_in_utc(db):
    monday = datetime(2026, 3, 16, tzinfo=UTC).timestamp()
    for at in (monday - 30 * DAY, monday - 2, monday - 1):
        await db.save(played(ANN, BOB, at=at))
    await db.save(played(BOB, ANN, at=monday))

    assert await ranks(db, Board.RATING) == [(1, "Ann"), (2, "Bob")]
    bob, _ = await lines(db, Board.RATING, Period.WEEK)
    assert (bob.name, bob.rating, bob.rating_change, bob.provisional) == ("Bob", 976, 20, True)
    assert [line.wins for line in await lines(db, Board.WINS, Period.MONTH)] == [2, 1]
    assert await lines(db, Board.WINS, Period.WEEK, monday + 7 * DAY) == ()

    await db.save(played(BOB, ANN))
    assert not (await lines(db, Board.RATING, Period.WEEK))[0].provisional


async def test_solo_ranks_by_the_hardest_level_beaten_and_the_weakest_computer_counts(db):
    for occupants in ((ANN, EASY), (ANN, HARD, EASY), (BOB, NORMAL), (CY, DEE, HARD)):
        await db.save(played(*occupants))
    await db.save(played(HARD, ANN))
    assert [(line.name, dict(line.solo_wins)) for line in await lines(db, Board.SOLO)] == [
        ("Bob", {"hard": 0, "normal": 1, "easy": 0}),
        ("Ann", {"hard": 0, "normal": 0, "easy": 2}),
    ]


async def test_a_deal_counts_at_once_if_it_counts_at_all(db):
    async def opening():
        return await db.read(boards.opening, GUILD, Period.ALL, NOW)

    await db.save(played(ANN, BOB, counts=False))
    assert await opening() is None
    await db.save(change(1, deal=deal(ANN, EASY, HARD)))
    assert [(line.deals_won, line.points) for line in await lines(db, Board.POINTS)] == [(1, 30)]
    assert await opening() == Board.WINS
    await db.save(played(ANN, BOB))
    assert await opening() == Board.RATING


async def test_someone_hidden_takes_no_rank_and_comes_back_with_everything(db):
    await db.save(played(ANN, BOB))
    await db.write(people.change_preferences, ANN.user_id, hidden=True)
    await db.save(played(replace(ANN, name="Annie"), BOB, at=NOW + 30 * DAY))
    for period in Period:
        assert await ranks(db, Board.RATING, period, NOW + 30 * DAY) == [(1, "Bob")]
    assert (await db.read(boards.rank, GUILD, Board.WINS, Period.ALL, NOW, BOB.user_id)).rank == 1
    assert await db.read(boards.rank, GUILD, Board.WINS, Period.ALL, NOW, ANN.user_id) is None

    await db.write(people.change_preferences, ANN.user_id, hidden=False)
    assert [(line.name, line.wins) for line in await lines(db, Board.WINS)] == [
        ("Annie", 2),
        ("Bob", 0),
    ]


async def test_a_first_page_is_read_from_its_index_without_sorting_or_counting(sqlite_url, start):
    def plan(connection, board):
        run = []
        event.listen(connection, "before_cursor_execute", lambda *call: run.append(call[2:4]))
        boards.page(connection, GUILD, board, Period.WEEK, NOW)
        assert not any("count(" in statement for statement, _ in run)
        statement, values = run[0]
        return str(connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", values).all())

    db = await start(sqlite_url)
    await db.save(played(ANN, BOB))
    for board in Board:
        steps = await db.read(plan, board)
        assert f"COVERING INDEX board_{board}" in steps
        assert "TEMP B-TREE" not in steps
