"""Runs work until it ends or the process is told to stop."""

import asyncio
import signal
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager

SIGNALS = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def stop_requests() -> Iterator[asyncio.Event]:
    """Meanwhile, SIGINT and SIGTERM set the event and interrupt nothing."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    # Not `loop.add_signal_handler`, which Windows lacks.
    before = [signal.signal(it, lambda *_: loop.call_soon_threadsafe(stop.set)) for it in SIGNALS]
    try:
        yield stop
    finally:
        for number, handler in zip(SIGNALS, before, strict=True):
            signal.signal(number, handler)


async def first_of(*work: Coroutine[object, None, object]) -> None:
    """Await all until one ends, cancel the rest, and raise what any of them raised."""
    tasks = [*map(asyncio.create_task, work)]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
    for task in tasks:
        if not task.cancelled():
            task.result()
