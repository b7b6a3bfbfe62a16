"""What a worker process runs first. Apart from `workers`, so that it need not import asyncio."""

import multiprocessing
import os
import signal
import sys
import threading
from multiprocessing.process import BaseProcess

NICENESS = 10


def settle_in() -> None:
    # Ctrl-C reaches the whole process group, and it is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    # With its usual blocks of 16 MB, Pillow leaves a worker 25 MB larger after a picture.
    os.environ.setdefault("PILLOW_BLOCK_SIZE", "1m")
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)
