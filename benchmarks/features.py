"""Times every command and kind of button, on a small server and a large one, the worst first.

python -m benchmarks.features [--sizes small large] [--all]
"""

import argparse
import asyncio
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from typer.main import get_group

from benchmarks.evening import KEPT_IN, Evening
from benchmarks.history import LARGE, SMALL, Size, seeded
from benchmarks.stopwatch import LATENCY, Timing
from bot.cli.main import app
from storage import schema
from tests.loopback.audit import rows
from tests.loopback.nights import discord_with_art
from tests.loopback.process import BotProcess, sqlite_in
from tests.loopback.server import LoopbackDiscord

REACH, AIM = (2, 100), (1, 30)  # Round trips, and ms of CPU, until something useful shows.

_CONSOLE = (
    "--version",
    "--help",
    "check",
    "stats",
    "block 5",
    "unblock 5",
    "replay hand.json",
    "replay hand.json --suggest hard",
    "backup copy.db",
    "restore copy.db",
)
_ROW_BY_ROW = "copy-database sqlite:///other.db"  # A minute or more on the large server.


async def time_console(
    discord: LoopbackDiscord, folder: Path, commands: Iterable[str]
) -> dict[str, tuple[float, float]]:
    """Return the seconds of CPU and of waiting that each takes. These have no marks."""
    (deal,) = await rows(sqlite_in(folder), schema.deals.select().limit(1))
    (folder / "hand.json").write_text(deal.record)
    taken = {}
    for typed in commands:
        command = "sh", "-c", f'"$0" -m bot {typed} && times', sys.executable
        began = time.monotonic()
        async with BotProcess(discord, folder, name="console", command=command) as process:
            if await process.exited(600):
                sys.exit(f"`{typed}` failed:\n{process.log[-2000:]}")
        spent = (it.removesuffix("s").split("m") for it in process.log.split()[-2:])
        cpu = sum(60 * int(minutes) + float(seconds) for minutes, seconds in spent)
        taken[typed] = cpu, time.monotonic() - began
    return taken


async def visit(size: Size, *, console: bool) -> tuple[dict[str, Timing], set[str], list[str]]:
    """Return the timings, what was not timed, and the lines on the command line."""
    with tempfile.TemporaryDirectory() as name:
        folder, lines, missed = Path(name), [], set()
        async with discord_with_art() as discord:
            evening = Evening(discord)
            await evening.spend(folder, size, LATENCY)
            if console:
                commands = (*_CONSOLE, _ROW_BY_ROW) if size is SMALL else _CONSOLE
                taken = await time_console(discord, folder, commands)
                for typed, (cpu, waited) in sorted(taken.items(), key=lambda it: -it[1][0]):
                    lines.append(f"{cpu:8.1f}{waited:8.1f}  {size.name:6}crazy-eights {typed}")
                missed = get_group(app).commands.keys() - {it.split()[0] for it in taken}
    return evening.timings, evening.missed | missed, lines


def misses(timing: Timing, mark: tuple[int, int]) -> float:
    """Return how many times the mark it takes, by the worse of the two measures."""
    return max(timing.trips / mark[0], timing.cpu / mark[1])


async def run(sizes: list[Size], *, everything: bool, console: bool) -> bool:
    visits = await asyncio.gather(*(visit(size, console=console) for size in sizes))
    found = [
        (size.name, what, timing)
        for size, (timings, *_) in zip(sizes, visits, strict=True)
        for what, timing in timings.items()
    ]
    found.sort(key=lambda it: (-misses(it[2], REACH), -it[2].cpu))
    print("Until it shows   Until idle\n trips  CPU ms trips  CPU ms")
    for name, what, it in found:
        if everything or misses(it, AIM) > 1:
            figures = f"{it.trips:6}{it.cpu:8.0f}{it.all_trips:6}{it.all_cpu:8.0f}"
            print(f"{figures}  {name:6}{what:44.43}{' '.join(it.shown.split()):.40}")
    for mark in (REACH, AIM):
        within = sum(misses(it, mark) <= 1 for *_, it in found)
        print(f"{within} of {len(found)} show within {mark[0]} trips and {mark[1]} ms of CPU")
    if console:
        print("   CPU s  wall s", *(line for *_, lines in visits for line in lines), sep="\n")
    print("Not timed:", ", ".join(sorted(set.intersection(*(it[1] for it in visits)))) or "nothing")
    return all(misses(it, REACH) <= 1 for *_, it in found)


def main() -> int:
    sizes = {it.name: it for it in (SMALL, LARGE)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", choices=sizes, default=sizes)
    parser.add_argument("--all", action="store_true", help="list what meets the aim too")
    parser.add_argument("--no-console", action="store_true", help="leave out the command line")
    asked = parser.parse_args()
    chosen = [sizes[it] for it in asked.sizes]
    for size in chosen:
        seeded(KEPT_IN, size)
    return not asyncio.run(run(chosen, everything=asked.all, console=not asked.no_console))


if __name__ == "__main__":
    sys.exit(main())
