"""Lets `python -m bot` stand for `crazy-eights`."""

from bot.cli.main import main

if __name__ == "__main__":
    main()
