"""The `crazy-eights` command.

Each command imports what it needs: `replay` should start at once, and `run` should stay small.
"""

import io
import signal
import sys
from collections.abc import Coroutine
from importlib.util import find_spec
from typing import Annotated, TypeVar

import typer

from bot.cli.failures import MISTAKE, Failure, complain, one_line
from bot.computer.levels import Level

T = TypeVar("T")

_LAST_ID = 2**63 - 1
_WHO = typer.Argument(metavar="ID", min=1, max=_LAST_ID, help="A person's or a server's id.")
_DEMO_MODULES = ("simcord", "linkify_it", "markdown_it", "regex")
_FIRST_STEPS = """\
No DISCORD_TOKEN is set. {search}

To play on your own Discord server:

  1. Open {portal} and choose New Application.
  2. Choose Bot, then Reset Token, and copy the token.
  3. Put DISCORD_TOKEN=<the token> in a file named .env in this folder.
  4. Run this again, and open the invite link that it logs.
  5. In a channel of your server, type /eights play.

Meanwhile, here is the same bot in a simulated Discord.
"""

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def bare(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the release's number.")] = False,
) -> None:
    """Crazy Eights for Discord. With no command: run if a token is set, otherwise demo."""
    if version:
        from importlib import metadata

        typer.echo(f"crazy-eights {metadata.version('crazy-eights')}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    from bot.cli.environment import PORTAL, load_settings, token_search

    if load_settings().discord_token:
        run()
    else:
        typer.echo(_FIRST_STEPS.format(portal=PORTAL, search=one_line(token_search())))
        demo()


@app.command()
def run(
    sync_commands: Annotated[
        bool, typer.Option("--sync-commands", help="Send the slash commands even if unchanged.")
    ] = False,
) -> None:
    """Connect to Discord, and serve it until stopped."""
    _leave_quietly_on_signals()
    from bot.cli.environment import load_settings, token_of

    settings = load_settings()
    token = token_of(settings)
    from bot.cli import run

    _await(run.run(settings, token, sync_commands=sync_commands), fast_loop=True)


@app.command()
def demo(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1; 0 takes a free one.")
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Play in a simulated Discord in your browser. Needs no token, and keeps nothing."""
    _leave_quietly_on_signals()
    if not all(map(find_spec, _DEMO_MODULES)):
        raise Failure(
            "The demo needs its extra. In the project's folder, run: pip install '.[demo]' "
            "(the extra is crazy-eights[demo]).",
            MISTAKE,
        )
    from bot.cli import demo

    _await(demo.demo(port, browser=browser))


@app.command()
def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Hand records.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON a file.")] = False,
    suggest: Annotated[
        Level | None,
        typer.Option(case_sensitive=False, help="Give this level's move in the last position."),
    ] = None,
    review: Annotated[
        int | None,
        typer.Option(metavar="SEAT", min=0, help="Have the coach review this seat's moves."),
    ] = None,
) -> None:
    """Tell recorded hands move by move. Exits 1 for an illegal move, 2 for a bad file."""
    from bot.cli.replay import replay_file

    raise typer.Exit(max(replay_file(file, as_json, suggest, review) for file in files))


@app.command()
def check(
    channel: Annotated[
        int | None,
        typer.Option(
            metavar="ID",
            min=1,
            max=_LAST_ID,
            help="Also post, edit and delete sample screens in this channel, and open a thread.",
        ),
    ] = None,
) -> None:
    """Test the settings, database, backups, token, commands and emojis, changing none of them."""
    from bot.cli import check
    from bot.cli.environment import load_settings

    raise typer.Exit(_await(check.check(load_settings(), channel)))


@app.command()
def stats(
    weeks: Annotated[int, typer.Option(min=1, max=520, help="How many weeks to list.")] = 8,
) -> None:
    """Count servers, players and matches by week, and the games played."""
    from bot.cli import stats

    _await(stats.stats(_database_url(), weeks))


@app.command()
def block(who: Annotated[int | None, _WHO] = None) -> None:
    """Keep a person or a server from using the bot. With no id, list those who are blocked."""
    from bot.cli import blocking

    url = _database_url()
    _await(blocking.block(url, who) if who else blocking.list_blocks(url))


@app.command()
def unblock(who: Annotated[int, _WHO]) -> None:
    """Lift the block on a person or a server."""
    from bot.cli import blocking

    _await(blocking.unblock(_database_url(), who))


@app.command()
def backup(file: Annotated[str, typer.Argument(help="A file that does not exist yet.")]) -> None:
    """Copy the SQLite database to a new file, even while games run."""
    from storage.upkeep import backups

    written = _await(backups.backup(_database_url(), file))
    typer.echo(one_line(f"Backed up to {written}"))


@app.command()
def restore(
    file: Annotated[str | None, typer.Argument(help="A backup. With none, list the bot's.")] = None,
) -> None:
    """Put a backup in the place of the stopped bot's SQLite database, which is moved aside."""
    from bot.cli import restoring

    url = _database_url()
    _await(restoring.list_copies(url) if file is None else restoring.put_back(url, file))


@app.command()
def copy_database(url: Annotated[str, typer.Argument(help="An empty database.")]) -> None:
    """Copy the stopped bot's database to another, such as PostgreSQL, and verify the copy."""
    from storage.connections.address import Address
    from storage.upkeep import transfer

    rows = sum(_await(transfer.copy_database(_database_url(), url)).values())
    typer.echo(one_line(f"Copied and verified {rows:,} rows in {Address.parse(url).location}"))
    typer.echo("Set DATABASE_URL to the new database, and start the bot.")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A file's name may not fit the console.
    try:
        app(prog_name="crazy-eights")
    except Failure as failure:
        complain(failure)
        sys.exit(failure.status)


def _database_url() -> str:
    from bot.cli.environment import load_settings

    return load_settings().database_url


def _leave_quietly_on_signals() -> None:
    """For the moments before and after serving, when there is nothing to put away."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))


def _await(work: Coroutine[object, None, T], *, fast_loop: bool = False) -> T:
    if fast_loop and sys.platform != "win32":
        from uvloop import run
    else:
        from asyncio import run  # type: ignore[assignment]

    from storage.errors import StorageError

    try:
        return run(work)
    except StorageError as error:
        raise Failure(str(error)) from None
