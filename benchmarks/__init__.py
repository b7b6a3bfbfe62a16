"""Measurements of the bot, each run with `python -m`."""
