"""`stats` and the list of blocks, on both databases."""

import time
from dataclasses import replace

import pytest

from storage.database import Database
from tests.loopback.process import sqlite_in
from tests.postgres import fresh_postgres
from tests.storage.scenes import ANN, BOB, CY, DAY, GUILD, HARD, OTHER_GUILD, change, played


@pytest.fixture(params=["sqlite", "postgres"])
async def url(request, tmp_path):
    if request.param == "sqlite":
        yield sqlite_in(tmp_path)
    else:
        async with fresh_postgres() as url:
            yield url


async def test_a_host_sees_servers_players_and_matches_by_week_and_whom_they_blocked(url, host):
    database, now = await Database.open(url), time.time()
    party = played(ANN, BOB, at=now - 70 * DAY)
    party = replace(
        party, match=replace(party.match, setup=party.match.setup.replace("classic", "party"))
    )
    for saved in (
        played(ANN, BOB, at=now),
        played(ANN, HARD, at=now, community=OTHER_GUILD),
        played(ANN, CY, at=now, community=-5),
        played(BOB, HARD, at=now - 7 * DAY),
        party,
        change(1),
    ):
        await database.save(saved)
    ran = await host("stats", "--weeks", 3, database_url=url)
    for blocked, kind in ((ANN.user_id, "person"), (GUILD, "server"), (GUILD, "server")):
        assert f"Blocked the {kind}" in (await host("block", blocked, database_url=url)).out
    listed = await host("block", database_url=url)
    await database.close()

    weeks, games, totals = (part.splitlines() for part in ran.out.split("\n\n"))
    assert [line.split()[-3:] for line in weeks] == [
        ["Servers", "Players", "Matches"],
        ["0", "0", "0"],
        ["1", "1", "1"],
        ["2", "3", "3"],
        ["2", "3", "5"],
    ]
    assert [line.split() for line in games[1:]] == [["classic", "4"], ["party", "1"]]
    assert totals[0].startswith("Tables open: 1. Database: ")
    assert float(totals[0].split()[-2]) > 0
    assert [line.split()[1] for line in listed.out.splitlines()] == ["person", "server"]
