"""The part of `crazy-eights check` that looks at the daily backups."""

import time

from bot.cli.findings import Findings
from bot.settings import Settings
from storage.connections.address import Address
from storage.errors import StorageError
from storage.upkeep import backups, copies, visit


async def check_backups(findings: Findings, settings: Settings) -> None:
    """Call it for a database on which this release has run."""
    database = Address.parse(settings.database_url).path
    if database is None:
        findings.fine("Backups", "The bot makes none of PostgreSQL. Use pg_dump.")
        return
    if not settings.backups_kept:
        findings.fine("Backups", "Off, since BACKUPS_KEPT is 0.")
        return
    found = backups.daily(database, time.time())
    newest = found[0].made if found else 0
    held = f"The newest of {len(found)} is from {backups.moment(newest)}" if found else "None yet"
    try:
        backups.check_room(database)
        why = await visit.read(settings.database_url, lambda it: backups.failure_since(it, newest))
    except StorageError as error:
        why = str(error)
    if why:
        findings.wrong("Backups", f"{held}. {why}")
    elif time.time() - newest > backups.DAY + backups.LOOK_EVERY:
        findings.pending("Backups", f"{held}. The bot makes one as it starts.")
    else:
        findings.fine("Backups", f"{held}, in {copies.folder_of(database)}")
