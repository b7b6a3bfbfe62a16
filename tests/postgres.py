"""A throwaway database on the PostgreSQL server that TEST_POSTGRES_URL names."""

import os
import secrets
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import NullPool, make_url
from sqlalchemy.ext.asyncio import create_async_engine


async def administer(statement):
    """Run a statement outside any transaction, or skip the test if there is no server."""
    url = os.environ.get("TEST_POSTGRES_URL")
    if not url:
        pytest.skip("TEST_POSTGRES_URL names no PostgreSQL server")
    engine = create_async_engine(url, isolation_level="AUTOCOMMIT", poolclass=NullPool)
    async with engine.connect() as connection:
        await connection.exec_driver_sql(statement)


@asynccontextmanager
async def fresh_postgres():
    """Yield the URL of a new, empty database, and drop it afterwards."""
    name = f"eights_test_{secrets.token_hex(8)}"
    await administer(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8'")
    try:
        url = make_url(os.environ["TEST_POSTGRES_URL"]).set(database=name)
        yield url.render_as_string(hide_password=False)
    finally:
        await administer(f"DROP DATABASE {name} WITH (FORCE)")
