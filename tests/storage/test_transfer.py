import asyncio

import pytest
from sqlalchemy import insert, text

from bot.tables.live.awards import Awards
from storage import blocks, notes, people, tables
from storage.errors import InUse, StorageError
from storage.upkeep import backups, damage, inspection, transfer
from storage.upkeep.restore import restore
from tests.storage.scenes import (
    ANN,
    BOB,
    EASY,
    GUILD,
    NOW,
    Workers,
    be_challenged_and_ask_for_dms,
    be_moderated,
    change,
    everything,
    move,
    play_the_daily_deal,
    played,
    save_rule_set,
    take_off_the_boards,
    win_a_season,
    win_a_tournament,
)


@pytest.fixture
async def source(sqlite_url, start):
    """A database with something in every SQL table."""
    db = await start(sqlite_url)
    await db.save(change(1, people=frozenset([ANN.user_id]), snapshot="🂡", at=NOW + 0.1))
    await db.save(played(ANN, BOB, EASY, ends=True, purpose_key="round 1"))
    await Awards(db, Workers()).catch_up()
    await db.save(played(ANN, BOB))  # It has yet to be awarded.
    await db.write(take_off_the_boards, BOB.user_id)
    await db.write(be_moderated, BOB.user_id)
    await db.write(win_a_tournament, ANN.user_id)
    await db.write(win_a_season, ANN.user_id)
    await db.write(be_challenged_and_ask_for_dms, ANN.user_id)
    await db.write(play_the_daily_deal, ANN.user_id)
    await db.write(blocks.block, ANN.user_id, 0.5)
    await db.write(save_rule_set, GUILD, "Ours", "{}")
    await db.write(people.change_preferences, ANN.user_id, hidden=True)
    await db.write(notes.put, "commands", "hash")
    assert all((await db.read(everything)).values())
    return db


async def test_a_backup_taken_during_play_restores_to_one_moment(source, sqlite_url, file, start):
    taking = asyncio.create_task(backups.backup(sqlite_url, file.with_name("ann's copy.db")))
    version = 1
    while not taking.done():
        version += 1
        await source.save(change(1, version, moves=(move(version),)))
    await source.close()
    restore(sqlite_url, taking.result())

    restored = await start(sqlite_url)
    (table,) = await restored.read(tables.load, [1])
    stored = await restored.read(everything)
    assert sorted(row[3] for row in stored["moves"] if row[1] == 1) == [
        *range(2, table.version + 1)
    ]
    assert len(stored["matches"]) == 2
    await restored.save(change(1, table.version + 1))


async def test_a_backup_that_comes_out_damaged_is_not_kept(source, sqlite_url, file, monkeypatch):
    async def spoilt(path, check=damage.check):
        await asyncio.to_thread(path.write_text, "What a bad disk made of it. " * 200)
        await check(path)

    monkeypatch.setattr(damage, "check", spoilt)
    with pytest.raises(StorageError, match=r"The copy of .* is damaged"):
        await backups.backup(sqlite_url, file.with_name("copy.db"))
    assert not file.with_name("copy.db").exists()


async def test_a_backup_overwrites_nothing_and_invents_nothing(source, sqlite_url, file, tmp_path):
    before = set(tmp_path.iterdir())
    for url, target, cause in (
        (sqlite_url, file, "already exists"),
        (sqlite_url, tmp_path / "absent" / "copy.db", "Cannot write"),
        (f"{sqlite_url}.absent", tmp_path / "copy.db", "no database"),
        ("postgresql://127.0.0.1/eights", tmp_path / "copy.db", "pg_dump"),
    ):
        with pytest.raises(StorageError, match=cause):
            await backups.backup(url, target)
    assert set(tmp_path.iterdir()) == before


async def test_a_check_reports_on_a_database_without_setting_it_up(url, start, file):
    assert (await inspection.inspect(url)).revision is None
    assert not file.exists()
    await (await start(url)).save(change(1))
    report = await inspection.inspect(url)
    assert (report.current, report.tables, report.matches) == (True, 1, 0)


@pytest.fixture(params=["sqlite", "postgres"])
def target(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/target.db"
    return request.getfixturevalue("postgres_url")


async def test_a_copy_is_whole_or_nothing_and_play_goes_on_in_it(
    target, source, sqlite_url, start, monkeypatch
):
    monkeypatch.setattr(transfer, "COPY_BATCH", 2)
    original = await source.read(everything)
    with pytest.raises(InUse):
        await transfer.copy_database(sqlite_url, target)
    await source.close()

    def garbling(table):
        return insert(table).values({"version": text("9")} if table.name == "tables" else {})

    with monkeypatch.context() as faulty:
        faulty.setattr(transfer, "insert", garbling)
        with pytest.raises(StorageError, match="`tables` differs"):
            await transfer.copy_database(sqlite_url, target)

    copied = await transfer.copy_database(sqlite_url, target)
    assert copied == {name: len(rows) for name, rows in original.items()}
    with pytest.raises(StorageError, match="already holds data"):
        await transfer.copy_database(sqlite_url, target)
    copy = await start(target)
    assert await copy.read(everything) == original
    await copy.save(change(1, 2))
