"""Turns the options of a PostgreSQL URL, as providers write them, into those of asyncpg."""

import os
from collections.abc import Mapping
from urllib.parse import urlencode

from sqlalchemy import URL

from storage.errors import StorageError

Options = Mapping[str, str | tuple[str, ...]]

_ARGUMENTS = {"host", "port", "user", "password", "passfile"}
_FILES = {"sslrootcert", "sslcert", "sslkey", "sslcrl"}
# asyncpg reads these only from a URL of its own.
_IN_DSN = _FILES | {
    "application_name",
    "dbname",
    "options",
    "ssl_max_protocol_version",
    "ssl_min_protocol_version",
    "sslmode",
    "sslnegotiation",
    "sslpassword",
    "target_session_attrs",
}
# These tune other drivers. asyncpg would send them to the server, which would refuse them.
_IGNORED = {
    "channel_binding",
    "client_encoding",
    "connect_timeout",
    "connection_limit",
    "gssencmode",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "pgbouncer",
    "pool_timeout",
    "sslsni",
    "supa",
    "uselibpqcompat",
}
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_OTHER_SPELLINGS = {"true": "require", "1": "require", "no-verify": "require", "false": "disable"}


def read(written: Options) -> Options:
    """Return the options in libpq's spelling. Raises `StorageError` for one that cannot work."""
    options = {name.lower(): value for name, value in written.items()}
    if options.get("schema") == "public":
        del options["schema"]
    if "ssl" in options:
        options.setdefault("sslmode", options.pop("ssl"))
    if mode := str(options.get("sslmode", "")).lower().replace("_", "-"):
        options["sslmode"] = _OTHER_SPELLINGS.get(mode, mode)
    binding = options.get("channel_binding", os.environ.get("PGCHANNELBINDING", ""))
    if str(binding).lower() == "require" and options.get("sslmode") != "verify-full":
        # It asks that the server be identified. asyncpg can do that only by its certificate.
        options.setdefault("sslrootcert", os.environ.get("PGSSLROOTCERT", "system"))
        if options.get("sslmode") != "verify-ca":
            options["sslmode"] = "verify-full"
    if options.get("sslrootcert") == "system":
        options["sslmode"] = "verify-full"  # As in libpq: anyone can get a public certificate.

    for name, value in options.items():
        if name not in _ARGUMENTS | _IN_DSN | _IGNORED:
            raise StorageError(f"The database URL has an unknown option, {name}. Remove it.")
        if name == "sslmode" and value not in _SSL_MODES:
            raise StorageError(f"In the database URL, sslmode must be {' or '.join(_SSL_MODES)}.")
        if name in _FILES and value != "system" and not os.access(str(value), os.R_OK):
            raise StorageError(
                f"Cannot read {value}, the database URL's {name}. "
                "Correct the path, and let this user read the file."
            )
    return options


def for_asyncpg(url: URL) -> tuple[URL, dict[str, object]]:
    """Split a URL into what SQLAlchemy can pass on, and more arguments for `asyncpg.connect`."""
    in_dsn = {name: value for name, value in url.query.items() if name in _IN_DSN}
    arguments: dict[str, object] = {"dsn": f"postgresql://?{urlencode(in_dsn, doseq=True)}"}
    if in_dsn.get("sslrootcert") == "system":
        arguments["ssl"] = True
    return url.difference_update_query(_IN_DSN | _IGNORED), arguments
