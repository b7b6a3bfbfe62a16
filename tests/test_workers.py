import asyncio
import os
import signal
import subprocess
import sys
import time
from concurrent.futures.process import BrokenProcessPool

import psutil
import pytest

from bot.worker_start import NICENESS
from bot.workers import Workers
from tests.loopback.process import until


@pytest.fixture
def workers():
    workers = Workers(1)
    yield workers
    workers.close()


async def test_a_worker_is_another_process_that_yields_to_the_bot_and_ignores_ctrl_c(workers):
    worker = await workers.run(os.getpid)
    assert worker != os.getpid()
    assert await workers.run(os.nice, 0) == min(os.nice(0) + NICENESS, 19)
    await workers.run(signal.raise_signal, signal.SIGINT)
    assert await workers.run(os.getpid) == worker


async def test_an_error_reaches_the_caller_and_a_dead_worker_is_replaced(workers):
    with pytest.raises(ZeroDivisionError):
        await workers.run(divmod, 1, 0)
    with pytest.raises(BrokenProcessPool):
        await workers.run(os._exit, 1)
    assert await workers.run(divmod, 7, 2) == (3, 1)


async def test_work_that_nobody_waits_for_any_more_is_dropped(workers, tmp_path):
    gate = tmp_path / "gate"
    os.mkfifo(gate)
    held = asyncio.create_task(workers.run(gate.read_text))
    queued = [asyncio.create_task(workers.run((tmp_path / str(n)).touch)) for n in range(10)]
    await asyncio.sleep(0)
    for task in reversed(queued):  # Or the executor's thread may skip ahead to a later one.
        task.cancel()
    await asyncio.wait(queued)
    await asyncio.to_thread(gate.write_text, "go")
    await held
    await workers.run(os.getpid)
    # The executor has already handed on two calls, which cannot be taken back.
    assert not any((tmp_path / str(n)).exists() for n in range(2, 10))


async def test_an_idle_worker_leaves_but_not_while_other_work_goes_on(workers, monkeypatch):
    monkeypatch.setattr("bot.workers.IDLE_SECONDS", 0.05)
    first, _ = await asyncio.gather(workers.run(os.getpid), workers.run(time.sleep, 0.2))
    assert await workers.run(os.getpid) == first
    await until(lambda: not psutil.pid_exists(first))
    assert await workers.run(os.getpid) != first


def test_workers_exit_when_the_bot_is_killed():
    script = """
import asyncio, os
from bot.workers import Workers
workers = Workers(1)
print(asyncio.run(workers.run(os.getpid)), flush=True)
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as bot:
        worker = psutil.Process(int(bot.stdout.readline()))
        bot.kill()

    def alive():
        try:
            return worker.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 30
    while alive() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not alive()
