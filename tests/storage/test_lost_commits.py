"""The connection to PostgreSQL breaks during a commit."""

import asyncio
from contextlib import suppress
from types import SimpleNamespace

import pytest
from sqlalchemy import make_url

from storage import tables
from storage.errors import InDoubt, Unavailable
from tests.storage.scenes import change


@pytest.fixture
async def line(postgres_url):
    """A way to the server that breaks once, when a `COMMIT` is `asked` or `answered`."""
    server = make_url(postgres_url)
    line = SimpleNamespace(breaks=None, stays_down=False, down=False)

    async def carry(reader, writer, direction):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if line.breaks == direction and b"COMMIT" in data:
                    line.breaks, line.down = None, line.stays_down
                    break
                writer.write(data)
        writer.close()

    async def connect(from_bot, to_bot):
        if line.down:
            return to_bot.close()
        from_server, to_server = await asyncio.open_connection(server.host, server.port)
        return await asyncio.gather(
            carry(from_bot, to_server, "asked"), carry(from_server, to_bot, "answered")
        )

    async with await asyncio.start_server(connect, "127.0.0.1", 0) as relay:
        url = server.set(port=relay.sockets[0].getsockname()[1], query={"sslmode": "disable"})
        line.url = url.render_as_string(hide_password=False)
        yield line


@pytest.fixture
async def db(line, start):
    db = await start(line.url)
    await db.save(change(1))
    return db


async def version(db):
    return (await db.read(tables.load, [1]))[0].version


async def test_a_move_whose_answer_was_lost_is_found_stored_and_succeeds(db, line):
    line.breaks = "answered"
    await db.save(change(1, 2))
    assert (line.breaks, await version(db)) == (None, 2)


async def test_a_move_whose_commit_never_arrived_fails_and_has_changed_nothing(db, line):
    line.breaks = "asked"
    with pytest.raises(Unavailable) as failure:
        await db.save(change(1, 2))
    assert (failure.type, await version(db)) == (Unavailable, 1)


async def test_a_move_that_nobody_can_be_asked_about_is_in_doubt(db, line):
    line.breaks, line.stays_down = "answered", True
    with pytest.raises(InDoubt):
        await db.save(change(1, 2))
    line.down = False
    await db.save(change(1, 3))
