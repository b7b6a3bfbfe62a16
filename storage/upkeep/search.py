"""Searches a database's file for bytes, in a process of its own.

A process that closes a file loses all of its locks on it, SQLite's included, so the bot's own
must never open the database as a plain file.
"""

import mmap
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path


def may_hold(file: Path, traces: Iterable[bytes]) -> bool:
    """False only if a search has found none of them."""
    wanted = " ".join(trace.hex() for trace in traces)
    try:
        search = subprocess.run(
            [sys.executable, "-I", __file__, file], input=wanted, text=True, capture_output=True
        )
    except OSError:
        return True
    return search.returncode != 0


if __name__ == "__main__":
    with Path(sys.argv[1]).open("rb") as opened:
        whole = mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ)
        sys.exit(any(whole.find(bytes.fromhex(it)) >= 0 for it in sys.stdin.read().split()))
