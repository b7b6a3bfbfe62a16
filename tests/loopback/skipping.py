"""`crazy-eights`, with clocks that jump ahead by a quarter of an hour at each SIGUSR1."""

import datetime
import runpy
import signal
import time

import discord

from tests.loopback.channels import TOKEN_LIFE

if __name__ == "__main__":
    skips, monotonic, utcnow = [], time.monotonic, discord.utils.utcnow
    time.monotonic = lambda: monotonic() + sum(skips)
    discord.utils.utcnow = lambda: utcnow() + datetime.timedelta(seconds=sum(skips))
    signal.signal(signal.SIGUSR1, lambda *_: skips.append(TOKEN_LIFE))
    runpy.run_module("bot", run_name="__main__")
