"""A bot does not play on a damaged database."""

import sqlite3
from contextlib import closing

from storage.database import Database
from tests.loopback.process import sqlite_in


async def test_run_stops_at_damage_that_starting_never_touches_and_names_the_cure(host, tmp_path):
    await (database := await Database.open(sqlite_in(tmp_path))).close()
    with closing(sqlite3.connect(database.path)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'deals'"
        (page,) = connection.execute(query).fetchone()
    with database.path.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(b"garbled" * 100)
    ran = await host("run")
    assert (ran.status, "Traceback" in ran.err) == (1, False)
    assert "Invite the bot" in ran.err
    assert "is damaged" in ran.err.splitlines()[-1]
    assert "crazy-eights restore FILE" in ran.err.splitlines()[-1]
