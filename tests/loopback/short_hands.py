"""`crazy-eights`, dealing three cards each, for tests that must wait for a match to end."""

import runpy

from bot.engine import shuffles

RUN_SHORT_HANDS = ("tests.loopback.short_hands", "run")

dealt = shuffles.dealt


def dealt_short(*arguments):
    hands, stock = dealt(*arguments)
    return tuple(it[:3] for it in hands), sum((it[3:] for it in hands), stock)


if __name__ == "__main__":
    shuffles.dealt = dealt_short
    runpy.run_module("bot", run_name="__main__")
