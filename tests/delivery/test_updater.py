"""A busy bot's edits give its answers a head start."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.background import Background
from bot.delivery.updates.updater import Updater
from bot.tables.live.batches import BUSY, Batches


class Counting(Updater):
    edits = 0

    async def update(self):
        self.edits += 1


@pytest.mark.parametrize(("changing", "at_once"), [(BUSY - 1, 1), (BUSY, 0)])
async def test_an_edit_waits_a_moment_only_while_the_bot_is_busy(monkeypatch, changing, at_once):
    tables = SimpleNamespace(batches=Batches())
    updater = Counting(1, SimpleNamespace(tables=tables, background=Background()))
    loop = asyncio.get_running_loop()
    now = loop.time()
    with monkeypatch.context() as stopped_clock:
        stopped_clock.setattr(loop, "time", lambda: now)
        changes = asyncio.gather(*map(tables.batches.wait, range(changing)))
        updater.refresh()
        for _ in range(10):
            await asyncio.sleep(0)
        assert updater.edits == at_once
    await asyncio.gather(changes, updater.wait(patience=60))
    assert updater.edits == 1
