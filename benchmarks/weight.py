"""Weighs the bot: the memory of all its processes, and what installing it puts on the disk.

python -m benchmarks.weight [--skip-install]
python -m benchmarks.weight --evening [--tables 100] [--seconds 300]

Memory is the sum of the resident sets, which counts a shared library once for each process. A
container's limit counts it once in all, as does the proportional figure that is printed beside it.
"""

import argparse
import asyncio
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.loopback import nights
from tests.loopback.players import Party
from tests.loopback.process import ROOT, BotProcess, until

MB = 2**20
# In MB: what must be reached, and what is aimed for.
IDLE, AFTER_GAMES, INSTALLED = (110, 80), (220, 150), (250, 150)
LIMIT = 256  # What many hosts rent.


@dataclass(frozen=True, order=True)
class Memory:
    resident: float
    proportional: float
    processes: int

    @classmethod
    def of(cls, bot: BotProcess) -> "Memory":
        sizes = []
        for process in bot.family():
            with suppress(psutil.NoSuchProcess):
                sizes.append(process.memory_full_info())
        return cls(sum(it.rss for it in sizes) / MB, sum(it.pss for it in sizes) / MB, len(sizes))

    def __str__(self) -> str:
        return f"{self.proportional:.0f} MB proportional; processes: {self.processes}"


def report(what: str, megabytes: float, marks: tuple[int, int], detail: object) -> bool:
    reach, aim = marks
    verdict = "MISSED" if megabytes > reach else "reached" if megabytes > aim else "aim met"
    print(f"{what:<32}{megabytes:5.0f} MB  {verdict:<8}(reach {reach}, aim {aim})  {detail}")
    return megabytes <= reach


async def workers_gone(bot: BotProcess) -> None:
    """What stays is the bot, and the process with which `multiprocessing` cleans up."""
    await asyncio.sleep(10)
    while len(bot.family()) > 2:  # noqa: ASYNC110
        await asyncio.sleep(2)


async def memory(folder: Path) -> list[bool]:
    async with nights.discord_with_art() as discord:
        parties = [
            Party(discord, discord.add_channel(), 1, computers=2, level="hard", length="2 hands")
            for _ in range(3)
        ]
        async with BotProcess(discord, folder, **nights.NO_PAUSES) as bot:
            await until(lambda: "Ready as" in bot.log)
            await workers_gone(bot)
            idle = Memory.of(bot)
            reached = [report("Idle", idle.resident, IDLE, idle)]
            async with nights.playing(parties):
                await nights.until_moving(parties)
            assert "without its picture" not in bot.log, bot.log
            after = Memory.of(bot)
            reached += [
                report("After hard games and a picture", after.resident, AFTER_GAMES, after)
            ]
            await workers_gone(bot)
            rested = Memory.of(bot)
            print(f"{'Once the workers have left':<32}{rested.resident:5.0f} MB  {rested}")
    return reached


def installed(folder: Path) -> bool:
    """A whole new environment, with its pip and its bytecode, as `du` counts it."""
    venv = folder / "venv"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    pip = [venv / "bin" / "pip", "install", "-qq", "-r", "requirements.txt"]
    subprocess.run(pip, cwd=ROOT, check=True)

    def size(path: Path) -> float:
        return sum(it.lstat().st_blocks for it in path.rglob("*")) * 512 / MB

    parts = sorted(((size(it), it.name) for it in venv.glob("lib/*/site-packages/*")), reverse=True)
    largest = ", ".join(f"{name} {megabytes:.0f}" for megabytes, name in parts[:6])
    return report("Installed, without the demo", size(venv), INSTALLED, largest)


async def evening(folder: Path, tables: int, seconds: float) -> bool:
    """Play at every kind of table, and kill the bot if it passes the limit, as a host would."""
    async with nights.discord_with_art(latency=0.1) as discord:
        habits = {"think": lambda: asyncio.sleep(2), "patience": 5}
        parties = nights.mixed_parties(discord, tables, "1 hand", nights.SURFACES, **habits)
        parties += [
            Party(discord, discord.add_channel(), 1, level="hard", length="2 hands", **habits)
            for _ in range(tables // 10)
        ]
        async with BotProcess(discord, folder, **nights.NO_PAUSES) as bot:
            await until(lambda: "Ready as" in bot.log)
            peak, ends = Memory.of(bot), time.monotonic() + seconds
            games = asyncio.gather(*(party.play() for party in parties))
            while bot.running and peak.resident <= LIMIT and time.monotonic() < ends:
                peak = max(peak, await asyncio.to_thread(Memory.of, bot))
                await asyncio.sleep(0.2)
            lasted = bot.running and peak.resident <= LIMIT and not games.done()
            games.cancel()
            with suppress(asyncio.CancelledError):
                await games
    moves, matches = nights.moves_seen(parties), sum(len(it.matches) for it in parties)
    print(f"{len(parties)} tables, {moves:,} people's moves, {matches:,} matches", *bot.errors)
    print(f"At most {peak.resident:.0f} MB of {LIMIT} ({peak})")
    return lasted and moves > 0 and not bot.errors


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skip-install", action="store_true")
    parser.add_argument("--evening", action="store_true")
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=300)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if asked.evening:
            return not asyncio.run(evening(folder, asked.tables, asked.seconds))
        reached = asyncio.run(memory(folder))
        return not all(reached if asked.skip_install else [*reached, installed(folder)])


if __name__ == "__main__":
    sys.exit(main())
