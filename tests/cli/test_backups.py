"""Daily backups: when they are made, which are kept, and what a host is told."""

import asyncio
import shutil
import time
from collections import namedtuple

import pytest

from storage.database import Database
from storage.upkeep import backups, copies, damage
from storage.upkeep.backups import DAY, Backups
from tests.loopback import nights, seeding
from tests.loopback.players import Party
from tests.loopback.process import BotProcess, sqlite_in, until


class Keeper:
    """A database's backups, under a clock that the test moves."""

    def __init__(self, database):
        self.database, self.now = database, time.time() - 30 * DAY
        self.folder = copies.folder_of(database.path)

    async def after(self, seconds, kept=3):
        self.now += seconds
        self.backups = Backups(self.database, self.database.path, kept, lambda: self.now)
        return await self.backups.catch_up()

    @property
    def ages(self):
        """In days, of the backups that exist."""
        found = backups.every_copy(self.database.path)
        return [round((self.now - it.made) / DAY) for it in found]


@pytest.fixture
async def keeper(tmp_path, new_database):
    shutil.copy(new_database, tmp_path)
    database = await Database.open(sqlite_in(tmp_path))
    yield Keeper(database)
    await database.close()


async def test_a_daily_backup_restores_after_a_kill_and_its_table_plays_on(host, tmp_path):
    async with nights.discord_with_art() as discord:
        party = Party(discord, discord.add_channel(), people=2, patience=0.3)
        await seeding.store(sqlite_in(tmp_path), [seeding.place(party, seeding.dealt("kept", 2))])
        bot = BotProcess(discord, tmp_path, **nights.NO_PAUSES)
        async with bot:
            await until(lambda: "backed up" in bot.log)
        (tmp_path / "games.db").write_text("Damaged beyond repair.")

        line, advice = (await host("restore")).out.splitlines()
        assert (" daily " in line, "restore FILE" in advice) == (True, True)
        assert (await host("restore", line.split()[-1])).status == 0
        async with bot:
            await until(lambda: discord.gateway.identifies and bot.log.count("Invite") == 2)
            async with party.at_play():
                await nights.until_moving([party])
    assert "eights play" not in str([it.data for it in discord.interactions.values()])
    assert (bot.log.count("backed up"), bot.errors) == (1, [])


async def test_one_private_backup_is_made_a_day_and_the_newest_are_kept(keeper):
    await keeper.after(0)
    assert await keeper.after(DAY - 60) == pytest.approx(60)
    assert keeper.ages == [1]
    for _ in range(4):
        await keeper.after(DAY + 1)
    assert keeper.ages == [0, 1, 2]
    assert {it.stat().st_mode & 0o077 for it in (keeper.folder, *keeper.folder.rglob("*"))} == {0}

    await keeper.after(20 * DAY)
    assert keeper.ages == [0, 20, 21], "time alone deletes none"
    await keeper.after(DAY, kept=0)
    assert keeper.ages == [1]
    await keeper.after(7 * DAY, kept=0)
    assert keeper.ages == []


async def test_a_backup_dated_by_a_clock_that_was_ahead_neither_stops_nor_displaces_any(keeper):
    await keeper.after(400 * DAY, kept=1)
    await keeper.after(-400 * DAY, kept=1)
    assert keeper.ages == [0]


async def test_the_draft_of_a_killed_backup_is_never_listed_and_goes(keeper, host):
    with copies.new_folder(keeper.database.path, backups.DAILY, keeper.now - 5) as folder:
        (folder / "games.db.draft").write_text("Half a database")
    listed = await host("restore")
    assert (listed.status, "Found no backup" in listed.err) == (1, True)
    await keeper.after(0)
    assert (folder.exists(), keeper.ages) == (False, [0])


@pytest.mark.parametrize("cause", ["MB free", "is damaged"])
async def test_a_failure_keeps_the_old_backups_and_shows_until_one_works(
    keeper, host, monkeypatch, caplog, cause
):
    async def spoilt(path, check=damage.check):
        await asyncio.to_thread(path.write_text, "What a bad disk made of it. " * 200)
        await check(path)

    await keeper.after(0, kept=1)
    with monkeypatch.context() as patch:
        if cause == "MB free":
            patch.setattr(shutil, "disk_usage", lambda _: namedtuple("Disk", "free")(30e6))
        else:
            patch.setattr(damage, "check", spoilt)
        assert await keeper.after(DAY + 1, kept=1) == backups.LOOK_EVERY
    assert (keeper.backups.failing, keeper.ages, len([*keeper.folder.iterdir()])) == (True, [1], 1)
    assert ("backup failed" in caplog.text, cause in caplog.text) == (True, True)
    (line,) = (it for it in (await host("check")).out.splitlines() if "Backups" in it)
    assert (line.startswith("FAIL"), cause in line) == (True, True)

    await keeper.after(time.time() - keeper.now, kept=1)
    assert (keeper.backups.failing, keeper.ages) == (False, [0])
    assert "ok   Backups     The newest of 1" in (await host("check")).out
