"""A terminal in an empty folder, with none of this machine's settings."""

import asyncio
import logging
import os
import signal
import socket
import sys
from dataclasses import dataclass
from functools import partial

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.cli.main import main
from bot.cli.stopping import SIGNALS
from bot.settings import Settings
from tests.loopback.process import sqlite_in
from tests.loopback.server import LoopbackDiscord


@dataclass
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Also puts back what the commands set for the whole process."""
    monkeypatch.chdir(tmp_path)
    for name in [*os.environ]:
        if name.lower() in Settings.model_fields:
            monkeypatch.delenv(name)
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    monkeypatch.setattr(logging.root, "handlers", [*logging.root.handlers])
    loggers = map(logging.getLogger, ("", "bot", "cogs", "storage", "discord.gateway"))
    levels = {logger: logger.level for logger in loggers}
    handlers = {number: signal.getsignal(number) for number in SIGNALS}
    yield
    for logger, level in levels.items():
        logger.setLevel(level)
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture
def command(monkeypatch, capsys):
    """Run `crazy-eights` in this process. Keywords are settings."""

    def run(*arguments, **settings):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", ["crazy-eights", *map(str, arguments)])
            for name, value in settings.items():
                patch.setenv(name.upper(), str(value))
            with pytest.raises(SystemExit) as exited:
                main()
        return Ran(exited.value.code, *capsys.readouterr())

    return run


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as discord:
        yield discord


@pytest.fixture
def host(command, discord, tmp_path):
    """Run a command in this process, with the loopback Discord answering it meanwhile."""
    settings = {key.lower(): value for key, value in discord.environment.items()}
    settings["database_url"] = sqlite_in(tmp_path)

    async def run(*arguments, **changes):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(signal, "signal", lambda *_: None)  # Only the main thread may.
            return await asyncio.to_thread(partial(command, *arguments, **settings | changes))

    return run


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
