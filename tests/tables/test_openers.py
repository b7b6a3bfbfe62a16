"""Whoever opened a table hears of its end exactly once, wherever the process is killed."""

import asyncio
import os
import signal
import subprocess
import sys

import pytest

from bot.background import RETRY_SECONDS
from bot.tables.live.openers import Opener
from bot.tables.live.tables import Tables
from bot.tables.state.end import Ending
from bot.tables.state.modes import Purpose
from bot.tables.steps import stops
from storage import notes
from storage.database import Database
from storage.errors import Unavailable
from storage.shards import Shards
from tests.tables.scenes import ANN, TABLE, lobby_of

ONE_SHARD = Shards.of(None, None)


def note_down(connection, ended):
    heard = notes.get(connection, "heard") or ""
    notes.put(connection, "heard", f"{heard}{ended.table_id} {ended.purpose_key};")


def opener(database, record=note_down, then=lambda ended: None, shards=ONE_SHARD):
    return Opener(database, shards, Purpose.SHARED_DEAL, record, then)


async def open_and_end(tables, key="round 1"):
    await tables.open(lobby_of(ANN, purpose=Purpose.SHARED_DEAL, key=key))
    await tables.change(TABLE, stops.close, Ending.IDLE)


async def killed(url, when):
    """The life of a process that is killed before, during or after the opener's transaction."""

    def kill_if(moment):
        if moment == when:
            os.kill(os.getpid(), signal.SIGKILL)

    def record(connection, ended):
        note_down(connection, ended)
        kill_if("during")

    database = await Database.open(url)
    await open_and_end(Tables(database, lambda: 1000))
    kill_if("before")
    await opener(database, record, lambda ended: kill_if("after")).catch_up()


@pytest.mark.parametrize("when", ["before", "during", "after"])
async def test_an_opener_hears_once_though_the_process_is_killed(tmp_path, when):
    url = f"sqlite:///{tmp_path}/games.db"
    ran = await asyncio.to_thread(
        subprocess.run, [sys.executable, "-m", "tests.tables.test_openers", url, when]
    )
    assert ran.returncode == -signal.SIGKILL
    database = await Database.open(url)
    assert bool(await database.read(notes.get, "heard")) == (when == "after")
    await asyncio.gather(opener(database).catch_up(), opener(database).catch_up())
    assert await database.read(notes.get, "heard") == f"{TABLE} round 1;"
    await database.close()


@pytest.mark.parametrize(("key", "keys_heard"), [("round 1", ["round 1"]), (None, [])])
async def test_a_running_opener_hears_at_once_if_it_gave_a_key(
    database, tables, clock, key, keys_heard
):
    heard = []
    tables.listeners.append(opener(database, then=heard.append))
    await open_and_end(tables, key)
    await clock.go_to(1000)
    assert [ended.purpose_key for ended in heard] == keys_heard


async def test_an_opener_tries_again_once_the_database_is_back(database, tables, clock):
    failed = asyncio.Event()

    async def fail(*args):
        del database.write
        failed.set()
        raise Unavailable("The disk is full.")

    database.write = fail
    tables.listeners.append(opener(database))
    await open_and_end(tables)
    await failed.wait()
    await clock.go_to(1000 + RETRY_SECONDS)
    assert await database.read(notes.get, "heard") == f"{TABLE} round 1;"


async def test_an_opener_leaves_the_tables_of_other_shards_alone(database, tables):
    await open_and_end(tables)
    await opener(database, shards=Shards.of(2, [1])).catch_up()
    assert await database.read(notes.get, "heard") is None


if __name__ == "__main__":
    asyncio.run(killed(*sys.argv[1:]))
