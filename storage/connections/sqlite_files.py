"""The files of a SQLite database: where they can be, who may read them, and who is using them."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from storage.errors import InUse, Unavailable

log = logging.getLogger(__name__)

START_SECONDS = 60  # How long to wait while another process starts, and perhaps migrates.
PRIVATE = 0o600  # The files hold live hands and the sealed daily deal.
# SQLite applies a log or a journal to whichever file bears the name, which ruins any other.
LOGS = ("-wal", "-journal")


def present(database: Path) -> list[Path]:
    """Return those of SQLite's files that exist."""
    files = (Path(f"{database}{suffix}") for suffix in ("", *LOGS, "-shm"))
    return [file for file in files if file.exists()]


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
