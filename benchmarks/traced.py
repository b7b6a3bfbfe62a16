"""`crazy-eights`, tracing its memory from the first SIGUSR1. `benchmarks.load` starts it.

From the third signal on, it prints how much more is held than at the last, and by which lines.
"""

import gc
import signal
import tracemalloc

from bot.cli.main import main

_LINES = 8
_snapshots: list[tracemalloc.Snapshot] = []


def _compare(*_: object) -> None:
    if not tracemalloc.is_tracing():
        tracemalloc.start()
        return
    garbage = gc.collect()
    own = tracemalloc.Filter(inclusive=False, filename_pattern=tracemalloc.__file__)
    snapshot = tracemalloc.take_snapshot().filter_traces([own])
    if _snapshots:
        changes = snapshot.compare_to(_snapshots.pop(), "lineno")
        for change in changes[:_LINES]:
            print("Traced:", change)
        print("Traced, besides", garbage, "objects that were waiting for the garbage collector")
        print("Traced growth in bytes:", sum(it.size_diff for it in changes), flush=True)
    _snapshots.append(snapshot)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, _compare)
    main()
