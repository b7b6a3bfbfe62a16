"""The writing connection to a SQLite file, and the lock files beside it."""

import asyncio
import logging
import os
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, NullPool, create_engine, text

from storage import migrate
from storage.errors import InUse, StorageError, Unavailable, explained
from storage.shards import Shards
from storage.upkeep import copies, erasure

log = logging.getLogger(__name__)

T = TypeVar("T")

START_SECONDS = 60  # How long to wait while another process starts, and perhaps migrates.
WRITE_SECONDS = 60  # How long to wait while another process writes.
EXPIRY_SECONDS = 3600  # Timers stand still while a machine sleeps, so none is longer than this.


def check_folder(path: Path) -> None:
    """Raise unless a file could be at `path`."""
    if not path.parent.is_dir():
        raise Unavailable(
            f"The folder for the database at {path} does not exist. "
            "Create it, or change DATABASE_URL."
        )
    if path.is_dir():
        raise Unavailable(f"{path} is a folder. End DATABASE_URL with a file's name.")


def check_place(path: Path) -> None:
    """Raise unless a database can be kept at `path`."""
    check_folder(path)
    # SQLite would open a read-only file without complaint, and fail at the first move.
    for place in (path.parent, path):
        if place.exists() and not os.access(place, os.W_OK):
            raise Unavailable(
                f"Cannot write the database at {path}: {place} is read-only for this user. "
                "Make it writable, or change DATABASE_URL."
            )


@contextmanager
def start_lock(path: Path) -> Iterator[None]:
    """Keep every other process from starting on the database meanwhile."""
    try:
        with FileLock(f"{path}.lock", timeout=START_SECONDS):
            yield
    except Timeout:
        raise InUse(
            f"Another process is still starting on the database at {path}. Wait for it, or stop it."
        ) from None


def running_shards(path: Path) -> list[tuple[int, int]]:
    """The (count, id) of each shard that a process serves from the database."""
    pattern = re.compile(re.escape(path.name) + r"\.(\d+)-of-(\d+)\.lock")
    held = []
    for file in path.parent.iterdir():
        if found := pattern.fullmatch(file.name):
            try:
                with FileLock(file, timeout=0):
                    pass
            except Timeout:
                held.append((int(found[2]), int(found[1])))
    return held


class SqliteLink:
    """Runs each transaction whole on one thread. aiosqlite would switch threads at every call."""

    _connection: Connection

    def __init__(self, path: Path, shards: Shards, long_read: asyncio.Lock) -> None:
        self._path = path
        self._shards = shards
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._held = ExitStack()
        self._write_lock = FileLock(f"{path}.write.lock", timeout=WRITE_SECONDS)
        self._inodes: dict[Path, int] = {}
        self._eraser = erasure.Eraser(self._run, long_read)
        self._expiry: asyncio.TimerHandle | None = None

    async def open(self) -> None:
        await self._on_thread(self._open)
        await self._eraser.open()
        self._expire_copies()

    async def transact(self, work: Callable[[Connection], None]) -> None:
        def asks_for_erasure(connection: Connection) -> bool:
            work(connection)
            return bool(connection.info.pop(erasure.REQUESTED, False))

        if await self._run(asks_for_erasure):
            self._eraser.start()

    async def close(self) -> None:
        if self._expiry:
            self._expiry.cancel()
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

    def _expire_copies(self) -> None:
        """Copies are made only before a bot starts, so the timer ends with the last of them."""
        if (seconds := copies.delete_expired(self._path)) is not None:
            self._expiry = asyncio.get_running_loop().call_later(
                min(seconds, EXPIRY_SECONDS), self._expire_copies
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

    def _transact(self, job: Callable[[Connection], T]) -> T:
        with self._only_writer():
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
                self._held.enter_context(FileLock(name, timeout=0))
            with self._only_writer():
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
                # A failed upgrade changes nothing, and each restart would add another copy.
                on_failure = stack.enter_context(ExitStack())
                on_failure.callback(copy.unlink, missing_ok=True)
                with explained(str(copy)):
                    self._connection.execute(text("VACUUM INTO :file"), {"file": str(copy)})
                copies.flush(copy)
            except (OSError, StorageError) as error:
                raise Unavailable(
                    f"The database at {self._path} was not upgraded, because it could not be "
                    f"copied to {copies.folder_of(self._path)} first. {error}"
                ) from None
            migrate.upgrade(self._connection, str(self._path))
            erasure.request(self._connection)  # An earlier release may have left deleted data.
            on_failure.pop_all()
        log.info("The database before its upgrade is kept for %d days: %s", copies.KEPT_DAYS, copy)
