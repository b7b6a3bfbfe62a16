"""The one path of every change: lock, apply, commit, then tell."""

import asyncio
import math
from dataclasses import replace

import pytest

from bot.engine.moves import Draw
from bot.preferences import Preferences
from bot.tables.live import ledger
from bot.tables.live.tables import new_secret
from bot.tables.refusals import Why
from bot.tables.state.snapshots import read_table
from bot.tables.steps import personal, postings, seating, stops, turns
from storage import tables as stored
from storage.errors import StorageError
from storage.scores import history
from storage.shards import Shards
from tests.tables.scenes import (
    ACTION,
    ANN,
    BO,
    CHANNEL,
    CY,
    GUILD,
    MAPLE,
    TABLE,
    lobby_of,
    match_of,
    moved,
    refused,
)  # fmt: skip


class News(list):
    """A listener that keeps what it hears."""

    def __init__(self, tables):
        tables.listeners.append(self)

    def changed(self, before, after):
        self.append(("changed", before, after))

    def restored(self, table, *, maybe_unshown):
        self.append(("restored", table, maybe_unshown))

    def removed(self, table):
        self.append(("removed", table))


async def on_disk(database):
    return [read_table(row.snapshot) for row in await database.read(stored.load, [TABLE])]


def test_each_match_has_its_own_secret_of_256_bits():
    assert len({new_secret(), new_secret()}) == 2
    assert len(bytes.fromhex(new_secret())) == 32


async def test_a_table_is_stored_and_told_from_its_opening_to_its_removal(tables, database, clock):
    news, table = News(tables), lobby_of(ANN)
    assert await tables.open(table) is table
    assert (len(tables), TABLE in tables) == (1, True)
    clock.now = 1010
    joined = await tables.act(TABLE, seating.join, person=BO)
    assert joined == lobby_of(ANN, BO, touched_at=1010)
    assert await on_disk(database) == await tables.in_community(GUILD) == [joined]
    assert await tables.in_channel(CHANNEL) is joined
    await tables.remove(TABLE)
    assert news == [("changed", None, table), ("changed", table, joined), ("removed", joined)]
    assert await on_disk(database) == await tables.in_community(GUILD) == []
    assert (TABLE in tables, tables.id_in(CHANNEL)) == (False, None)
    assert await tables.find(TABLE) is await tables.in_channel(CHANNEL) is None
    with refused(Why.TABLE_CLOSED):
        await tables.act(TABLE, seating.join, CY)


async def test_only_a_person_who_changes_something_keeps_a_table_from_idling(tables, clock):
    table = await tables.open(lobby_of(ANN))
    news, clock.now = News(tables), 1010
    assert await tables.act(TABLE, seating.join, ANN) is table
    assert news == []
    table = await tables.change(TABLE, postings.posted, 40, deal=0)
    assert (table.clock.touched_at, table.posting.posted_at) == (1000, 1010)


async def test_of_two_taps_at_once_exactly_one_moves(tables):
    await tables.open(match_of(ANN, BO))
    taps = [tables.act(TABLE, turns.person_moves, 1, turns.Stamp(0, 1, 0), Draw()) for _ in "12"]
    first, second = await asyncio.gather(*taps, return_exceptions=True)
    assert (first.match.deal.moves, first.clock.since, second.why) == (("draw",), 1000, Why.STALE)


async def test_a_change_outlives_its_cancelled_caller_and_the_bots_stopping(tables, database):
    await tables.open(lobby_of(ANN))
    tap = asyncio.create_task(tables.act(TABLE, seating.join, BO))
    await asyncio.sleep(0)
    tap.cancel()
    await tables.close()
    assert [tables.peek(TABLE)] == await on_disk(database) == [lobby_of(ANN, BO)]


async def test_a_channel_holds_one_table_and_one_on_hold_waits_for_it(tables):
    await tables.open(match_of(ANN, MAPLE))
    with refused(Why.CHANNEL_BUSY):
        await tables.open(lobby_of(BO, id=71))
    assert (len(tables), tables.id_in(CHANNEL)) == (1, TABLE)
    await tables.act(TABLE, stops.put_on_hold, 1)
    assert tables.id_in(CHANNEL) is None
    await tables.open(lobby_of(BO, id=71))
    with refused(Why.CHANNEL_BUSY):
        await tables.act(TABLE, stops.resume, 1)
    await tables.remove(TABLE)
    assert (
        [tables.id_in(CHANNEL)] == [table.id for table in await tables.in_community(GUILD)] == [71]
    )


async def test_a_server_with_too_many_tables_is_refused_and_others_are_not(tables, monkeypatch):
    monkeypatch.setattr("bot.tables.live.tables.MOST_TABLES_PER_SERVER", 1)
    await tables.open(lobby_of(ANN))
    with refused(Why.TOO_MANY_TABLES):
        await tables.open(lobby_of(BO, id=71, channel_id=91))
    await tables.open(lobby_of(BO, id=71, channel_id=91, community=81))
    assert len(tables) == 2


