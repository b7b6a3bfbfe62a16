import asyncio
import traceback

import pytest
from sqlalchemy import event, select

from storage import notes, schema, tables
from storage.changes import PresenceChange
from storage.errors import ChannelTaken, Conflict, StorageError
from storage.scores import history
from storage.tables import StoredTable, TableEntry
from tests.storage.scenes import (
    ANN,
    BOB,
    GUILD,
    NOW,
    OTHER_GUILD,
    change,
    deal,
    everything,
    move,
    played,
)


async def test_a_restart_finds_the_tables_as_they_were_last_saved(url, start):
    db = await start(url)
    await db.save(change(1))
    await db.save(change(2, community=OTHER_GUILD, at=NOW + 1))
    await db.save(change(1, 2, at=NOW + 2.25, snapshot="'; DROP TABLE tables; -- 🂡"))
    await db.close()

    db = await start(url)
    first, second = TableEntry(1, GUILD, 1, NOW + 2.25), TableEntry(2, OTHER_GUILD, 2, NOW + 1)
    assert await db.read(tables.index) == [first, second]
    assert await db.read(tables.load, [2, *range(3, 1200), 1]) == [
        StoredTable(2, 1, "v1"),
        StoredTable(1, 2, "'; DROP TABLE tables; -- 🂡"),
    ]


async def test_a_change_that_does_not_follow_the_stored_version_keeps_nothing(db):
    await db.save(change(1))
    await db.save(change(1, 2))
    before = await db.read(everything)
    for stale in (change(1), change(1, 2), change(1, 4), change(1, 2, snapshot=None), change(9, 2)):
        with pytest.raises(Conflict, match="does not follow"):
            await db.save(stale)
    assert await db.read(everything) == before


async def test_a_channel_holds_one_table_until_it_is_put_on_hold_or_released(db):
    await db.save(change(1))
    with pytest.raises(ChannelTaken):
        await db.save(change(2, channel_id=1))
    await db.save(change(1, 2, channel_id=None))
    await db.save(change(2, channel_id=1))
    with pytest.raises(ChannelTaken):
        await db.save(change(1, 3))

    await db.write(tables.release, 2)
    await db.save(change(1, 3))
    assert {entry.id: entry.channel_id for entry in await db.read(tables.index)} == {1: 1, 2: None}


async def test_a_closed_table_leaves_its_finished_deals_and_nothing_of_the_one_in_play(db):
    await db.save(change(1, people=frozenset([ANN.user_id, BOB.user_id])))
    await db.save(change(1, 2, moves=(move(),), deal=deal(ANN, BOB)))
    assert [entry.id for entry in await db.read(tables.seating, BOB.user_id)] == [1]

    leaving = (PresenceChange(BOB.user_id, "left"),)
    await db.save(
        change(1, 3, people=frozenset([ANN.user_id]), presences=leaving, moves=(move(deal=2),))
    )
    assert await db.read(tables.seating, BOB.user_id) == []
    assert await db.read(history.deal, GUILD, 1, 2) is None

    await db.save(change(1, 4, snapshot=None, channel_id=None))
    stored = await db.read(everything)
    assert stored["tables"] == stored["seating"] == set()
    assert stored["moves"] == {(GUILD, 1, 1, 0, 0, "play 2H", "person")}
    assert stored["comings"] == {(GUILD, 1, 3, 0, BOB.user_id, "left", NOW)}


async def test_waiting_moves_share_one_commit_and_a_bad_one_fails_alone(db):
    commits = []
    await db.write(lambda connection: event.listen(connection, "commit", commits.append))
    commits.clear()
    await asyncio.gather(*(db.save(change(table)) for table in range(20)))
    assert len(commits) == 1

    outcomes = await asyncio.gather(
        db.save(change(0, 2)),
        db.save(change(1, 2, moves=(move(), move()))),
        db.save(played(ANN, BOB)),
        db.save(change(2, 2)),
        db.save(change(2, 2)),
        return_exceptions=True,
    )
    assert [outcome and type(outcome) for outcome in outcomes] == [
        None,
        Conflict,
        None,
        None,
        Conflict,
    ]
    assert [table.version for table in await db.read(tables.load, range(3))] == [2, 1, 2]


async def test_one_stale_change_among_good_ones_is_noticed_and_leaves_no_move(db):
    await asyncio.gather(*(db.save(change(table)) for table in range(3)))
    outcomes = await asyncio.gather(
        db.save(change(0, 2, moves=(move(),))),
        db.save(change(1, 3, moves=(move(),))),
        db.save(change(2, 2, moves=(move(),))),
        return_exceptions=True,
    )
    assert [outcome and type(outcome) for outcome in outcomes] == [None, Conflict, None]
    assert "Version 3 of table 1 " in str(outcomes[1])
    moved = await db.read(lambda it: it.scalars(select(schema.moves.c.table_id)).all())
    assert sorted(moved) == [0, 2]


async def test_a_cancelled_move_is_still_stored_and_an_idle_writer_leaves_no_task(url, start):
    db = await start(url)
    before = asyncio.all_tasks()
    await db.save(change(1))
    assert asyncio.all_tasks() == before

    tap = asyncio.create_task(db.save(change(1, 2)))
    await asyncio.sleep(0)
    tap.cancel()
    await db.close()
    with pytest.raises(StorageError, match="closed"):
        await db.save(change(1, 3))
    assert await (await start(url)).read(tables.load, [1]) == [StoredTable(1, 2, "v2")]


async def test_no_failure_quotes_a_hand(db):
    hand = "8S QH 2D"
    await db.save(change(1))
    for bad in (
        change(2, snapshot=hand, channel_id=1),
        change(2, snapshot=hand + "\ud800"),
        change(2**64, snapshot=hand),
        change(2, snapshot=hand, at=None),
    ):
        with pytest.raises(StorageError) as failure:
            await db.save(bad)
        assert hand not in "".join(traceback.format_exception(failure.value))
    with pytest.raises(StorageError, match="cannot hold"):
        await db.read(history.match, GUILD, 2**64)


async def test_nobody_is_left_waiting_when_the_writer_itself_is_cancelled(db):
    before = asyncio.all_tasks()
    taps = [asyncio.create_task(db.write(notes.put, "key", str(tap))) for tap in range(2)]
    await asyncio.sleep(0)
    (writer,) = asyncio.all_tasks() - before - set(taps)
    await asyncio.sleep(0)
    writer.cancel()
    for tap in taps:
        with pytest.raises(StorageError, match="cut off"):
            await tap
    await db.save(change(1))
