"""Brings a database to this release's format, or refuses it untouched."""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, insert, inspect, text

from storage import schema
from storage.connections.dialects import begin_schema_change
from storage.errors import InUse, NewerRelease, StorageError, Unavailable, explained

SCRIPTS = Path(__file__).with_name("migrations")
# Oldest first. Read from the files' names, so that Alembic is imported only to run them.
REVISIONS = tuple(sorted(file.name[:4] for file in (SCRIPTS / "versions").glob("[0-9]*.py")))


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
    """Create or migrate the database in one transaction, which the caller commits or rolls back."""
    revision = stored_revision(connection, location)
    if revision == REVISIONS[-1]:
        return
    if not alone:
        raise InUse(
            f"The database at {location} needs an upgrade, but an older release is using it. "
            "Stop every process first."
        )
    try:
        with explained(location):
            begin_schema_change(connection)
            (_create if revision is None else run_migrations)(connection)
    except Unavailable:
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0]
        raise StorageError(
            f"The upgrade of the database at {location} failed and changed nothing, "
            f"so the previous release can still use it. {cause}"
        ) from None


def run_migrations(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")


def _create(connection: Connection) -> None:
    """Make what the migrations would. A table of another program's with one of our names fails."""
    schema.metadata.create_all(connection, checkfirst=False)
    column = Column("version_num", String(32), primary_key=True)
    version = Table("alembic_version", MetaData(), column)
    version.create(connection, checkfirst=True)
    connection.execute(insert(version).values(version_num=REVISIONS[-1]))
