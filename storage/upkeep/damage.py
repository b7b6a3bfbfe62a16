"""Looks for damage in a SQLite database."""

from pathlib import Path

from storage.connections.sqlite_files import run_apart
from storage.errors import Damaged, explained


async def check(path: Path) -> None:
    """Read the whole file, on a thread and holding up no move. Raises `Damaged`."""
    with explained(str(path)):
        # `quick_check` passes an index that has lost touch with its table.
        if await run_apart(path, "PRAGMA integrity_check(1)") != ["ok"]:
            raise Damaged(str(path))
