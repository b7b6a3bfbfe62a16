"""Starts, kills and watches a real bot process."""

import asyncio
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from bot.settings import Settings
from tests.loopback.channels import TOKEN_LIFE

ROOT = Path(__file__).parents[2]
RUN = ("bot", "run")
RUN_AHEAD = ("tests.loopback.ahead", "run")  # Takes the setting `clock_ahead`.
RUN_SKIPPING = ("tests.loopback.skipping", "run")


async def until(condition, seconds=60):
    """Wait for a condition to hold, and return its value. Raises `TimeoutError`."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110  # Other processes raise no event.
            await asyncio.sleep(0.01)
    return value


class BotProcess:
    """`crazy-eights run` in `folder`, which holds its log and, by default, its database.

    A `command` replaces Python and its `module`. Other keywords are settings.
    As a context manager it starts the process, and kills it at the end.
    """

    def __init__(self, discord, folder, *, name="bot", module=RUN, command=None, **settings):
        self.database_url = settings.setdefault("database_url", sqlite_in(folder))
        settings.setdefault("double_tap_seconds", 0)  # Its players tap at machine speed.
        self.started_at = None
        self._discord, self._folder, self._module = discord, folder, module
        self._command = command or (sys.executable, "-m", *module)
        self._log = Path(folder, f"{name}.log")
        inherited = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
        self._environment = {
            **inherited,
            "PYTHONPATH": "" if command else str(ROOT),
            **discord.environment,
            **{key.upper(): str(value) for key, value in settings.items()},
        }
        self._process = None
        self._sessions = set()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()

    async def start(self):
        self.started_at = time.monotonic()
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *self._command,
                cwd=self._folder,
                env=self._environment,
                stdout=log,
                stderr=log,
                start_new_session=True,  # By which its workers can be found once it is dead.
            )
        self._sessions.add(self.pid)

    async def kill(self):
        """`kill -9` the bot alone. Its workers must notice by themselves."""
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.wait()

    async def stop(self):
        """Ask it to stop, as a service manager does, and return its exit status."""
        self._process.terminate()
        return await self.exited()

    async def skip_a_quarter_hour(self):
        """Move its clocks and Discord's on. It must have been started with `RUN_SKIPPING`."""
        assert self._module == RUN_SKIPPING
        self._discord.age_tokens(TOKEN_LIFE)
        before = self.log.count("Skipped ahead")
        self._process.send_signal(signal.SIGUSR1)
        await until(lambda: self.log.count("Skipped ahead") > before)

    async def exited(self, seconds=60):
        return await asyncio.wait_for(self._process.wait(), seconds)

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process.returncode is None

    @property
    def log(self):
        return self._log.read_text()

    @property
    def errors(self):
        return [line for line in self.log.splitlines() if " ERROR " in line or " CRITICAL " in line]

    def family(self):
        """Return every living process that any of its runs has started, and itself if it runs."""
        found = []
        for process in psutil.process_iter():
            with suppress(ProcessLookupError, psutil.NoSuchProcess):
                ours = os.getsid(process.pid) in self._sessions
                if ours and process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
        return found


def sqlite_in(folder):
    return f"sqlite+aiosqlite:///{Path(folder, 'games.db')}"
