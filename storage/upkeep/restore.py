"""Puts a backup in the place of a SQLite database, wholly or not at all."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, NullPool, create_engine, inspect, text
from sqlalchemy.exc import DatabaseError

from storage import migrate, people
from storage.connections.address import Address, full_path
from storage.connections.sqlite_files import (
    LOGS,
    PRIVATE,
    check_folder,
    make_private,
    present,
    running_shards,
    start_lock,
)
from storage.errors import InUse, StorageError, explained, sqlite_code
from storage.upkeep import copies, deletions


def sqlite_file(url: str) -> Path:
    database = Address.parse(url).path
    if database is None:
        raise StorageError("`restore` is for SQLite. For PostgreSQL, use its own pg_restore.")
    return database


def restore(url: str, file: Path | str) -> tuple[Path, Path | None]:
    """Return the database's path, and the folder that its files were moved to if it had any."""
    database = sqlite_file(url)
    backup = full_path(file)
    if not backup.is_file():
        raise StorageError(f"There is no file at {backup}. `crazy-eights restore` lists backups.")
    if backup == database:
        raise StorageError(f"{backup} is the database itself. Name a backup of it.")
    check_folder(database)
    try:
        with start_lock(database):
            if running_shards(database):
                raise InUse(
                    f"A bot is using the database at {database}. Stop all its processes first."
                )
            # The draft lies among the copies, so that it expires even if this process is killed.
            with (
                copies.new_folder(database, "before-restore") as aside,
                tempfile.TemporaryDirectory(dir=aside) as drafts,
            ):
                draft = Path(drafts, "draft")
                _copy(backup, draft)
                _prepare(draft, backup, deletions.beside(database))
                _give_to_owner_of(database, draft, aside, aside.parent)
                return database, aside if _swap(draft, database, aside) else None
    except OSError as error:
        raise StorageError(
            f"Cannot restore {backup}, so nothing was changed: {error.strerror}. "
            f"Check that this user can read it and write to {database.parent}, and the free space."
        ) from None


def _copy(backup: Path, draft: Path) -> None:
    """Copy a backup with its log, which a database that was moved aside may have."""
    draft.touch(PRIVATE)
    shutil.copyfile(backup, draft)
    for log in LOGS:
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{backup}{log}", f"{draft}{log}")


def _prepare(draft: Path, backup: Path, deleted: Path) -> None:
    """Raise unless the bot can use the draft, and leave all of it on the disk in one file."""
    unusable = StorageError(f"{backup} is damaged or is not this bot's backup. Name another.")
    engine = create_engine(URL.create("sqlite", database=str(draft)), poolclass=NullPool)
    with explained(str(backup)):
        try:
            with engine.connect() as connection:
                if (
                    connection.scalar(text("PRAGMA integrity_check(1)")) != "ok"
                    or not inspect(connection).has_table("deal_scores")
                    or migrate.stored_revision(connection, str(backup)) is None
                ):
                    raise unusable
                connection.execute(text("PRAGMA journal_mode = DELETE"))  # Takes in the log.
                _leave_out(connection, deleted)
        except DatabaseError as error:
            code = sqlite_code(error.orig or error)
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                raise unusable from None
            raise
    copies.flush(draft)


def _leave_out(connection: Connection, deleted: Path) -> None:
    """Drop the rows of people who have deleted their data since, even for an older release.

    The bot takes them out of open tables when it starts.
    """
    tables = MetaData()
    tables.reflect(connection)
    back, _ = deletions.undone(connection, deleted, tables)
    for user_id in back:
        people.delete_rows(connection, user_id, tables)
    connection.commit()
    if back:
        connection.execute(text("VACUUM"))


def _give_to_owner_of(database: Path, *paths: Path) -> None:
    """After `sudo crazy-eights restore`, the bot's own user must be able to use the files."""
    owner = (database if database.exists() else database.parent).stat()
    for path in paths:
        if path.stat().st_uid != owner.st_uid:
            with suppress(PermissionError):
                os.chown(path, owner.st_uid, owner.st_gid)


def _swap(draft: Path, database: Path, aside: Path) -> bool:
    """Move the present files aside and the draft in, or put all back. False if none was there."""
    files = present(database)
    make_private(*files)
    with ExitStack() as undo:
        for file in files:
            undo.callback(file.rename(aside / file.name).rename, file)
        draft.rename(database)
        undo.pop_all()
    return bool(files)
