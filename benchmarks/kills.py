"""Kills the bot again and again while its tables are busy, then checks every move and result.

python -m benchmarks.kills [--kills 200] [--tables 20] [--seed 0] [--surfaces ...]
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from tests.loopback.nights import SURFACES, night_of_kills


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--surfaces",
        nargs="+",
        choices=(*SURFACES, "busy"),
        default=SURFACES,
        help="shared out among the tables; busy is a channel of a bot that is short of calls",
    )
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        night = asyncio.run(
            night_of_kills(
                Path(folder), asked.kills, asked.tables, "3 hands", asked.seed, asked.surfaces
            )
        )
    print(night)
    return bool(night.problems)


if __name__ == "__main__":
    sys.exit(main())
