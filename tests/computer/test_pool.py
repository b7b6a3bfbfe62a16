import asyncio
import os
import time
from concurrent.futures.process import BrokenProcessPool

import pytest

from bot.computer.levels import Level
from bot.computer.players import choose
from bot.computer.pool import Computers
from bot.workers import Workers
from tests.computer.scenes import scene

# Seat 1 has shown that it lacks hearts, which `hard` uses and `normal` does not.
VIEW = scene(
    "classic",
    ["KH 4H KC 5C 6C 7C", "3D"],
    "9H 5D 6D 7D",
    ["KH", "draw", "draw", "draw", "pass"],
    whole_pack=True,
)
HARD, NORMAL = choose(Level.HARD, VIEW), choose(Level.NORMAL, VIEW)


@pytest.fixture
def workers():
    workers = Workers(1)
    yield workers
    workers.close()


async def test_a_broken_pool_costs_one_normal_move_and_then_hard_is_back(workers):
    assert HARD != NORMAL
    computers = Computers(workers, patience=60)
    crash = asyncio.create_task(workers.run(os._exit, 1))
    moves = await asyncio.gather(crash, computers.move(Level.HARD, VIEW), return_exceptions=True)
    assert moves[1] == NORMAL
    assert await computers.move(Level.HARD, VIEW) == HARD
    assert (computers.searched, computers.fell_back) == (1, 1)


async def test_a_late_pool_gives_a_normal_move(workers):
    computers = Computers(workers, patience=0.01)
    busy = workers.run(time.sleep, 0.3)
    assert await asyncio.gather(busy, computers.move(Level.HARD, VIEW)) == [None, NORMAL]
    assert (computers.searched, computers.fell_back) == (0, 1)


async def test_lesser_levels_and_forced_moves_never_go_to_the_pool(workers):
    computers = Computers(workers, patience=0)
    stuck = scene("action", ["3C 4C", "3D"], "9H 5D")
    assert str(await computers.move(Level.HARD, stuck)) == "draw"
    assert await computers.move(Level.NORMAL, VIEW) == NORMAL
    assert await computers.move(Level.EASY, VIEW) == choose(Level.EASY, VIEW)
    assert (computers.searched, computers.fell_back) == (0, 0)


async def test_a_live_move_goes_ahead_of_low_priority_moves_which_wait_without_limit(workers):
    live, patient, order = Computers(workers, patience=60), Computers(workers, patience=0), []

    async def move(computers, low_priority):
        order.append(
            (low_priority, await computers.move(Level.HARD, VIEW, low_priority=low_priority))
        )

    await asyncio.gather(*(move(patient, True) for _ in range(3)), move(live, False))
    assert (False, HARD) in order[:2]
    assert sorted(order) == [(False, HARD), *[(True, HARD)] * 3]


async def test_low_priority_work_that_breaks_the_pool_leaves_it_usable(workers):
    with pytest.raises(BrokenProcessPool):
        await workers.run(os._exit, 1, low_priority=True)
    assert await workers.run(abs, -8, low_priority=True) == 8
