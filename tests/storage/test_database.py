import asyncio
import os
import socket
import sys
import threading

import pytest
from sqlalchemy import make_url

from storage import tables
from storage.connections import address
from storage.errors import InUse, StorageError, Unavailable
from storage.upkeep.inspection import inspect
from tests.postgres import administer
from tests.storage.scenes import change

HOLDER = """
import asyncio, subprocess, sys
from storage.database import Database

async def main():
    database = await Database.open(sys.argv[1])
    # It outlives this process, until the test closes its input.
    subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], close_fds=False)
    print("ready", flush=True)
    await asyncio.sleep(60)
    await database.close()

asyncio.run(main())
"""


def sql(connection, statement):
    result = connection.exec_driver_sql(statement)
    return result.scalar() if result.returns_rows else None


async def test_a_second_process_is_refused_until_the_first_is_killed(url, start):
    pipe = asyncio.subprocess.PIPE
    read, write = os.pipe()
    holder = await asyncio.create_subprocess_exec(
        sys.executable, "-c", HOLDER, url, stdin=read, stdout=pipe
    )
    try:
        assert await holder.stdout.readline() == b"ready\n"
        with pytest.raises(InUse, match="Another process is already using"):
            await start(url)
        assert (await inspect(url)).current
        holder.kill()
        while holder.returncode is None:  # noqa: ASYNC110  `wait` would wait for the child's pipe.
            await asyncio.sleep(0.01)
        await (await start(url)).save(change(1))
    finally:
        os.close(read)
        os.close(write)
        if holder.returncode is None:
            holder.kill()
        await holder.communicate()


async def test_processes_that_start_together_share_a_database_by_shards_of_one_count(url, start):
    first, second = await asyncio.gather(start(url, 4, [0, 1]), start(url, 4, [2]))
    await asyncio.gather(first.save(change(1)), second.save(change(2)))
    with pytest.raises(InUse, match="shard 2"):
        await start(url, 4, [2, 3])
    with pytest.raises(InUse, match="SHARD_COUNT=4"):
        await start(url, 8, [4])
    with pytest.raises(StorageError, match="SHARD_IDS"):
        await start(url, 4, [4])
    assert len(await (await start(url, 4, [3])).read(tables.index)) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "cannot be read"),
        ("postgresql://ann:hunter2@127.0.0.1:port/eights", "cannot be read"),
        ("postgresql://ann:a@hunter2@127.0.0.1/eights", "%40"),
        ("postgresql://ann:hunter2@127.0.0.1/eights?colour=red", "unknown option"),
        ("mysql://ann:hunter2@127.0.0.1/eights", "mysql are not supported"),
        ("sqlite://", "file's path"),
        ("sqlite://eights.db", "three slashes"),
        ("sqlite:///eights%00.db", "Cannot use the path"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(text, cause):
    with pytest.raises(StorageError, match=cause) as failure:
        address.Address.parse(text)
    assert "hunter2" not in str(failure.value)


def test_postgres_without_its_driver_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    with pytest.raises(StorageError, match=r"crazy-eights\[postgres\]"):
        address.Address.parse("postgresql://127.0.0.1/eights")


async def test_an_unreachable_server_is_explained_without_the_password(start):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{silent.getsockname()[1]}/eights"
        with pytest.raises(Unavailable, match=f"ann@{place}.*server is running") as failure:
            await start(f"postgres://ann:hunter2@{place}?sslmode=disable")
    assert "hunter2" not in str(failure.value)


async def test_a_postgres_database_that_was_never_created_is_explained(postgres_url, start):
    with pytest.raises(Unavailable, match="createdb"):
        await start(f"{postgres_url}_absent")


async def test_a_path_that_cannot_hold_a_database_is_explained_and_left_alone(
    tmp_path, file, start
):
    letter = "Dear Ann,\n" * 100
    file.write_text(letter)
    for path, cause in (
        (file, "not a database"),
        (tmp_path / "absent" / "eights.db", "does not exist"),
        (tmp_path, "is a folder"),
        (tmp_path / "eights.db#mine", "# comment"),
        (tmp_path / ("long" * 100), "too long"),
    ):
        for attempt in (start, inspect):
            with pytest.raises(Unavailable, match=cause):
                await attempt(f"sqlite:///{path}")
    assert file.read_text() == letter


async def test_a_read_only_folder_is_explained(sqlite_url, start, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # File modes do not stop root.
    with pytest.raises(Unavailable, match="read-only"):
        await start(sqlite_url)


async def test_sqlite_logs_ahead_and_waits_for_the_disk(sqlite_url, start):
    db = await start(sqlite_url)
    assert await db.write(sql, "PRAGMA journal_mode") == "wal"
    assert await db.write(sql, "PRAGMA synchronous") == 2


async def test_a_full_disk_refuses_the_move_and_play_goes_on_once_there_is_room(sqlite_url, start):
    db = await start(sqlite_url)
    await db.save(change(1))
    await db.write(sql, "PRAGMA max_page_count = 1")
    large = change(1, 2, snapshot="x" * 100_000)
    with pytest.raises(Unavailable, match="Free some space"):
        await db.save(large)
    await db.write(sql, "PRAGMA max_page_count = 100000")
    await db.save(large)


async def test_a_file_that_is_gone_refuses_moves_until_it_is_back(sqlite_url, file, start):
    db = await start(sqlite_url)
    await db.save(change(1))
    elsewhere = file.rename(file.with_name("elsewhere"))
    with pytest.raises(Unavailable, match="deleted or replaced"):
        await db.save(change(1, 2))
    with pytest.raises(Unavailable, match="deleted or replaced"):
        await db.read(tables.index)
    assert not file.exists()
    elsewhere.rename(file)
    await db.save(change(1, 2))


async def test_play_goes_on_after_postgres_restarts_and_the_lock_is_taken_again(
    postgres_url, start
):
    name = make_url(postgres_url).database
    hang_up = (
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    db = await start(postgres_url)
    await db.save(change(1))
    await db.read(tables.index)

    await administer(hang_up)
    await db.save(change(1, 2))

    await administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    await administer(hang_up)
    with pytest.raises(StorageError):
        await db.save(change(1, 3))
    with pytest.raises(StorageError):
        await db.read(tables.index)
    await administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    await db.save(change(1, 3))
    assert (await db.read(tables.load, [1]))[0].version == 3
    with pytest.raises(InUse):
        await start(postgres_url)


async def test_shards_on_one_sqlite_file_never_write_while_another_may_checkpoint(
    sqlite_url, start
):
    first, second = [await start(sqlite_url, 2, [shard]) for shard in (0, 1)]
    committed, overlapped = threading.Event(), threading.Event()

    def linger_after_commit(connection):
        sql(connection, "DELETE FROM notes")
        connection.commit()  # SQLite's own lock ends here, and its checkpoint comes next.
        committed.set()
        return overlapped.wait(0.2)

    lingering = asyncio.create_task(first.write(linger_after_commit))
    await asyncio.to_thread(committed.wait)
    await second.write(lambda connection: overlapped.set())
    assert not await lingering
