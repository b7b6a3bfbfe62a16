"""The files of a SQLite database: where they can be, who may read them, and who is using them."""

import logging
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout, lock_descriptor, unlock_descriptor

from storage.errors import InUse, Unavailable

log = logging.getLogger(__name__)

START_SECONDS = 60  # How long to wait while another process starts, and perhaps migrates.
WRITE_SECONDS = 60  # How long to wait while another process writes.
PRIVATE = 0o600  # The files hold live hands and the sealed daily deal.
# SQLite applies a log or a journal to whichever file bears the name, which ruins any other.
LOGS = ("-wal", "-journal")


def present(database: Path) -> list[Path]:
    """Return those of SQLite's files that exist."""
    files = (Path(f"{database}{suffix}") for suffix in ("", *LOGS, "-shm"))
    return [file for file in files if file.exists()]


async def run_apart(database: Path, sql: str, *values: str) -> list[object]:
    """Run a slow statement on a connection of its own, and return its first column."""
    async with aiosqlite.connect(f"{database.as_uri()}?mode=rw", uri=True) as connection:
        try:
            return [row[0] for row in await connection.execute_fetchall(sql, values)]
        finally:
            await connection.interrupt()  # Or a stop would wait for the end of a large file.


def make_private(*paths: Path) -> None:
    """Shut other users out of those that exist. SQLite gives a new log its database's mode."""
    for path in paths:
        try:
            with suppress(FileNotFoundError):
                if (mode := path.stat().st_mode) & 0o077:
                    path.chmod(mode & 0o700)
        except OSError as error:
            log.warning(
                "Other users can read %s: %s. Make this user its owner.", path, error.strerror
            )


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
    if "#" in path.name and not path.exists():
        raise Unavailable(
            f"There is no database at {path}, and that name seems to end in a # comment. "
            "Move the comment after DATABASE_URL to a line of its own."
        )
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
        with FileLock(f"{path}.lock", timeout=START_SECONDS, mode=PRIVATE):
            yield
    except Timeout:
        raise InUse(
            f"Another process is still starting on the database at {path}. Wait for it, or stop it."
        ) from None


class WriteLock:
    """Keeps other shards' processes, and commands, from writing or checkpointing meanwhile.

    SQLite's own lock ends before the checkpoint that follows a commit, and most versions
    before 3.51.3 can corrupt the file if another connection writes just then. Its lock also
    begins only at the first write, which would leave a job's earlier reads unprotected.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        # It stays open, since a `FileLock` would add a fifth of a millisecond to every move.
        self._file = os.open(f"{path}.write.lock", os.O_RDWR | os.O_CREAT, PRIVATE)

    def close(self) -> None:
        os.close(self._file)

    @contextmanager
    def held(self) -> Iterator[None]:
        deadline = time.monotonic() + WRITE_SECONDS
        while not lock_descriptor(self._file, blocking=False):
            if time.monotonic() > deadline:
                raise InUse(f"Another process is stuck writing to {self._path}. Restart it.")
            time.sleep(0.001)
        try:
            yield
        finally:
            unlock_descriptor(self._file)


def running_shards(path: Path) -> list[tuple[int, int]]:
    """The (count, id) of each shard that a process serves from the database."""
    pattern = re.compile(re.escape(path.name) + r"\.(\d+)-of-(\d+)\.lock")
    held = []
    for file in path.parent.iterdir():
        if found := pattern.fullmatch(file.name):
            try:
                with FileLock(file, timeout=0, mode=PRIVATE):
                    pass
            except Timeout:
                held.append((int(found[2]), int(found[1])))
    return held
