import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, inspect, text

from storage import migrate, schema
from storage.errors import InUse, NewerRelease, StorageError
from storage.upkeep import inspection
from tests.storage.scenes import ANN, BOB, change, everything, played


async def test_the_migrations_build_the_schema(db):
    scripts = ScriptDirectory(str(migrate.SCRIPTS)).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == migrate.REVISIONS

    def differences(connection):
        schema.metadata.drop_all(connection)
        connection.execute(text("DROP TABLE alembic_version"))
        migrate.run_migrations(connection)
        return compare_metadata(MigrationContext.configure(connection), schema.metadata)

    assert await db.write(differences) == []


async def test_keys_and_partial_indexes_match_the_schema_too(sqlite_url, start):
    def definitions(connection):
        query = text("SELECT sql FROM sqlite_master WHERE tbl_name != 'alembic_version'")
        return {" ".join(sql.split()) for sql in connection.scalars(query) if sql}

    engine = create_engine("sqlite://")
    with engine.connect() as connection:
        migrate.run_migrations(connection)
        assert await (await start(sqlite_url)).read(definitions) == definitions(connection)
    engine.dispose()


async def test_a_new_databases_boards_have_partial_indexes(db):
    indexes = await db.read(lambda connection: inspect(connection).get_indexes("standings"))
    partial = [
        index["name"]
        for index in indexes
        if any(option.endswith("_where") for option in index.get("dialect_options", ()))
    ]
    assert partial == sorted(f"board_{name}" for name in schema.BOARDS)


async def test_a_failed_migration_leaves_the_old_database_whole(
    db, url, start, next_release, monkeypatch
):
    await db.save(change(1))
    await db.save(played(ANN, BOB))
    before = await db.read(everything)
    await db.close()

    next_release(last="DROP TABLE absent")
    with pytest.raises(StorageError, match="failed and changed nothing"):
        await start(url)

    monkeypatch.undo()
    db = await start(url)
    assert await db.read(everything) == before
    assert not await db.read(lambda connection: inspect(connection).has_table("trophies"))


async def test_an_upgrade_waits_for_older_processes_and_then_they_refuse_the_database(
    url, file, start, next_release, monkeypatch
):
    old = await start(url, 2, [0])
    next_release()
    with pytest.raises(InUse, match="older release"):
        await start(url, 2, [1])
    await old.close()
    await (await start(url, 2, [1])).close()

    monkeypatch.undo()
    before = file.exists() and file.read_bytes()
    for attempt in (start, inspection.inspect):
        with pytest.raises(NewerRelease, match="format next"):
            await attempt(url)
    assert (file.exists() and file.read_bytes()) == before
