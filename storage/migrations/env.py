"""Alembic's entry point: migrates the connection that `storage.migrate` hands it."""

from alembic import context

from storage.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()