@pytest.mark.parametrize("kept", [False, True])
async def test_after_a_failed_commit_play_goes_on_from_what_the_database_has(
    tables, database, clock, fail_next_commit, kept
):
    table = await tables.open(lobby_of(ANN))
    news, clock.now = News(tables), 1010
    assert (tables.last_failure(TABLE), tables.failed_at) == (-math.inf, 0)
    fail_next_commit(kept=kept)
    with pytest.raises(StorageError):
        await tables.change(TABLE, seating.join, BO)
    assert (tables.peek(TABLE), news) == (table, [])
    assert tables.last_failure(TABLE) == tables.failed_at == 1010
    after = await tables.change(TABLE, seating.join, CY)
    found = lobby_of(ANN, BO) if kept else table
    assert after.seats == (*found.seats, CY)
    assert news == [("changed", table, found)] * kept + [("changed", found, after)]
    assert await on_disk(database) == [after]


async def test_a_removal_that_only_seemed_to_fail_closes_the_table(tables, fail_next_commit):
    await tables.open(lobby_of(ANN))
    fail_next_commit(kept=True)
    with pytest.raises(StorageError):
        await tables.remove(TABLE)
    with refused(Why.TABLE_CLOSED):
        await tables.act(TABLE, seating.join, BO)
    assert len(tables) == 0


async def test_a_restart_finds_every_table_and_gives_a_fresh_clock(tables, database, clock):
    old, recent = lobby_of(CY, id=71, channel_id=91), lobby_of(CY, id=72, channel_id=92)
    for table, at in [(old, 1000), (recent, 1001), (match_of(ANN, BO), 1120)]:
        await database.save(ledger.change(None, table, 1, at))
    news, clock.now = News(tables), 5000
    await tables.restore()
    assert (tables.id_in(91), tables.peek(TABLE)) == (71, None)
    fresh = match_of(ANN, BO, since=5000)
    assert [await tables.get(TABLE)] == await on_disk(database) == [fresh]
    await tables.load_all()
    assert news == [("restored", fresh, True), ("restored", recent, True), ("restored", old, False)]
    for table_id in (TABLE, 71):
        assert 4 in (await tables.act(table_id, seating.join, replace(CY, user_id=4))).present


async def test_a_process_takes_up_only_the_tables_of_its_own_shards(tables, database):
    for shard in (0, 1):
        table = lobby_of(ANN, id=shard + 1, channel_id=shard + 1, community=(2 + shard) << 22)
        await database.save(ledger.change(None, table, 1, 1000))
    database.shards = Shards.of(2, [1])
    await tables.restore()
    assert (len(tables), len(await tables.in_community(3 << 22))) == (1, 1)


async def test_a_table_that_cannot_be_read_frees_its_channel_and_stops_no_other(
    tables, database, logged_errors
):
    change = ledger.change(None, match_of(ANN, BO), 1, 1000)
    await database.save(replace(change, snapshot=change.snapshot.replace("KD", "KX")))
    await database.save(ledger.change(None, lobby_of(CY, id=71, channel_id=91), 1, 900))
    await tables.restore()
    await tables.load_all()
    logged = logged_errors.pop().getMessage()
    assert f"Table {TABLE} " in logged
    assert "hands" in logged
    assert "KX" not in logged
    assert (TABLE in tables, tables.peek(71).host) == (False, 3)
    await tables.open(lobby_of(BO, id=72))


async def test_a_listener_that_fails_is_logged_and_the_next_still_hears(tables, logged_errors):
    tables.listeners.append(object())
    news = News(tables)
    await tables.open(lobby_of(ANN))
    await tables.act(TABLE, seating.join, BO)
    await tables.remove(TABLE)
    assert len(news) == 3
    for _ in news:
        assert f"Table {TABLE} " in logged_errors.pop().getMessage()


async def test_a_lobby_whose_opening_only_seemed_to_fail_is_found(tables, fail_next_commit):
    for kept in (False, True):
        fail_next_commit(kept=kept)
        with pytest.raises(StorageError):
            await tables.open(lobby_of(ANN))
        assert await tables.in_channel(CHANNEL) == (lobby_of(ANN) if kept else None)


async def test_a_preference_reaches_each_of_a_persons_tables_that_this_process_runs(
    tables, database
):
    await tables.open(lobby_of(ANN, BO))
    await database.save(ledger.change(None, lobby_of(BO, id=71, channel_id=91), 1, 2000))
    await tables.change_all_of(2, personal.prefer, 2, Preferences(pings=False))
    assert [seat.pings for seat in tables.peek(TABLE).seats] == [True, False]


async def test_the_last_move_is_committed_with_the_result_of_its_match(tables, database):
    await tables.open(match_of(ANN, BO, rules=ACTION, hands=("7C", "KD")))
    await tables.act(TABLE, moved, "7C")
    match = await database.read(history.match, GUILD, TABLE)
    assert [score.won for score in match.scores] == [True, False]


async def test_a_lobby_that_fails_to_open_takes_no_channel_from_another(tables, fail_next_commit):
    await tables.open(lobby_of(ANN))
    fail_next_commit()
    with pytest.raises(StorageError):
        await tables.open(lobby_of(BO, id=71))
    assert (len(tables), tables.id_in(CHANNEL)) == (1, TABLE)


async def test_stored_tables_wake_once_the_database_is_back(tables, database, clock, caplog):
    await database.save(ledger.change(None, lobby_of(ANN), 1, 1000))
    await tables.restore()

    async def fail_once(*args):
        del database.read
        raise StorageError("The server has gone.")

    database.read = fail_once
    waking = asyncio.create_task(tables.load_all())
    await asyncio.sleep(0)
    assert "waiting for the database: The server has gone." in caplog.text
    clock.now += 60
    await waking
    assert tables.peek(TABLE) == lobby_of(ANN)
