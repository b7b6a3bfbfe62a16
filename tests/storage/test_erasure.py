"""Deleted data is in none of the bytes of a SQLite database's files."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from storage import people, servers
from storage.errors import Unavailable
from storage.upkeep import erasure
from tests.loopback.process import until
from tests.storage.scenes import ANN, BOB, DAY, GUILD, NOW, OTHER_GUILD, played

ZELDA = replace(ANN, name="Zelda Quixote")


def traces(file, name=ZELDA.name):
    return sum(it.read_bytes().count(name.encode()) for it in file.parent.glob(f"{file.name}*"))


@pytest.fixture
async def db(sqlite_url, file, start, monkeypatch):
    """Written as by a SQLite that leaves deleted rows in free pages, which most builds do."""
    monkeypatch.setattr(erasure, "REST_FACTOR", 0)
    monkeypatch.setattr(erasure, "READER_SECONDS", 0.01)
    db = await start(sqlite_url)
    await db.save(played(ZELDA, BOB))
    await db.close()
    with closing(sqlite3.connect(file, isolation_level=None)) as old:
        old.execute("PRAGMA secure_delete = OFF")
        old.execute("INSERT INTO notes VALUES ('snapshot', ?)", [ZELDA.name * 20_000])
        old.execute("DELETE FROM notes")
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


async def test_a_purged_servers_names_go(db, file):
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
        crashing.setattr(erasure.Eraser, "start", lambda _: None)
        await db.write(people.forget, ZELDA.user_id)
        await db.close()
    assert traces(file)
    await start(sqlite_url)
    assert not traces(file)


async def test_an_erasure_that_fails_is_logged_and_tried_again(db, file, monkeypatch, caplog):
    async def no_space(_):
        raise Unavailable("The disk is full.")

    monkeypatch.setattr(erasure, "FAILURE_SECONDS", 0.01)
    with monkeypatch.context() as full:
        full.setattr(erasure.Eraser, "_rewrite", no_space)
        await db.write(people.forget, ZELDA.user_id)
        await until(lambda: "still in the database's files: The disk is full" in caplog.text)
    await until(lambda: not traces(file))


async def test_an_upgrade_erases_what_an_earlier_release_deleted(
    db, file, sqlite_url, start, next_release
):
    await db.close()
    next_release()
    await start(sqlite_url)
    assert not traces(file, ZELDA.name * 2)
