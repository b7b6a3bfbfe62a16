"""What can go wrong with the database, each said in one line with its cure."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import IntegrityError, SQLAlchemyError, StatementError


class StorageError(Exception):
    """A database failure. The message holds no password and no value from a statement."""


class Conflict(StorageError):
    """The change does not follow from what is stored. Nothing of it was kept."""


class ChannelTaken(Conflict):
    """Another table holds the channel."""


class Unavailable(StorageError):
    """The database is failing as a whole, whatever is asked of it."""


class InUse(Unavailable):
    """Another process serves the same shards from this database."""


class InDoubt(Unavailable):
    """The connection broke during a commit, so the change may be stored or not."""


class Damaged(Unavailable):
    """The SQLite file is no longer what the bot wrote."""

    def __init__(self, location: str) -> None:
        super().__init__(
            f"The database at {location} is damaged, or is not a database. Point DATABASE_URL at "
            "the right file, or restore a backup with `crazy-eights restore FILE`."
        )


class NewerRelease(StorageError):
    """The database has a format that this release does not know."""


_WRITABLE = "Let this user write to the file and its folder, or change DATABASE_URL."
_SPACE = "Free some space on its disk."
_REACHABLE = "Check that the server is running, and the host and port in DATABASE_URL."

_SQLITE_CURES = {
    sqlite3.SQLITE_BUSY: "Close the other program that is writing to it.",
    sqlite3.SQLITE_CANTOPEN: _WRITABLE,
    sqlite3.SQLITE_FULL: _SPACE,
    sqlite3.SQLITE_IOERR: "Check that its disk works and has free space.",
    sqlite3.SQLITE_PERM: _WRITABLE,
    sqlite3.SQLITE_READONLY: _WRITABLE,
}
# By the start of the SQLSTATE.
_POSTGRES_CURES = {
    "08": _REACHABLE,
    "25006": "Point DATABASE_URL at a server that accepts writes.",
    "28": "Check the user and password in DATABASE_URL.",
    "3D": "Create it with createdb, or correct its name in DATABASE_URL.",
    "42501": "Make the user in DATABASE_URL the owner of the database.",
    "53100": _SPACE,
    "53": "Give the server more memory or connections.",
    "57": _REACHABLE,
    "58": "Check the server's disk and its log.",
}
_TRUST = (
    "The URL's sslmode or channel_binding asks that the server be identified. Set sslrootcert in "
    "DATABASE_URL to the path of the provider's certificate, or to `system` for this machine's "
    "root certificates."
)
# By words of the message, since these failures have no code of their own.
_CONNECTION_CURES = {
    "certificate verify failed": _TRUST,
    "root certificate file": _TRUST,
    "SSL required": "Set sslmode=require in DATABASE_URL.",
    "rejected SSL upgrade": "Turn TLS on at the server, or set sslmode=prefer in DATABASE_URL.",
    "pg_hba.conf": "Have the server allow this machine, and check sslmode in DATABASE_URL.",
    "unsupported startup parameter": "Remove that option from DATABASE_URL.",
}


@contextmanager
def explained(location: str) -> Iterator[None]:
    """Turn any failure of the database at `location` into a `StorageError`.

    The original is dropped from the traceback: drivers quote values, and a value may be a hand.
    """
    try:
        yield
    except StorageError:
        raise
    except Exception as error:
        if (explanation := _explain(error, location)) is None:
            raise
        raise explanation from None


def _explain(error: Exception, location: str) -> StorageError | None:
    cause = error.orig if isinstance(error, StatementError) and error.orig else error
    said = str(cause).partition("\n")[0].rstrip(".") or type(cause).__name__
    state = str(getattr(cause, "sqlstate", None) or "")

    if isinstance(error, IntegrityError):
        return Conflict(f"The database at {location} holds a row that this change contradicts.")
    if sqlite_code(cause) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return Damaged(location)
    if isinstance(cause, OverflowError | UnicodeError) or state.startswith("22"):
        return StorageError("A number or text was refused: the database cannot hold it.")
    if cure := _cure(cause, state) or (
        _REACHABLE if getattr(error, "connection_invalidated", False) else None
    ):
        return Unavailable(f"Cannot use the database at {location}: {said}. {cure}")
    if isinstance(error, SQLAlchemyError | sqlite3.Error) or _from_asyncpg(error):
        return StorageError(
            f"The database at {location} refused a request: {said}. Run `crazy-eights check`."
        )
    return None


def _cure(cause: BaseException, state: str) -> str | None:
    if isinstance(cause, sqlite3.Error):
        return _SQLITE_CURES.get(sqlite_code(cause))
    for words, cure in _CONNECTION_CURES.items():
        if words in str(cause):
            return cure
    if isinstance(cause, OSError):
        return _REACHABLE if cause.filename is None else _WRITABLE
    return next((cure for start, cure in _POSTGRES_CURES.items() if state.startswith(start)), None)


def sqlite_code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _from_asyncpg(error: Exception) -> bool:
    """Tell by name, since asyncpg may not be installed."""
    return type(error).__module__.startswith("asyncpg")
