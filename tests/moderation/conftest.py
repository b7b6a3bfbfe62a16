"""Lends these tests the storage tests' databases: SQLite and PostgreSQL."""

from tests.storage.conftest import db, file, postgres_url, sqlite_url, start, url  # noqa: F401
