"""Validates the requests of a game night, and of every button, against Discord's OpenAPI spec.

python -m benchmarks.openapi PATH [--tables 20] [--length "3 hands"]
"""

import argparse
import asyncio
import json
import sys
import tempfile
from pathlib import Path

from benchmarks.evening import KEPT_IN, Evening
from benchmarks.history import SMALL, seeded
from tests.loopback.nights import discord_with_art
from tests.loopback.openapi import Spec, report
from tests.loopback.server import Request
from tests.loopback.tour import night_of_everything


async def every_button(folder: Path) -> tuple[list[Request], set[str]]:
    """Return the requests, and the commands and buttons that were not reached."""
    async with discord_with_art() as discord:
        discord.requests, evening = [], Evening(discord)
        await evening.spend(folder, SMALL, latency=0)
    return discord.requests, evening.missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="specs/openapi.json of discord/discord-api-spec")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--length", default="3 hands")
    asked = parser.parse_args()
    try:
        spec = Spec(json.loads(asked.path.read_bytes()))
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"{asked.path} cannot be read as an OpenAPI document in JSON: {error}")
    with tempfile.TemporaryDirectory() as folder:
        requests = asyncio.run(night_of_everything(Path(folder), asked.tables, asked.length))
    seeded(KEPT_IN, SMALL)
    with tempfile.TemporaryDirectory() as folder:
        more, missed = asyncio.run(every_button(Path(folder)))
    invalid = report(spec, requests + more)
    print("Not reached:", ", ".join(sorted(missed)) or "nothing")
    return bool(invalid or missed)


if __name__ == "__main__":
    sys.exit(main())
