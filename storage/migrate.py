"""Brings a database to this release's format, or refuses it untouched."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from storage.connections.dialects import begin_schema_change
from storage.errors import InUse, NewerRelease, StorageError, Unavailable, explained

SCRIPTS = Path(__file__).with_name("migrations")
# Oldest first. Listed here so that opening a current database need not import Alembic.
REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006", "0007", "0008", "0009")


def stored_revision(connection: Connection, location: str) -> str | None:
    """The database's format, or None if it has none yet. Raises `NewerRelease`."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in REVISIONS:
        tool = "crazy-eights restore FILE" if connection.dialect.name == "sqlite" else "pg_restore"
        raise NewerRelease(
            f"The database at {location} is from a newer release (format {revision}; this one "
            f"knows up to {REVISIONS[-1]}). Upgrade crazy-eights, or restore an older backup "
            f"with `{tool}`."
        )
    return revision


def upgrade(connection: Connection, location: str, *, alone: bool = True) -> None:
    """Run every missing migration in one transaction, which the caller commits or rolls back."""
    if stored_revision(connection, location) == REVISIONS[-1]:
        return
    if not alone:
        raise InUse(
            f"The database at {location} needs an upgrade, but an older release is using it. "
            "Stop every process first."
        )
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    try:
        with explained(location):
            begin_schema_change(connection)
            command.upgrade(config, "head")
    except Unavailable:
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0]
        raise StorageError(
            f"The upgrade of the database at {location} failed and changed nothing, "
            f"so the previous release can still use it. {cause}"
        ) from None
