"""The writing connection to a SQLite file, and the lock files beside it."""

import asyncio
import os
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, NullPool, create_engine

from storage import migrate
from storage.errors import InUse, Unavailable
from storage.shards import Shards

START_SECONDS = 60  # How long to wait while another process starts, and perhaps migrates.
WRITE_SECONDS = 60  # How long to wait while another process writes.


def check_place(path: Path) -> None:
    """Raise unless a database can be kept at `path`."""
    if not path.parent.is_dir():
        raise Unavailable(
            f"The folder for the database at {path} does not exist. "
            "Create it, or change DATABASE_URL."
        )
    if path.is_dir():
        raise Unavailable(f"{path} is a folder. End DATABASE_URL with a file's name.")
    # SQLite would open a read-only file without complaint, and fail at the first move.
    for place in (path.parent, path):
        if place.exists() and not os.access(place, os.W_OK):
            raise Unavailable(
                f"Cannot write the database at {path}: {place} is read-only for this user. "
                "Make it writable, or change DATABASE_URL."
            )


class SqliteLink:
    """Runs each transaction whole on one thread.

    aiosqlite, which serves the readers, would cross to its thread and back for every call
    of the driver, seven times for a move.
    """

    _connection: Connection

    def __init__(self, path: Path, shards: Shards) -> None:
        self._path = path
        self._shards = shards
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._held = ExitStack()
        self._write_lock = FileLock(f"{path}.write.lock", timeout=WRITE_SECONDS)
        self._inodes: dict[Path, int] = {}

    async def open(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._open)

    async def transact(self, work: Callable[[Connection], None]) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._transact, work)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._held.close)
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
                "Put it back, or restore a backup and restart."
            )

    @contextmanager
    def _only_writer(self) -> Iterator[None]:
        """Keep the other shards' processes from writing or checkpointing meanwhile.

        SQLite's own lock ends before the checkpoint that follows a commit, and most versions
        before 3.51.3 can corrupt the file if another connection writes just then. Its lock also
        begins only at the first write, which would leave a job's earlier reads unprotected.
        """
        with ExitStack() as held:
            if len(self._shards.ids) < self._shards.count:
                try:
                    held.enter_context(self._write_lock.acquire(poll_interval=0.001))
                except Timeout:
                    raise InUse(
                        f"Another shard's process is stuck writing to {self._path}. Restart it."
                    ) from None
            yield

    def _transact(self, work: Callable[[Connection], None]) -> None:
        with self._only_writer():
            try:
                work(self._connection)
                self.check()
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise

    def _open(self) -> None:
        location = str(self._path)
        check_place(self._path)
        try:
            with FileLock(f"{location}.lock", timeout=START_SECONDS):
                others = self._held_by_others()
                self._shards.refuse_overlap(location, others)
                for shard in self._shards.ids:
                    name = f"{location}.{shard}-of-{self._shards.count}.lock"
                    self._held.enter_context(FileLock(name, timeout=0))
                with self._only_writer():
                    self._connect(alone=not others)
        except Timeout:
            raise InUse(
                f"Another process is still starting on the database at {location}. "
                "Wait for it, or stop it."
            ) from None

    def _held_by_others(self) -> list[tuple[int, int]]:
        pattern = re.compile(re.escape(self._path.name) + r"\.(\d+)-of-(\d+)\.lock")
        held = []
        for file in self._path.parent.iterdir():
            if found := pattern.fullmatch(file.name):
                try:
                    with FileLock(file, timeout=0):
                        pass
                except Timeout:
                    held.append((int(found[2]), int(found[1])))
        return held

    def _connect(self, *, alone: bool) -> None:
        location = str(self._path)
        engine = create_engine(
            URL.create("sqlite", database=location),
            poolclass=NullPool,
            hide_parameters=True,
            connect_args={"isolation_level": "IMMEDIATE"},
        )
        connection = self._connection = self._held.enter_context(engine.connect())
        migrate.stored_revision(connection, location)  # Refuse a newer one before any write.
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        connection.exec_driver_sql("PRAGMA synchronous = FULL")
        migrate.upgrade(connection, location, alone=alone)
        # A write that changes nothing, so that the log file exists and is known to be writable.
        connection.exec_driver_sql("DELETE FROM notes WHERE 0")
        connection.commit()
        self._inodes = {path: path.stat().st_ino for path in (self._path, Path(f"{location}-wal"))}
