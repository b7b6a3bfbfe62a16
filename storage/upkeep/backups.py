"""Backups of a SQLite database, daily or by hand: making, listing, and keeping only so many."""

import asyncio
import logging
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NoReturn

from sqlalchemy import Connection

from bot.sure_clock import LOOK_AGAIN, SureClock
from storage import notes
from storage.connections.address import Address, full_path
from storage.connections.sqlite_files import PRIVATE, present, run_apart
from storage.database import Database
from storage.errors import Damaged, StorageError, Unavailable, explained
from storage.upkeep import copies, damage
from storage.upkeep.visit import require_file

log = logging.getLogger(__name__)

DAILY = "daily"  # The reason in a backup's folder's name.
DAY = 24 * 60 * 60
LOOK_EVERY = 60 * 60  # Seconds. Timers stand still while a machine sleeps, so none is longer.
_SPARE_BYTES = 32 * 2**20  # What a backup leaves free for moves.
_FAILURE = "backup failure"  # The key of a note: when, and why.


@dataclass(frozen=True, slots=True)
class Copy:
    file: Path
    made: float
    reason: str  # "daily", "before-upgrade" or "before-restore".


def every_copy(database: Path) -> list[Copy]:
    """Return the whole copies that the bot has made of a database, the newest first."""
    found = []
    for folder in copies.folder_of(database).glob("*Z_*"):
        time, _, reason = folder.name.partition("_")
        with suppress(ValueError):  # The host put it there.
            if (file := folder / database.name).is_file():
                found.append(Copy(file, datetime.fromisoformat(time).timestamp(), reason))
    return sorted(found, key=lambda it: it.made, reverse=True)


def daily(database: Path, now: float) -> list[Copy]:
    """The newest first. One that a wrong clock has dated ahead counts as the oldest."""
    found = (it for it in every_copy(database) if it.reason == DAILY)
    return sorted(found, key=lambda it: it.made > now + LOOK_EVERY)


def check_room(database: Path) -> None:
    """Raise `Unavailable` unless a backup would leave room to play on."""
    needed = sum(file.stat().st_size for file in present(database)) + _SPARE_BYTES
    if (free := shutil.disk_usage(database.parent).free) < needed:
        raise Unavailable(
            f"A backup needs {needed / 1e6:.0f} MB free in {database.parent}, which has "
            f"{free / 1e6:.0f} MB. Free some space, or lower BACKUPS_KEPT."
        )


def failure_since(connection: Connection, since: float) -> str | None:
    """Say why a backup failed, if one has since then."""
    at, _, why = (notes.get(connection, _FAILURE) or "0").partition(" ")
    return why if float(at) > since else None


class Backups:
    """Of several processes, only one may keep them."""

    def __init__(
        self, database: Database, path: Path, kept: int, clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._path = path
        self._kept = kept
        self._clock = clock
        self.newest = 0.0  # When it was made.
        self.failing = False

    async def keep(self, sure_clock: SureClock) -> NoReturn:
        while True:
            by_age = not self._kept  # Otherwise only a newer backup displaces one.
            seconds = LOOK_AGAIN if by_age and sure_clock.in_doubt else await self.catch_up()
            await asyncio.sleep(seconds)

    async def catch_up(self) -> float:
        """Make a backup if one is due. Return the seconds after which to look again."""
        try:
            await asyncio.to_thread(self._prune)  # First too, as that may make the room.
            if self._kept and not 0 < self._due_in() <= DAY + LOOK_EVERY:
                log.info("The database is backed up to %s", await self._make())
                await asyncio.to_thread(self._prune)
        except StorageError as error:
            await self._fail(str(error))
        except OSError as error:
            folder = copies.folder_of(self._path)
            await self._fail(f"Cannot write in {folder}: {error.strerror}.")
        else:
            self.failing = False
        return min(due, LOOK_EVERY) if (due := self._due_in()) > 0 else LOOK_EVERY

    def _due_in(self) -> float:
        return self.newest + DAY - self._clock()

    async def _make(self) -> Path:
        check_room(self._path)
        with copies.new_folder(self._path, DAILY, self._clock()) as folder:
            draft = folder / f"{self._path.name}.draft"
            try:
                return await _copy(self._path, draft, folder / self._path.name)
            finally:
                for file in present(draft):
                    file.unlink()

    def _prune(self) -> None:
        """Only a newer backup displaces one, unless they are turned off. Drafts go too."""
        now = self._clock()
        found = daily(self._path, now)
        recent = [it for it in found if abs(now - it.made) < copies.KEPT_DAYS * DAY]
        kept = found[: self._kept] if self._kept else recent
        self.newest = kept[0].made if kept else 0
        for folder in copies.folder_of(self._path).glob(f"*Z_{DAILY}"):
            if all(it.file.parent != folder for it in kept) and self._is_ours(folder):
                shutil.rmtree(folder)

    def _is_ours(self, folder: Path) -> bool:
        """Two databases, such as `games.db` and `games.test`, can share the folder of copies."""
        own = (self._path.name, f"{self._path.name}.draft")
        names = [file.name for file in folder.iterdir()]
        return not names or any(name in own for name in names)

    async def _fail(self, why: str) -> None:
        self.failing = True
        log.error("The daily backup failed, and will be tried again in an hour. %s", why)
        with suppress(StorageError):  # `check` also looks for a full disk and for damage.
            await self._database.write(notes.put, _FAILURE, f"{self._clock()} {why}")


async def backup(url: str, file: Path | str) -> Path:
    """Copy one moment of a database, in use or not, to a new file. Returns its full path."""
    address, target = Address.parse(url), full_path(file)
    if address.path is None:
        raise StorageError("Backups are for SQLite. For PostgreSQL, use its own pg_dump.")
    require_file(address)
    try:
        _require_new(target)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            return await _copy(address.path, Path(folder, target.name), target)
    except OSError as error:
        raise StorageError(
            f"Cannot write {target}: {error.strerror}. Choose an existing, writable folder."
        ) from None


async def _copy(database: Path, draft: Path, target: Path) -> Path:
    """The draft takes the target's name only once it is checked and on the disk."""
    await asyncio.to_thread(draft.touch, PRIVATE)
    try:
        with explained(f"{database} or its copy {target}"):
            await run_apart(database, "VACUUM INTO ?", str(draft))
        await damage.check(draft)
    except Damaged:
        raise StorageError(
            f"The copy of {database} is damaged. Check the disk, and run "
            "`crazy-eights check` to see whether the database is too."
        ) from None
    await asyncio.to_thread(copies.flush, draft)
    _require_new(target)
    return await asyncio.to_thread(draft.rename, target)


def _require_new(file: Path) -> None:
    if file.exists():
        raise StorageError(f"{file} already exists. Name a new file, such as backup.db.")


def moment(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC"
