"""Plays while a tenth of Discord's calls fail and its gateway drops, then checks every match.

python -m benchmarks.faults [--seconds 60] [--tables 20] [--seed 0] [--surfaces ...]
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from tests.loopback.nights import SURFACES, night_of_faults

DROP_EVERY = 15


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="in which new matches may begin")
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
            night_of_faults(
                Path(folder),
                asked.tables,
                "2 hands",
                asked.seconds,
                DROP_EVERY,
                asked.seed,
                asked.surfaces,
            )
        )
    print(night)
    return bool(night.problems)


if __name__ == "__main__":
    sys.exit(main())
