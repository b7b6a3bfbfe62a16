"""`crazy-eights restore`."""

import typer

from bot.cli.failures import Failure, one_line
from storage.upkeep import backups, copies
from storage.upkeep.restore import restore, sqlite_file


async def put_back(database_url: str, file: str) -> None:
    database, aside = restore(database_url, file)
    typer.echo(one_line(f"Restored {database} from {file}. Start the bot."))
    if aside:
        kept = f"The files that it replaces are kept for {copies.KEPT_DAYS} days in {aside}"
        typer.echo(one_line(kept))


async def list_copies(database_url: str) -> None:
    database = sqlite_file(database_url)
    if not (found := backups.every_copy(database)):
        raise Failure(
            f"Found no backup in {copies.folder_of(database)}. Run this as the bot's user and in "
            "its folder, or name a file from `crazy-eights backup`."
        )
    for it in found:
        size = f"{it.file.stat().st_size / 1e6:,.1f} MB"
        typer.echo(one_line(f"{backups.moment(it.made)}  {it.reason:<14}{size:>11}  {it.file}"))
    typer.echo("To go back to one, stop the bot and run `crazy-eights restore FILE`.")
