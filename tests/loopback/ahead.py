"""`crazy-eights`, on a calendar that is ahead by CLOCK_AHEAD seconds."""

import datetime
import os
import runpy

import discord

if __name__ == "__main__":
    utcnow, ahead = discord.utils.utcnow, datetime.timedelta(0, float(os.environ["CLOCK_AHEAD"]))
    discord.utils.utcnow = lambda: utcnow() + ahead
    runpy.run_module("bot", run_name="__main__")
