"""Runs the bot, for a hosting panel that starts one file. Arguments are those of `crazy-eights`."""

import os
import sys
from pathlib import Path

from bot.__main__ import main

if __name__ == "__main__":
    os.chdir(Path(__file__).parent)  # Where `.env` and the database are, whoever starts it.
    sys.argv[1:] = sys.argv[1:] or ["run"]
    main()
