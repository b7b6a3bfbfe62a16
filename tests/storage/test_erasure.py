"""Deleted data is in none of the bytes of a SQLite database's files."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from storage import people, servers
from storage.errors import Unavailable
from storage.upkeep import erasure
from tests.loopback.process import until
from tests.storage.scenes import ANN, BOB, CY, DAY, GUILD, NOW, OTHER_GUILD, played

# An id like Discord's. The bytes of a round number, such as Ann's, are in most files by chance.
ZELDA = replace(ANN, name="Zelda Quixote", user_id=1_093_471_856_209_384_517)


def traces(file, name=ZELDA.name):
    return sum(it.read_bytes().count(name.encode()) for it in file.parent.glob(f"{file.name}*"))


def leave_a_stray_copy(file, text):
    with closing(sqlite3.connect(file, isolation_level=None)) as old:
        old.execute("PRAGMA secure_delete = OFF")
        old.execute("INSERT INTO notes VALUES ('snapshot', ?)", [text * 20_000])
        old.execute("DELETE FROM notes")


async def erased(db):
    async with asyncio.timeout(30):
        while await db.read(lambda it: it.exec_driver_sql("PRAGMA user_version").scalar()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.fixture(autouse=True)
def rewrites(monkeypatch):
    """Lists each rewrite, and shortens the eraser's rests."""
    done, vacuum = [], erasure.Eraser._vacuum
    monkeypatch.setattr(erasure.Eraser, "_vacuum", lambda *args: done.append(vacuum(*args)))
    monkeypatch.setattr(erasure, "REST_FACTOR", 0)
    monkeypatch.setattr(erasure, "ROUND_SECONDS", 0.01)
    return done


@pytest.fixture
async def db(sqlite_url, file, start):
    """Written as by a SQLite that leaves deleted rows in free pages, which most builds do."""
    db = await start(sqlite_url)
    await db.save(played(ZELDA, BOB))
    await db.close()
    leave_a_stray_copy(file, ZELDA.name)
    db = await start(sqlite_url, 2, [0])
    await db.save(played(BOB, ZELDA))
    assert traces(file) > 1000
    return db


async def test_a_name_goes_from_the_log_and_old_free_pages_beside_another_shard(
    db, file, sqlite_url, start
):
    other = await start(sqlite_url, 2, [1])
    await other.save(played(ZELDA, BOB, community=OTHER_GUILD))
    await db.write(people.forget, ZELDA.user_id)
    await until(lambda: not traces(file))
    assert traces(file, "Bob")
    await other.save(played(BOB, ANN, community=OTHER_GUILD))


async def test_a_deletion_takes_a_name_out_of_the_files_without_a_rewrite(
    sqlite_url, file, start, rewrites
):
    db = await start(sqlite_url)
    await db.save(played(ZELDA, BOB))
    await db.write(people.forget, ZELDA.user_id)
    await erased(db)
    assert (traces(file), rewrites) == (0, [])


async def test_somebody_with_no_data_causes_no_search_and_no_rewrite(db, rewrites, monkeypatch):
    searches = []
    monkeypatch.setattr(erasure.search, "may_hold", lambda *args: searches.append(args))
    for _ in range(20):
        await db.write(people.forget, CY.user_id)
    await erased(db)
    assert searches == rewrites == []


async def test_a_rewrite_that_players_noticed_is_not_repeated_that_day(
    db, file, rewrites, monkeypatch
):
    monkeypatch.setattr(erasure, "NOTICED_SECONDS", 0)
    await db.write(people.forget, ZELDA.user_id)
    await erased(db)
    monkeypatch.setattr(erasure.search, "may_hold", lambda *_: True)
    await db.write(people.forget, BOB.user_id)
    await until(lambda: not traces(file, "Bob"))
    await asyncio.sleep(0.1)
    assert len(rewrites) == 1

    tomorrow = SimpleNamespace(monotonic=lambda: time.monotonic() + DAY)
    monkeypatch.setattr(erasure, "time", tomorrow)
    await until(lambda: len(rewrites) == 2)


async def test_a_purged_servers_names_go(db, file):
    leave_a_stray_copy(file, f"{GUILD} Bob")
    await db.write(servers.removed, GUILD, NOW)
    while await db.write(servers.purge, NOW + 30 * DAY):
        pass
    await until(lambda: not traces(file) and not traces(file, "Bob"))


async def test_a_reader_delays_the_erasure_and_no_move(db, file):
    with closing(sqlite3.connect(file, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM names").fetchall()
        await db.write(people.forget, ZELDA.user_id)
        await asyncio.sleep(0.1)
        await db.save(played(BOB, ANN))
        assert traces(file)
    await until(lambda: not traces(file))


async def test_stopping_just_after_a_deletion_erases_first(db, file):
    await db.write(people.forget, ZELDA.user_id)
    await db.close()
    assert not traces(file)


async def test_an_erasure_that_a_crash_prevented_is_done_at_the_next_start(
    db, file, sqlite_url, start, monkeypatch
):
    with monkeypatch.context() as crashing:
        crashing.setattr(erasure.Eraser, "start", lambda *_: None)
        await db.write(people.forget, ZELDA.user_id)
        await db.close()
    assert traces(file)
    await start(sqlite_url)
    assert not traces(file)


async def test_a_rewrite_waits_for_room_and_play_goes_on(db, file, rewrites, monkeypatch, caplog):
    monkeypatch.setattr(erasure, "FAILURE_SECONDS", 0.01)
    with monkeypatch.context() as tight:
        tight.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=file.stat().st_size))
        await db.write(people.forget, ZELDA.user_id)
        await until(lambda: "MB of free space" in caplog.text)
        await db.save(played(BOB, ANN))
        assert not rewrites
    await until(lambda: not traces(file))


async def test_a_rewrite_that_fails_half_way_gives_its_space_back(db, file, monkeypatch, caplog):
    def fill_the_disk(_, connection):
        connection.exec_driver_sql("INSERT INTO notes VALUES ('half', zeroblob(5000000))")
        raise Unavailable("The disk is full.")

    monkeypatch.setattr(erasure.Eraser, "_vacuum", fill_the_disk)
    await db.write(people.forget, ZELDA.user_id)
    await until(lambda: "The disk is full" in caplog.text)
    await until(lambda: file.with_name(f"{file.name}-wal").stat().st_size == 0)


async def test_an_upgrade_erases_what_an_earlier_release_deleted(
    db, file, sqlite_url, start, next_release
):
    await db.close()
    next_release()
    await start(sqlite_url)
    assert not traces(file, ZELDA.name * 2)
