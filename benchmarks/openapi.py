"""Validates every request of a game night against Discord's OpenAPI spec.

python -m benchmarks.openapi PATH [--tables 20] [--length "3 hands"]
"""

import argparse
import asyncio
import json
import sys
import tempfile
from pathlib import Path

from tests.loopback.openapi import Spec, report
from tests.loopback.tour import night_of_everything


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
    return bool(report(spec, requests))


if __name__ == "__main__":
    sys.exit(main())
