"""Stopping the work that nobody waits for."""

import asyncio

from bot.background import Background, Chores


async def test_stopping_waits_for_work_that_starts_meanwhile():
    background, done = Background(), []

    async def work(more):
        await asyncio.sleep(0.001)
        done.append(more)
        if more:
            background.start(work(more - 1))

    background.start(work(2))
    await background.stop(patience=60)
    assert done == [2, 1, 0]


async def test_work_that_outlasts_the_patience_is_cancelled():
    background = Background()
    endless = background.start(asyncio.Event().wait())
    await background.stop(patience=0.01)
    assert endless.cancelled()


async def test_chores_take_turns_and_rest_for_longer_than_they_work():
    chores, now, times = Chores(), asyncio.get_running_loop().time, []

    async def chore():
        async with chores.turn():
            times.append(now())
            await asyncio.sleep(0.01)
            times.append(now())

    await asyncio.gather(chore(), chore())
    began, ended, next_began, _ = times
    assert next_began - ended >= min(2 * (ended - began), 0.9)
