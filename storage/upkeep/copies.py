"""The copies that the bot makes of a SQLite file by itself, and their deletion after a week."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

log = logging.getLogger(__name__)

KEPT_DAYS = 7  # The privacy policy promises this.
_RETRY_SECONDS = 3600


def folder_of(database: Path) -> Path:
    return database.with_name(f"{database.stem}-copies")


def files_of(database: Path) -> list[Path]:
    """Return the folder of copies, and the files of each copy."""
    return [folder_of(database), *folder_of(database).glob("*Z_*/*")]


@contextmanager
def new_folder(database: Path, reason: str, now: float | None = None) -> Iterator[Path]:
    """Make a folder named for this moment, and remove it again if it is left empty."""
    made = datetime.now(UTC) if now is None else datetime.fromtimestamp(now, UTC)
    folder = folder_of(database) / f"{made:%Y-%m-%dT%H%M%S.%fZ}_{reason}"
    folder.parent.mkdir(mode=0o700, exist_ok=True)  # Copies hold live hands.
    try:
        folder.mkdir(mode=0o700)
        yield folder
    finally:
        for empty in (folder, folder.parent):
            with suppress(OSError):
                empty.rmdir()


def flush(file: Path) -> None:
    """Wait until a file is on the disk, which `VACUUM INTO` does not."""
    with file.open("r+b") as written:
        os.fsync(written.fileno())


def delete_expired(database: Path, now: float) -> float | None:
    """Delete the copies whose time is up. Return when to look again, if any is left."""
    left = []
    for folder in folder_of(database).glob("*Z_before-*"):
        try:
            made = datetime.fromisoformat(folder.name.partition("_")[0])
        except ValueError:
            continue  # The host put it there.
        if (expires := made.timestamp() + KEPT_DAYS * 24 * 60 * 60) > now:
            left.append(expires)
            continue
        try:
            shutil.rmtree(folder)
        except FileNotFoundError:
            pass  # Another shard's process is deleting it.
        except OSError as error:
            left.append(now + _RETRY_SECONDS)
            log.warning("Cannot delete the expired copy %s: %s. Delete it.", folder, error.strerror)
    return min(left, default=None)
