"""The `crazy-eights` command.

Each command imports what it needs: `replay` should start at once, and every worker process
imports this module.
"""

import signal
import sys
from collections.abc import Coroutine
from typing import TypeVar

import typer

from bot.cli.failures import Failure, complain

T = TypeVar("T")

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def bare() -> None:
    """Crazy Eights for Discord."""


@app.command()
def run() -> None:
    """Connect to Discord, and serve it until stopped."""
    from bot.cli.environment import load_settings, token_of

    _leave_quietly_on_signals()
    settings = load_settings()
    token_of(settings)
    from bot.cli import run

    _await(run.run(settings))


def main() -> None:
    try:
        app(prog_name="crazy-eights")
    except Failure as failure:
        complain(failure)
        sys.exit(failure.status)


def _leave_quietly_on_signals() -> None:
    """For the moments before and after serving, when there is nothing to put away."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))


def _await(work: Coroutine[object, None, T]) -> T:
    import asyncio

    from storage.errors import StorageError

    try:
        return asyncio.run(work)
    except StorageError as error:
        raise Failure(str(error)) from None
