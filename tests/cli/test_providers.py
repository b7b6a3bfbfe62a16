"""PostgreSQL as providers offer it: their URLs, and a real PgBouncer with TLS in front of it."""

import asyncio
import os
import shutil
import socket
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from sqlalchemy import make_url

from storage import notes
from storage.connections.address import Address
from storage.database import Database
from storage.errors import InUse, StorageError
from tests.loopback.process import sqlite_in
from tests.postgres import fresh_postgres


@pytest.fixture
async def direct():
    async with fresh_postgres() as url:
        yield make_url(url).set(drivername="postgres")


@pytest.fixture
def pgbouncer(direct, certificate, tmp_path):
    """Start one that takes only TLS, and yield its URL. Keywords are its settings."""
    if not (program := shutil.which("pgbouncer")):
        pytest.skip("pgbouncer is not installed")
    # It refuses to run as root, so another user must be able to read its files.
    for name in ("certificate.pem", "key.pem"):
        Path(shutil.copy(certificate.with_name(name), tmp_path)).chmod(0o644)
    tmp_path.chmod(0o755)

    @asynccontextmanager
    async def start(**settings):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        settings |= {
            "listen_addr": "127.0.0.1",
            "listen_port": port,
            "unix_socket_dir": "",
            "auth_type": "any",
            "client_tls_sslmode": "require",
            "client_tls_cert_file": "certificate.pem",
            "client_tls_key_file": "key.pem",
        }
        server = f"host={direct.host} port={direct.port or 5432} user={direct.username}"
        server += f" password={direct.password}" if direct.password else ""
        lines = ["[databases]", f"{direct.database} = {server}", "[pgbouncer]"]
        lines += [f"{name} = {value}" for name, value in settings.items()]
        (tmp_path / "pgbouncer.ini").write_text("\n".join(lines))
        not_root = ["--user", "nobody"] if os.geteuid() == 0 else []
        process = await asyncio.create_subprocess_exec(
            program, *not_root, "pgbouncer.ini", stderr=asyncio.subprocess.PIPE
        )
        try:
            while b"process up" not in (line := await process.stderr.readline()):
                assert line, "PgBouncer did not start"
            yield f"postgres://{direct.username}:hunter2@127.0.0.1:{port}/{direct.database}"
        finally:
            process.kill()
            await process.communicate()

    return start


def show(connection, setting):
    return connection.exec_driver_sql(f"SHOW {setting}").scalar()


async def test_urls_work_as_providers_hand_them_out(pgbouncer, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    async with pgbouncer(pool_mode="session") as url:
        for written in (
            f"{url}?sslmode=require&channel_binding=require",
            f"{url}?sslmode=verify-full&sslrootcert={certificate}&channel_binding=require",
            f"{url}?sslrootcert={certificate}&channel_binding=require",
            f"{url}?sslmode=verify-full&sslrootcert=system",
            f"{url}?ssl=true&connect_timeout=10&keepalives=1&target_session_attrs=read-write",
            f"{url}?schema=public&connection_limit=5&pgbouncer=true&sslmode=no-verify",
            f"{url}?ssl=require".replace("postgres:", "postgresql+psycopg2:", 1),
        ):
            database = await Database.open(written)
            await database.write(notes.put, "key", written)
            assert await database.read(notes.get, "key") == written
            await database.close()


async def test_options_for_the_server_reach_it(direct):
    url = direct.render_as_string(hide_password=False)
    database = await Database.open(f"{url}?application_name=a+b&options=-c%20work_mem%3D7MB")
    shown = [await database.read(show, it) for it in ("application_name", "work_mem")]
    await database.close()
    assert shown == ["a b", "7MB"]


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("schema=games", "unknown option, schema. Remove it"),
        ("sslmode=yes", "sslmode must be disable or"),
        ("sslrootcert=ca.pem", "Cannot read ca.pem, the database URL's sslrootcert"),
    ],
)
def test_an_option_that_cannot_work_is_named(options, told):
    with pytest.raises(StorageError, match=told):
        Address.parse(f"postgres://127.0.0.1/eights?{options}")


async def test_a_refused_connection_is_named_with_its_cure(pgbouncer, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    async with pgbouncer(pool_mode="session") as url:
        for written, told in (
            (f"{url}?sslrootcert=system", "certificate verify failed.*Set sslrootcert"),
            (f"{url}?channel_binding=require", "verify failed.*channel_binding.*Set sslrootcert"),
            (f"{url}?sslmode=require&channel_binding=REQUIRE", "certificate verify failed"),
            (f"{url}?sslmode=verify-full", "root certificate file.*Set sslrootcert"),
            (f"{url}?sslmode=disable", "SSL required.*sslmode"),
            (f"{url}?sslmode=require&options=-c%20work_mem%3D7MB", "parameter.*Remove that option"),
        ):
            with pytest.raises(StorageError, match=told) as failure:
                await Database.open(written)
            assert str(failure.value).count("Cannot use the database") == 1


async def test_behind_a_pooler_in_session_mode_the_locks_hold_and_are_freed(pgbouncer):
    async with pgbouncer(pool_mode="session") as url:
        first = await Database.open(url)
        with pytest.raises(InUse):
            await Database.open(url)
        await first.close()
        await (await Database.open(url)).close()


@pytest.mark.parametrize(
    "settings",
    [
        {"pool_mode": "transaction"},
        {"pool_mode": "transaction", "server_round_robin": 1},
        {"pool_mode": "statement"},
    ],
    ids=["transaction", "taking turns", "statement"],
)
async def test_a_pooler_that_shares_sessions_is_refused_with_the_cure(
    pgbouncer, host, tmp_path, settings
):
    await (await Database.open(sqlite_in(tmp_path))).close()
    async with pgbouncer(**settings) as url:
        if "server_round_robin" in settings:  # Give it two sessions to take turns with.
            engine = Address.parse(url).engine(2)
            async with engine.begin() as first:
                await first.run_sync(show, "port")
                async with engine.begin() as second:
                    await second.run_sync(show, "port")
            await engine.dispose()
        for ran in (
            await host("run", database_url=url),
            await host("check", database_url=url),
            await host("copy-database", url),
        ):
            assert ran.status == 1
            assert "put the pooler in session mode" in ran.out + ran.err
            assert "hunter2" not in ran.out + ran.err
