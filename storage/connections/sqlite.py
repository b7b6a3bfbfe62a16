"""The writing connection to a SQLite file, and the lock files beside it."""

import asyncio
import logging
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock
from sqlalchemy import URL, Connection, NullPool, create_engine, text

from storage import migrate
from storage.connections.sqlite_files import (
    PRIVATE,
    WriteLock,
    check_place,
    make_private,
    present,
    running_shards,
    start_lock,
)
from storage.errors import StorageError, Unavailable, explained
from storage.shards import Shards
from storage.upkeep import copies, erasure

log = logging.getLogger(__name__)

T = TypeVar("T")


class SqliteLink:
    """Runs each transaction whole on one thread. aiosqlite would switch threads at every call."""

    _connection: Connection
    _write_lock: WriteLock

    def __init__(self, path: Path, shards: Shards, long_read: asyncio.Lock) -> None:
        self._path = path
        self._shards = shards
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._held = ExitStack()
        self._inodes: dict[Path, int] = {}
        self._eraser = erasure.Eraser(path, self._run, long_read)

    async def open(self) -> None:
        await self._on_thread(self._open)
        await self._eraser.open()

    async def transact(self, work: Callable[[Connection], None]) -> None:
        def to_erase(connection: Connection) -> erasure.Traces | None:
            connection.info.pop(erasure.REQUESTED, None)
            work(connection)
            return connection.info.get(erasure.REQUESTED)

        if (traces := await self._run(to_erase)) is not None:
            self._eraser.start(traces)

    async def close(self) -> None:
        await self._eraser.close()
        await self._on_thread(self._held.close)
        self._thread.shutdown()

    def check(self) -> None:
        """Raise if the files are gone. SQLite would write on, to a file that nobody can open."""
        for path, inode in self._inodes.items():
            try:
                if path.stat().st_ino == inode:
                    continue
            except FileNotFoundError:
                pass
            raise Unavailable(
                f"The database file {path} was deleted or replaced while in use. "
                "Put it back, or stop the bot and run `crazy-eights restore FILE` with a backup."
            )

    async def _on_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def _run(self, job: Callable[[Connection], T]) -> T:
        with explained(str(self._path)):
            return await self._on_thread(lambda: self._transact(job))

    def _transact(self, job: Callable[[Connection], T]) -> T:
        with self._write_lock.held():
            try:
                result = job(self._connection)
                self.check()
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise
        return result

    def _open(self) -> None:
        check_place(self._path)
        with start_lock(self._path):
            others = running_shards(self._path)
            self._shards.refuse_overlap(str(self._path), others)
            for shard in self._shards.ids:
                name = f"{self._path}.{shard}-of-{self._shards.count}.lock"
                self._held.enter_context(FileLock(name, timeout=0, mode=PRIVATE))
            with suppress(FileExistsError):
                self._path.touch(PRIVATE, exist_ok=False)
            make_private(*present(self._path), *copies.files_of(self._path))
            self._write_lock = self._held.enter_context(closing(WriteLock(self._path)))
            with self._write_lock.held():
                self._connect(alone=not others)

    def _connect(self, *, alone: bool) -> None:
        location = str(self._path)
        engine = create_engine(
            URL.create("sqlite", database=location),
            poolclass=NullPool,
            hide_parameters=True,
            connect_args={"isolation_level": "IMMEDIATE"},
        )
        connection = self._connection = self._held.enter_context(engine.connect())
        revision = migrate.stored_revision(connection, location)  # Refuses a newer one, unwritten.
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        connection.exec_driver_sql("PRAGMA synchronous = FULL")
        connection.exec_driver_sql("PRAGMA secure_delete = ON")
        if alone and revision not in (None, migrate.REVISIONS[-1]):
            self._back_up_and_upgrade()
        else:
            migrate.upgrade(connection, location, alone=alone)
        # A write that changes nothing, so that the log file exists and is known to be writable.
        connection.exec_driver_sql("DELETE FROM notes WHERE 0")
        connection.commit()
        self._inodes = {path: path.stat().st_ino for path in (self._path, Path(f"{location}-wal"))}

    def _back_up_and_upgrade(self) -> None:
        with ExitStack() as stack:
            try:
                folder = stack.enter_context(copies.new_folder(self._path, "before-upgrade"))
                copy = folder / self._path.name
                # A failed upgrade changes nothing, and its copy may be what has filled the disk.
                on_failure = stack.enter_context(ExitStack())
                on_failure.callback(shutil.rmtree, folder, ignore_errors=True)
                copy.touch(PRIVATE)
                with explained(str(copy)):
                    self._connection.execute(text("VACUUM INTO :file"), {"file": str(copy)})
                copies.flush(copy)
            except (OSError, StorageError) as error:
                raise Unavailable(
                    f"The database at {self._path} was not upgraded, because it could not be "
                    f"copied to {copies.folder_of(self._path)} first. {error}"
                ) from None
            migrate.upgrade(self._connection, str(self._path))
            erasure.request_rewrite(self._connection)  # An earlier release may have left names.
            self._connection.commit()
            on_failure.pop_all()
        log.info("The database before its upgrade is kept for %d days: %s", copies.KEPT_DAYS, copy)
