"""`block` and `unblock`: what the host types, and what a blocked player meets."""

import asyncio
import json
import time

import pytest

from storage import blocks, servers
from storage.connections.sqlite_files import WriteLock
from storage.database import Database
from storage.errors import InUse
from storage.export import export
from storage.upkeep import visit
from tests.loopback import nights
from tests.loopback.channels import User
from tests.loopback.process import BotProcess, sqlite_in, until
from tests.storage.scenes import ANN, BOB, played

YOU = "Whoever runs this bot has blocked you. `/privacy` still works."
HERE = "Whoever runs this bot has blocked this server. `/privacy` still works."


async def block(club, discord_id):
    await visit.write(club.settings["database_url"], lambda it: blocks.block(it, discord_id, 0.0))
    await club.bot.services.blocks.read(club.bot.services.database)


async def test_a_running_bot_obeys_block_and_unblock(host, tmp_path):
    async def help_is(blocked):
        async with asyncio.timeout(30):
            while True:
                await discord.slash(ada, channel, "help").wait(30)
                if (next(channel.seen_by(ada)).text == YOU) == blocked:
                    return
                await asyncio.sleep(0.2)

    ada = User("Ada", 1001)
    async with nights.discord_with_art() as discord:
        channel = discord.add_channel()
        async with BotProcess(discord, tmp_path) as bot:
            await until(lambda: "Ready as" in bot.log)
            await help_is(blocked=False)
            assert "no person or server is stored" in (await host("block", ada.id)).out
            await help_is(blocked=True)
            assert (await host("block")).out.startswith("1001 ")
            assert (await host("unblock", ada.id)).status == 0
            await help_is(blocked=False)
    again = await host("unblock", ada.id)
    assert (again.status, "is not blocked" in again.err) == (1, True)
    assert (await host("block")).out == "Nobody is blocked.\n"
    assert not bot.errors


async def test_a_blocked_person_cannot_play_but_can_export_and_delete_and_stays_blocked(
    club, under_way
):
    alice, bob = await under_way()
    before = club.state.match
    await block(club, alice.id)
    await alice.move()
    assert (alice.last.text, alice.last.private, club.state.match) == (YOU, True, before)
    assert (await alice.slash("eights play")).text == YOU
    assert "blocked" not in (await bob.slash("help")).text

    await alice.slash("privacy")
    await alice.tap("Delete…")
    await alice.tap("Delete forever")
    assert alice.id not in club.state.people
    (file,) = await export(club.bot.services.database, alice.id, 10**6)
    kept = {name: rows for name, rows in json.loads(file.data).items() if rows}
    assert kept.keys() == {"user_id", "preferences", "blocks"}
    assert kept["blocks"] == [{"blocked_id": str(alice.id), "at": "1970-01-01T00:00:00+00:00"}]
    await club.restart()
    assert (await alice.slash("eights play")).text == YOU


async def test_a_blocked_server_stays_blocked_when_its_data_is_deleted(club):
    alice, database = club.member("Alice"), club.bot.services.database
    await block(club, club.guild.id)
    assert (await alice.slash("eights play")).text == HERE
    assert "Export" in (await alice.slash("privacy")).labels

    await database.save(played(ANN, BOB, community=club.guild.id, at=0))
    await database.write(servers.played_without_bot, club.guild.id, 0)
    assert await database.read(blocks.kind_of, club.guild.id) == "server"
    while await database.write(servers.purge, time.time()):
        pass
    assert await database.read(blocks.kind_of, club.guild.id) is None
    await club.restart()
    assert (await alice.slash("eights play")).text == HERE


async def test_the_bot_and_a_command_never_write_at_once(tmp_path, monkeypatch):
    database = await Database.open(sqlite_in(tmp_path))
    monkeypatch.setattr("storage.connections.sqlite_files.WRITE_SECONDS", 0.01)
    lock = WriteLock(database.path)
    with lock.held():
        with pytest.raises(InUse, match="stuck writing"):
            await database.write(blocks.block, 1, 0)
        with pytest.raises(InUse, match="stuck writing"):
            await visit.write(sqlite_in(tmp_path), lambda it: blocks.block(it, 1, 0))
    lock.close()
    await database.close()


def test_a_bad_id_or_a_missing_database_is_refused_and_nothing_is_made(command, tmp_path):
    for typed in ("@ada", "0", str(2**63)):
        assert command("block", typed).status == 2
    for arguments in (["block", 5], ["unblock", 5], ["block"], ["stats"]):
        ran = command(*arguments)
        assert (ran.status, ran.err.startswith("There is no database at")) == (1, True)
    assert [*tmp_path.iterdir()] == []
