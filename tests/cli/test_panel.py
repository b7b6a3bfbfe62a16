"""A hosting panel's steps. `.ci/installs` runs them again, in a real clone and a new Python."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.loopback import nights
from tests.loopback.players import Party
from tests.loopback.process import ROOT, BotProcess

PYTHON = os.environ.get("PANEL_PYTHON", sys.executable)


async def test_running_one_file_plays_a_match_and_keeps_it_beside_that_file(tmp_path):
    if not (clone := os.environ.get("PANEL_CLONE")):
        (clone := tmp_path / "clone").mkdir()
        shutil.copy(ROOT / "main.py", clone)
    async with nights.discord_with_art() as discord:
        party = Party(discord, discord.add_channel(), people=2, length="1 hand")
        settings = nights.NO_PAUSES | {"database_url": ""}
        command = (PYTHON, Path(clone, "main.py"))
        async with BotProcess(discord, tmp_path, command=command, **settings) as bot:
            await nights.until(lambda: "Ready as" in bot.log or not bot.running)
            assert bot.running, bot.log
            async with nights.playing([party]):
                await nights.until_moving([party])
            assert await bot.stop() == 0
    assert len(party.matches) == 1
    assert f"The database is {clone}/crazy-eights.db" in bot.log
    assert "WARNING" not in bot.log
    assert not bot.errors


def test_before_installing_the_bot_says_what_to_install():
    for start in (["-m", "bot"], ["main.py"]):
        without_libraries = [sys.executable, "-S", "-E", *start]
        ran = subprocess.run(without_libraries, cwd=ROOT, capture_output=True, text=True)
        assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
        assert ran.stderr.endswith("-m pip install -r requirements.txt\n")
