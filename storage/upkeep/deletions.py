"""The list of people who have deleted their data, kept outside the database to outlast a restore.

Each line has a random mark and a digest of the person's id. The database notes the mark with the
deletion, so one that lacks a mark is from before that deletion, and it has to be done again.
Somebody who has come back since keeps what a later backup holds of them.
"""

import hashlib
import logging
import os
import re
import secrets
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import Connection, MetaData, select

from storage import notes, people, schema
from storage.errors import StorageError

log = logging.getLogger(__name__)

_NOTE = "deletion "
_LINE = re.compile(rb"([0-9a-f]{16}) ([0-9a-f]{16})\s*$", re.MULTILINE)


def beside(database: Path) -> Path:
    """Return where the list of a SQLite database is."""
    return database.with_name(f"{database.name}.deletions")


def file_of(database: Path | None, application_id: int) -> Path:
    """PostgreSQL has no folder, and a restore may give it another name, so it goes by the bot."""
    return beside(database or Path(f"crazy-eights-{application_id}").absolute())


def add(file: Path, user_id: int) -> list[str]:
    """Put a person on the list, and return the marks for `forget`. A failure must not stop that."""
    mark = secrets.token_hex(8)
    try:
        file.touch(mode=0o600)
        with file.open("a", encoding="ascii") as opened:
            opened.write(f"{mark} {_digest(user_id)}\n")
            opened.flush()
            os.fsync(opened.fileno())
        return _read(file)[_digest(user_id)]  # With those of attempts that failed.
    except (OSError, StorageError) as error:
        log.error("A restore would undo a deletion, as %s cannot be written: %s", file, error)
        return [mark]


def forget(connection: Connection, user_id: int, marks: Sequence[str]) -> None:
    """Delete a person, and note that these lines of the list are dealt with."""
    people.forget(connection, user_id)
    settle(connection, marks)


def settle(connection: Connection, marks: Sequence[str]) -> None:
    for mark in marks:
        notes.put(connection, _NOTE + mark, "")


def undone(
    connection: Connection, file: Path, tables: MetaData = schema.metadata
) -> tuple[dict[int, list[str]], list[str]]:
    """Return the marks that the database lacks: by person, and those of people not in it."""
    key = schema.notes.c.key
    noted = set(connection.scalars(select(key).where(key.startswith(_NOTE))))
    lacking = {
        digest: missing
        for digest, marks in _read(file).items()
        if (missing := [mark for mark in marks if _NOTE + mark not in noted])
    }
    found = {}
    for user_id in people.everyone(connection, tables) if lacking else ():
        if theirs := lacking.pop(_digest(user_id), None):
            found[user_id] = theirs
    return found, [mark for marks in lacking.values() for mark in marks]


def _read(file: Path) -> dict[str, list[str]]:
    """Return the marks by digest."""
    try:
        lines = _LINE.findall(file.read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise StorageError(
            f"Cannot read {file}: {error.strerror}. Let this user read it."
        ) from None
    marks: dict[str, list[str]] = {}
    for mark, digest in lines:
        marks.setdefault(digest.decode(), []).append(mark.decode())
    return marks


def _digest(user_id: int) -> str:
    return hashlib.sha256(f"crazy-eights deletion {user_id}".encode()).hexdigest()[:16]
