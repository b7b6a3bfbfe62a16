"""`run`, `check`, `backup`, `restore` and `copy-database`, against the loopback Discord."""

import asyncio
import errno
import os
import re
import signal
import socket
import tomllib
from pathlib import Path

import aiohttp
import pytest

from bot.screens.pictures.names import EMOJIS
from cogs.kit.access import PERMISSIONS
from storage import notes
from storage.database import Database
from tests.loopback.channels import User
from tests.loopback.conditions import TooFast
from tests.loopback.process import BotProcess, sqlite_in, until
from tests.loopback.server import TOKEN
from tests.postgres import fresh_postgres

ADA = User("Ada", 1001)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as answer:
        return answer.status, await answer.text()


def showing(channel, label):
    return next((it for it in channel.seen_by(ADA) if it.button(label)), None)


async def tap(discord, channel, label):
    message = await until(lambda: showing(channel, label))
    await discord.tap(ADA, message, message.button(label)).wait(30)


async def test_a_host_runs_watches_checks_backs_up_stops_and_restores(discord, host, tmp_path):
    channel, port = discord.add_channel(), free_port()
    for name in EMOJIS:
        discord.add_emoji(name)
    settings = {"log_level": "debug", "metrics_port": port, "computer_pause_seconds": 0}
    async with BotProcess(discord, tmp_path, **settings) as bot:
        await until(lambda: "Ready as" in bot.log and "backed up" in bot.log and discord.commands)
        with_pins = PERMISSIONS.value | 1 << 51
        assert re.search(rf"oauth2/authorize\?\S+permissions={with_pins}\b", bot.log)
        assert await get(port, "/health") == (200, "ok\n")
        await discord.slash(ADA, channel, "eights play").wait(30)
        await tap(discord, channel, "Start")
        await until(lambda: any("Your turn" in it.text for it in channel.seen_by(ADA)))
        await tap(discord, channel, "Draw")
        _, metrics = await get(port, "/metrics")
        values = dict(re.findall(r"^crazy_eights_(\w+) (\S+)$", metrics, re.MULTILINE))
        assert float(values["moves_total"]) >= 1
        assert values["tables"] == values["healthy"] == "1.0"
        assert values["backup_failing"] == "0.0" != values["last_backup_timestamp_seconds"]
        assert values["searches_total"] == values["search_fallbacks_total"] == "0.0"

        checked = await host("check")
        assert (checked.status, checked.out.count("ok   ")) == (0, 7), checked.out
        assert (await host("backup", "saved.db")).status == 0
        second = await host("run")
        assert (second.status, "Another process" in second.err) == (1, True)
        early = await host("restore", "saved.db")
        assert (early.status, early.err.count("\n"), "A bot is using" in early.err) == (1, 1, True)
        assert await bot.stop() == 0

    assert bot.log.endswith("Stopped\n")
    assert not bot.errors
    for secret in (TOKEN, *discord.interactions, "custom_id", "snapshot", "voice"):
        assert secret not in bot.log
    assert not re.search(r"\b(10|[2-9JQKA])[CDHS]\b", bot.log)

    (tmp_path / "games.db").write_text("Damaged beyond repair.")
    assert "`crazy-eights restore FILE`" in (await host("check")).out
    elsewhere = await host("restore", "saved.db", database_url="postgresql://127.0.0.1/eights")
    assert (elsewhere.status, "pg_restore" in elsewhere.err) == (1, True)
    restored = await host("restore", "saved.db")
    assert (restored.status, "kept for 7 days in" in restored.out) == (0, True)
    assert "Tables open: 1." in (await host("check")).out


async def test_a_sharded_bot_is_unhealthy_until_ready_and_stops_cleanly_meanwhile(
    discord, tmp_path
):
    discord.conditions.latency, port = 30, free_port()
    async with BotProcess(discord, tmp_path, shard_count=2, metrics_port=port) as bot:
        async with asyncio.timeout(60):
            while True:
                try:
                    assert await get(port, "/health") == (503, "not ready\n")
                    break
                except aiohttp.ClientConnectionError:
                    await asyncio.sleep(0.05)
        assert "crazy_eights_gateway_connected 0.0" in (await get(port, "/metrics"))[1]
        os.kill(bot.pid, signal.SIGINT)
        assert await bot.exited() == 0
    assert re.fullmatch(r".* Stopped\n", bot.log)


async def test_a_rejected_token_is_traced_to_where_it_came_from(host, tmp_path):
    file = tmp_path / ".env"
    file.write_text("DISCORD_TOKEN=hunter2")
    ran = await host("run", discord_token="")
    assert f"came from {file}. Open your application" in ran.err

    file.write_text(f"DISCORD_TOKEN={TOKEN}")
    ran = await host("run", discord_token="hunter2")
    checked = await host("check", discord_token="hunter2")
    assert ran.status == checked.status == 2
    assert "DISCORD_TOKEN in the environment overrides .env" in checked.out
    for said in (ran.err, checked.out):
        assert f"came from the environment. It hides a different one in {file}" in said
        assert "unset DISCORD_TOKEN" in said
        assert not re.search(f"hunter2|{TOKEN}", said)


