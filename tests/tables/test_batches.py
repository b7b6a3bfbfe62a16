"""Changes go together while the bot is busy, and at once while it is not."""

import asyncio

from bot.tables.live.batches import BUSY, Batches


async def held_back(batches, table_ids):
    """Ask for each table in turn, and return the waits that did not end at once."""
    waits = {}
    for table_id in table_ids:
        waits[asyncio.create_task(batches.wait(table_id))] = table_id
    await asyncio.sleep(0)
    return {wait: table_id for wait, table_id in waits.items() if not wait.done()}


async def test_a_few_tables_never_wait_however_fast_they_change():
    assert await held_back(Batches(), [*range(BUSY - 1)] * 10) == {}


async def test_many_tables_wait_and_then_go_together_even_if_one_gives_up():
    held = await held_back(Batches(), range(BUSY + 3))
    assert [*held.values()] == [*range(BUSY - 1, BUSY + 3)]
    impatient, first, *others = held
    impatient.cancel()
    await first
    assert all(wait.done() and not wait.cancelled() for wait in others)


async def test_a_bot_that_has_gone_quiet_holds_nothing_back_again(monkeypatch):
    batches, loop = Batches(), asyncio.get_running_loop()
    await asyncio.gather(*await held_back(batches, range(BUSY)))
    time = loop.time
    monkeypatch.setattr(loop, "time", lambda: time() + 2)
    assert await held_back(batches, [1, 2]) == {}
