"""The reading connections to a SQLite file."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, Connection, create_engine

from storage.connections.dialects import begin_snapshot

T = TypeVar("T")


class SqliteReaders:
    """Runs each query whole on one thread. aiosqlite would switch threads at every call."""

    def __init__(self, path: Path, count: int) -> None:
        url = URL.create("sqlite", database=str(path))
        self._engine = create_engine(url, pool_size=count, max_overflow=0, hide_parameters=True)
        self._threads = ThreadPoolExecutor(count, thread_name_prefix="database reader")

    async def run(self, query: Callable[[Connection], T]) -> T:
        def on_one_state() -> T:
            with self._engine.connect() as connection:
                begin_snapshot(connection)
                return query(connection)

        return await asyncio.get_running_loop().run_in_executor(self._threads, on_one_state)

    async def close(self) -> None:
        await asyncio.to_thread(self._threads.shutdown)
        self._engine.dispose()
