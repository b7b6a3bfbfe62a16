"""Deletes a person's data when they ask, and again if a restore has brought it back."""

import asyncio
import logging
from pathlib import Path

from bot.tables.steps import personal
from cogs.kit.base import Services
from storage import people
from storage import tables as stored
from storage.scores import standings
from storage.upkeep import deletions

log = logging.getLogger(__name__)


async def delete_person(services: Services, user_id: int) -> int:
    """Return how many tables, run by other processes, still name them. Raises `StorageError`."""
    database = services.database
    had_data = await database.read(people.is_known, user_id)
    left = await _leave_everything(services, user_id)
    marks = await asyncio.to_thread(deletions.add, _list(services), user_id) if had_data else []
    await database.write(deletions.forget, user_id, marks)
    return left


async def repeat_undone(services: Services) -> None:
    """Repeat the deletions that the database has missed. Call it before anybody is served."""
    database = services.database
    back, of_nobody = await database.read(deletions.undone, _list(services))
    for user_id, marks in back.items():
        left = await _leave_everything(services, user_id)
        # Without the marks, the processes that run the other tables do their part as they start.
        await database.write(deletions.forget, user_id, [] if left else marks)
    if of_nobody:
        await database.write(deletions.settle, of_nobody)
    if back:
        log.info("People who had deleted their data, and are now deleted again: %d", len(back))


async def _leave_everything(services: Services, user_id: int) -> int:
    """This comes first: a table that still named the person would store their name again."""
    database, tables = services.database, services.tables
    for add_on in services.add_ons:
        await add_on.forget(user_id)  # Or it could seat them again.
    ratings = await database.read(standings.ratings_of, user_id)
    await tables.change_all_of(user_id, personal.forget, user_id, ratings)
    left = 0
    for entry in await database.read(stored.seating, user_id):
        unreadable = entry.channel_id is None and entry.id not in tables
        if unreadable and database.shards.serves(entry.community):
            await database.write(stored.discard, entry.id)  # Nobody can be taken out of it.
        else:
            left += 1
    return left


def _list(services: Services) -> Path:
    application_id = services.delivery.context.client.application_id
    return deletions.file_of(services.database.path, application_id or 0)
