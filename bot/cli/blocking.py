"""`crazy-eights block` and `unblock`."""

import time

import typer
from sqlalchemy import Connection

from bot.cli.failures import Failure
from storage import blocks
from storage.upkeep import visit
from storage.upkeep.backups import moment

_SOON = "A running bot obeys within seconds."


async def block(database_url: str, discord_id: int) -> None:
    kind = await visit.read(database_url, lambda it: blocks.kind_of(it, discord_id))
    await visit.write(database_url, lambda it: blocks.block(it, discord_id, time.time()))
    if kind:
        typer.echo(f"Blocked the {kind} {discord_id}. {_SOON}")
    else:
        typer.echo(f"Blocked {discord_id}, though no person or server is stored under it. {_SOON}")


async def unblock(database_url: str, discord_id: int) -> None:
    if not await visit.write(database_url, lambda it: blocks.unblock(it, discord_id)):
        raise Failure(f"{discord_id} is not blocked. `crazy-eights block` lists those who are.")
    typer.echo(f"Unblocked {discord_id}. {_SOON}")


async def list_blocks(database_url: str) -> None:
    def lines(connection: Connection) -> list[str]:
        return [
            f"{discord_id:<21}{blocks.kind_of(connection, discord_id) or '':<8}since {moment(at)}"
            for discord_id, at in blocks.every(connection).items()
        ]

    typer.echo("\n".join(await visit.read(database_url, lines)) or "Nobody is blocked.")
