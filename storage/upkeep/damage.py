"""Looks for damage in a SQLite database."""

from pathlib import Path

import aiosqlite

from storage.errors import Damaged, explained


async def check(path: Path) -> None:
    """Read the whole file, on a thread and holding up no move. Raises `Damaged`."""
    with explained(str(path)):
        async with aiosqlite.connect(f"{path.as_uri()}?mode=rw", uri=True) as connection:
            try:
                # `quick_check` passes an index that has lost touch with its table.
                (found,) = await connection.execute_fetchall("PRAGMA integrity_check(1)")
            finally:
                await connection.interrupt()  # Or a stop would wait for the end of a large file.
    if found[0] != "ok":
        raise Damaged(str(path))
