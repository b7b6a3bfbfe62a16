"""`crazy-eights stats`: how much the bot is used."""

from collections import Counter
from datetime import UTC, datetime, time, timedelta

import typer
from pydantic import ValidationError

from bot.tables.state.snapshots import read_setup
from storage import usage
from storage.upkeep import visit


async def stats(database_url: str, weeks: int) -> None:
    today = datetime.now(UTC).date()
    monday = datetime.combine(today - timedelta(today.weekday()), time(), UTC)
    starts = [monday.timestamp() - ago * usage.WEEK for ago in reversed(range(weeks))]
    found = await visit.read(database_url, lambda it: usage.usage(it, starts))

    rows = {f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d}": it for at, it in found.weeks.items()}
    typer.echo(f"{'Week of':<14}{'Servers':>10}{'Players':>10}{'Matches':>10}")
    for label, it in (rows | {"All time": found.ever}).items():
        typer.echo(f"{label:<14}{it.servers:>10,}{it.players:>10,}{it.matches:>10,}")

    games = Counter[str]()
    for setup, matches in found.by_setup.items():
        games[_game(setup)] += matches
    if games:
        typer.echo(f"\n{'Game':<14}{'Matches':>10}")
    for game, matches in games.most_common():
        typer.echo(f"{game:<14}{matches:>10,}")
    typer.echo(f"\nTables open: {found.open_tables:,}. Database: {found.size / 1e6:,.1f} MB.")


def _game(setup: str) -> str:
    """House rules count as the game that they start from."""
    try:
        return read_setup(setup).rules.preset
    except ValidationError:
        return "unreadable"
