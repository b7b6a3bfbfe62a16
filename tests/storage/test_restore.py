"""Restoring a backup, the copy made before an upgrade, and how long such files stay."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import Connection

from storage.database import Database
from storage.errors import Damaged, InUse, NewerRelease, StorageError
from storage.upkeep import backups, copies, deletions, inspection
from storage.upkeep.restore import restore
from tests.storage.scenes import ANN, BOB, change, everything, played


def files_in(folder):
    found = (it for it in folder.rglob("*") if it.suffix != ".lock")
    return {it.relative_to(folder): it.is_file() and it.read_bytes() for it in found}


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


async def crash(file):
    """Leave a backup after 3 matches, and the files that a crash leaves after 40."""
    db = await Database.open(url := f"sqlite+aiosqlite:///{file}")
    for _ in range(3):
        await db.save(played(ANN, BOB))
    await backups.backup(url, file.with_name("monday.db"))
    for _ in range(36):
        await db.save(played(BOB, ANN))
    await db.write(lambda connection: connection.exec_driver_sql("PRAGMA wal_checkpoint").all())
    await db.save(played(BOB, ANN))
    crashed = {it: it.read_bytes() for it in file.parent.glob(f"{file.name}*")}
    await db.close()
    for path, data in crashed.items():
        path.write_bytes(data)


@pytest.fixture(scope="module")
def after_a_crash(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crashed")
    asyncio.run(crash(folder / "eights.db"))
    return folder


@pytest.fixture
def backup(after_a_crash, tmp_path):
    """The backup, beside the crashed `file`."""
    return shutil.copytree(after_a_crash, tmp_path, dirs_exist_ok=True) / "monday.db"


async def test_a_backup_copied_over_a_crashed_database_is_ruined_by_its_log(
    backup, sqlite_url, file
):
    shutil.copy(backup, file)
    with pytest.raises(StorageError, match="crazy-eights restore FILE"):
        await inspection.inspect(sqlite_url)


@pytest.mark.parametrize("fate", ["kept", "deleted", "garbled"])
async def test_a_restore_after_a_crash_gives_exactly_the_backup(
    fate, backup, sqlite_url, file, start
):
    if fate == "deleted":
        file.unlink()
    if fate == "garbled":
        file.write_bytes(b"garbled")
    present = {it: data for it, data in files_in(file.parent).items() if file.name in it.name}
    saved = backup.read_bytes()

    _, aside = restore(sqlite_url, backup)

    assert files_in(aside) == present
    assert backup.read_bytes() == saved
    assert (await inspection.inspect(sqlite_url)).matches == 3
    await (await start(sqlite_url)).save(played(ANN, BOB))


async def test_a_restore_is_undone_by_restoring_what_it_moved_aside(backup, sqlite_url, file):
    _, aside = restore(sqlite_url, backup)
    restore(sqlite_url, aside / file.name)
    assert (await inspection.inspect(sqlite_url)).matches == 40


async def test_a_restore_on_a_new_machine_moves_nothing_aside(backup, tmp_path):
    (new := tmp_path / "new").mkdir()
    assert restore(f"sqlite:///{new}/games.db", backup) == (new / "games.db", None)
    assert [*files_in(new)] == [Path("games.db")]


@pytest.mark.parametrize("shards", [(), (4, [3])])
async def test_a_restore_is_refused_while_any_process_runs(shards, backup, sqlite_url, start):
    db = await start(sqlite_url, *shards)
    with pytest.raises(InUse, match="Stop all its processes"):
        restore(sqlite_url, backup)
    assert len((await db.read(everything))["matches"]) == 40


async def test_what_is_no_good_backup_is_refused_and_changes_nothing(backup, sqlite_url, file):
    whole = backup.read_bytes()
    bad = {
        "empty": b"",
        "text": b"Not a database at all.\n" * 10,
        "cut short": whole[: len(whole) // 2],
        "holed": whole[:-4096] + bytes(4096),
    }
    for name, data in (bad | {"newer": whole}).items():
        file.with_name(name).write_bytes(data)
    run_sql(file.with_name("foreign"), "CREATE TABLE recipes (name)")
    run_sql(file.with_name("newer"), "UPDATE alembic_version SET version_num = 'next'")
    causes = dict.fromkeys([*bad, "foreign"], "damaged or is not this bot's") | {
        "newer": "newer release",
        "absent": "no file",
        file.name: "the database itself",
    }
    before = files_in(file.parent)
    for name, cause in causes.items():
        with pytest.raises(StorageError, match=cause):
            restore(sqlite_url, file.with_name(name))
        assert files_in(file.parent) == before


async def test_a_restore_that_fails_at_any_move_puts_everything_back(
    backup, sqlite_url, file, monkeypatch
):
    def rename(path, target):
        if path.name == failing:
            raise OSError(5, "Input/output error")
        return usual(path, target)

    usual, before = Path.rename, files_in(file.parent)
    monkeypatch.setattr(Path, "rename", rename)
    for failing in (file.name, f"{file.name}-wal", f"{file.name}-shm", "draft"):  # noqa: B007
        with pytest.raises(StorageError, match="nothing was changed: Input/output error"):
            restore(sqlite_url, backup)
        assert files_in(file.parent) == before


async def test_an_upgrade_keeps_a_copy_with_which_the_older_release_can_go_on(
    sqlite_url, file, start, next_release, monkeypatch
):
    db = await start(sqlite_url)
    await db.save(change(1))
    before = await db.read(everything)
    await db.close()
    assert not copies.folder_of(file).exists()
    next_release()
    await (await start(sqlite_url)).close()

    monkeypatch.undo()
    with pytest.raises(NewerRelease, match="crazy-eights restore FILE"):
        await start(sqlite_url)
    (copy,) = copies.folder_of(file).glob("*/*")
    restore(sqlite_url, copy)
    assert await (await start(sqlite_url)).read(everything) == before


async def test_a_failed_upgrade_leaves_no_copy_and_none_is_tried_without_a_copy(
    sqlite_url, file, start, next_release
):
    await (await start(sqlite_url)).close()
    next_release(last="DROP TABLE absent")
    with pytest.raises(StorageError, match="failed and changed nothing"):
        await start(sqlite_url)
    assert not copies.folder_of(file).exists()
    copies.folder_of(file).touch()
    with pytest.raises(StorageError, match="could not be copied"):
        await start(sqlite_url)


async def test_an_upgrade_whose_commit_finds_the_disk_full_leaves_no_copy(
    sqlite_url, file, start, next_release, monkeypatch
):
    def commit(connection):
        raise sqlite3.OperationalError("database or disk is full")

    await (await start(sqlite_url)).close()
    next_release()
    monkeypatch.setattr(Connection, "commit", commit)
    with pytest.raises(StorageError, match="disk is full"):
        await start(sqlite_url)
    assert not copies.folder_of(file).exists()


async def test_other_users_can_read_no_file_whether_new_old_or_a_copy(
    backup, sqlite_url, file, start, next_release, request
):
    def open_to_others():
        return [it.name for it in file.parent.glob("eights*") if it.stat().st_mode & 0o077] + [
            it.name for it in file.parent.glob("eights*/*/*") if it.stat().st_mode & 0o077
        ]

    usual = os.umask(0)
    request.addfinalizer(lambda: os.umask(usual))
    await start(f"sqlite:///{file.with_name('eights-new.db')}")
    restore(sqlite_url, backup)
    assert open_to_others() == []

    for old in (file, copies.folder_of(file), *file.parent.glob("eights*/*/*")):
        old.chmod(0o755)
    next_release()
    await start(sqlite_url)
    assert open_to_others() == []


@pytest.mark.parametrize("release", ["a830acc", "b1186dd"])
def test_a_restore_leaves_out_whoever_has_deleted_their_data_since(release, sqlite_url, file):
    old = sorted((Path(__file__).parents[1] / "releases" / release).glob("*.db"))[0]
    restore(sqlite_url, old)
    (gone,), *stay = run_sql(file, "SELECT DISTINCT user_id FROM names")
    seats = run_sql(file, "SELECT count(*) FROM match_scores")
    deletions.add(deletions.beside(file), gone)

    restore(sqlite_url, old)

    assert {*run_sql(file, "SELECT user_id FROM names")} == {*stay}
    assert not run_sql(file, f"SELECT * FROM match_scores WHERE user_id = {gone}")
    assert run_sql(file, "SELECT count(*) FROM match_scores") == seats


async def test_an_index_that_has_lost_touch_with_its_table_is_noticed(sqlite_url, file, start):
    db = await start(sqlite_url)
    await db.save(played(ANN, BOB))
    await db.close()
    ((page,),) = run_sql(file, "SELECT rootpage FROM sqlite_master WHERE name = 'ix_names_user_id'")
    data, at = file.read_bytes(), (page - 1) * 4096
    wrong = data[at:].replace(BOB.user_id.to_bytes(8), (BOB.user_id + 9).to_bytes(8), 1)
    file.write_bytes(data[:at] + wrong)
    db = await start(sqlite_url)
    with pytest.raises(Damaged, match="crazy-eights restore FILE"):
        await db.watch()


async def test_damage_that_comes_later_ends_the_watch(sqlite_url, file, start, monkeypatch):
    monkeypatch.setattr("storage.upkeep.damage.check", lambda _: asyncio.sleep(0))
    await (await start(sqlite_url)).close()
    ((page,),) = run_sql(file, "SELECT rootpage FROM sqlite_master WHERE name = 'preferences'")
    db = await start(sqlite_url)
    watch = asyncio.create_task(db.watch())
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(b"garbled" * 100)
    with pytest.raises(Damaged):
        await db.read(lambda it: it.exec_driver_sql("SELECT * FROM preferences").all())
    with pytest.raises(Damaged):
        await watch
