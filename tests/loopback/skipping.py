"""`crazy-eights`, with clocks that jump ahead by a quarter of an hour at each SIGUSR1."""

import asyncio
import datetime
import os
import runpy
import signal
import time
from functools import partialmethod

import discord
import uvloop

from tests.loopback.channels import TOKEN_LIFE

skips = []


def skip(*_):
    skips.append(TOKEN_LIFE)
    # This also wakes the event loop, which would sleep on through the jump.
    asyncio.get_running_loop().call_soon_threadsafe(os.write, 2, b"Skipped ahead\n")


if __name__ == "__main__":
    monotonic, utcnow = time.monotonic, discord.utils.utcnow
    time.monotonic = lambda: monotonic() + sum(skips)
    discord.utils.utcnow = lambda: utcnow() + datetime.timedelta(seconds=sum(skips))
    # The gateway would take a jump for a silence, and reconnect.
    discord.Client.__init__ = partialmethod(discord.Client.__init__, heartbeat_timeout=1e9)
    uvloop.run = asyncio.run  # Its clock cannot be moved.
    signal.signal(signal.SIGUSR1, skip)
    runpy.run_module("bot", run_name="__main__")
