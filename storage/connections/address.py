"""Reads a database URL, and makes engines for it."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from storage.connections import postgres_options
from storage.errors import StorageError, Unavailable

CONNECT_SECONDS = 10
STATEMENT_SECONDS = 60

_EXAMPLES = "Use sqlite+aiosqlite:///crazy-eights.db or postgresql+asyncpg://user:***@host/name."


def full_path(written: Path | str) -> Path:
    """Return where a file is or would be. Raises `Unavailable` if this user cannot look there."""
    try:
        # pathlib would refuse a name such as `~old.db`.
        path = Path(os.path.realpath(os.path.expanduser(written)))  # noqa: PTH111
        with suppress(FileNotFoundError, NotADirectoryError):
            path.stat()
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Unavailable(
            f"Cannot use the path {written}: {cause}. Name one that is open to this user."
        ) from None
    return path


@dataclass(frozen=True, slots=True)
class Address:
    url: URL = field(repr=False)
    location: str  # Fit for a log: a full path, or a URL without its password.
    path: Path | None  # Of a SQLite file.

    @classmethod
    def parse(cls, text: str) -> "Address":
        """Read a SQLite or PostgreSQL URL, whichever driver it names."""
        try:
            url = make_url(text.strip())
        except (ArgumentError, ValueError):
            raise StorageError(f"The database URL cannot be read. {_EXAMPLES}") from None
        match url.get_backend_name().lower():
            case "sqlite":
                return cls._sqlite(url)
            case "postgres" | "postgresql":
                return cls._postgres(url)
        raise StorageError(f"Databases of the kind {url.drivername} are not supported. {_EXAMPLES}")

    @classmethod
    def _sqlite(cls, url: URL) -> "Address":
        if url.host or url.query or not url.database or url.database == ":memory:":
            raise StorageError(f"A SQLite URL takes three slashes and a file's path. {_EXAMPLES}")
        path = full_path(url.database)
        return cls(URL.create("sqlite+aiosqlite", database=str(path)), str(path), path)

    @classmethod
    def _postgres(cls, url: URL) -> "Address":
        if find_spec("asyncpg") is None:
            raise StorageError(
                "PostgreSQL needs asyncpg. Install it: pip install 'crazy-eights[postgres]'"
            )
        if "@" in f"{url.host}{url.database}":
            # The rest of the password would be taken for the host, and so be logged.
            raise StorageError("The database URL has a second @. In a password, write it as %40.")
        options = postgres_options.read(url.query)
        public = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
        return cls(url.set(drivername="postgresql+asyncpg", query=options), str(public), None)

    def engine(self, connections: int = 1) -> AsyncEngine:
        """Make an engine, which connects when first used."""
        url, arguments = postgres_options.for_asyncpg(self.url)
        limits = {"timeout": CONNECT_SECONDS, "command_timeout": STATEMENT_SECONDS}
        return create_async_engine(
            url,
            pool_size=connections,
            max_overflow=0,
            pool_pre_ping=self.path is None,
            hide_parameters=True,
            connect_args={} if self.path else limits | arguments,
        )