async def test_whatever_stops_a_start_is_told_in_one_line(host, closed_port, tmp_path):
    (tmp_path / "notes.txt").write_text(
        "This is not a database, though it is long enough for one. " * 9
    )
    nowhere = f"127.0.0.1:{closed_port}"
    for setting, status, told in (
        ({"discord_token": "hunter2"}, 2, "Discord rejected DISCORD_TOKEN"),
        ({"discord_api_url": f"http://a:hunter2@{nowhere}/api/v10"}, 2, "DISCORD_API_URL"),
        ({"discord_api_url": f"http://{nowhere}/api/v10"}, 1, "Cannot reach Discord"),
        ({"database_url": "sqlite:///notes.txt"}, 1, "restore a backup"),
        ({"database_url": "sqlite:///notes.txt/games.db"}, 1, "DATABASE_URL"),
        ({"database_url": f"postgresql://a:hunter2@{nowhere}/db"}, 1, "server is running"),
        ({"metrics_port": closed_port}, 1, "METRICS_PORT"),
    ):
        ran = await host("run", **setting)
        assert (ran.status, ran.err.count("\n")) == (status, 1), ran.err
        assert told in ran.err
        assert "hunter2" not in ran.err


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("x" * 300, "File name too long"),
        ("loop/games.db", "symbolic links"),
        ("shut/games.db", "Permission denied"),
        ("~nobody-at-all/games.db", "~nobody-at-all/games.db"),
    ],
    ids=["too long", "a loop", "a shut folder", "no such user"],
)
async def test_every_command_tells_of_a_path_that_leads_nowhere(
    host, tmp_path, monkeypatch, path, cause
):
    await (await Database.open(sqlite_in(tmp_path))).close()
    (tmp_path / "loop").symlink_to("loop")
    stat = Path.stat

    def stat_unless_shut(self, **options):  # File modes do not stop root.
        if "shut" in self.parent.parts:
            raise PermissionError(errno.EACCES, "Permission denied", str(self))
        return stat(self, **options)

    monkeypatch.setattr(Path, "stat", stat_unless_shut)
    url = f"sqlite:///{path}"
    for ran in (
        await host("backup", path),
        await host("copy-database", url),
        await host("backup", "saved.db", database_url=url),
        await host("copy-database", "sqlite:///new.db", database_url=url),
        await host("run", database_url=url),
    ):
        assert (ran.status, ran.err.count("\n"), cause in ran.err) == (1, 1, True), ran.err
    checked = await host("check", database_url=url)
    assert checked.status == 1
    assert re.search(f"FAIL Database .*{cause}", checked.out)


async def test_a_tilde_is_the_home_folder_or_else_part_of_a_name(host, tmp_path, monkeypatch):
    await (await Database.open(sqlite_in(tmp_path))).close()
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for written, meant in (("~/old.db", "home/old.db"), ("~old.db", "~old.db")):
        assert (await host("backup", written)).status == 0
        assert (tmp_path / meant).is_file()


async def test_a_gateway_that_cannot_be_reached_is_named(host, closed_port):
    ran = await host("run", discord_gateway_url=f"ws://127.0.0.1:{closed_port}")
    assert (ran.status, "Traceback" in ran.err) == (1, False)
    assert ran.err.splitlines()[-1].startswith("Cannot reach Discord's gateway")


async def test_check_before_the_first_start_finds_nothing_wrong_and_changes_nothing(discord, host):
    ran = await host("check")
    assert (ran.status, ran.out.count("wait "), "oauth2/authorize" in ran.out) == (0, 3, True)
    assert os.listdir() == discord.commands == discord.emojis == []  # noqa: PTH208


@pytest.mark.parametrize("limited", ["log_in", "emojis"])
async def test_check_says_how_long_a_rate_limit_lasts_and_does_not_wait(discord, host, limited):
    discord.conditions.limited[limited, None] = TooFast(599.5, "global")
    ran = await host("check")
    assert (ran.status, "rate limiting this bot. Try again in 600 s" in ran.out) == (1, True)


async def test_check_names_the_cure_for_lost_commands_and_emojis_and_a_bad_token(host, tmp_path):
    await (await Database.open(sqlite_in(tmp_path))).close()
    ran = await host("check")
    assert ran.status == 1
    assert re.search(r"FAIL Commands .*/eights.*--sync-commands.*\nFAIL Emojis .*restart", ran.out)
    ran = await host("check", discord_token="hunter2")
    assert ran.status == 2
    assert re.search(r"ok   Database .*\nwait Backups .*\nFAIL Token .*Reset Token", ran.out)
    assert "hunter2" not in ran.out + ran.err


async def test_a_database_moves_to_postgresql_once(host, tmp_path):
    await (database := await Database.open(sqlite_in(tmp_path))).write(notes.put, "key", "value")
    await database.close()
    async with fresh_postgres() as url:
        copied, again = await host("copy-database", url), await host("copy-database", url)
    assert (copied.status, copied.out.startswith("Copied and verified")) == (0, True)
    assert (again.status, "already holds data" in again.err) == (1, True)


def test_the_version_is_the_one_that_the_project_declares(command):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    ran = command("--version")
    assert (ran.status, ran.out) == (0, f"crazy-eights {project['version']}\n")
