"""Starts the `crazy-eights` command, also as `python -m bot`.

Every worker process imports the script that started the bot, so nothing is imported up here.
"""

import sys

_OLDEST_PYTHON = (3, 11)


def main() -> None:
    if sys.version_info < _OLDEST_PYTHON:
        _stop(f"Crazy Eights needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    try:
        from bot.cli import main

        main.main()
    except ModuleNotFoundError as error:
        _stop(
            f"The library {error.name} is not installed. In the project's folder, run: "
            f"{sys.executable} -m pip install -r requirements.txt"
        )


def _stop(why: str) -> None:
    print(why, file=sys.stderr)
    sys.exit(2)  # As for a bad setting: starting again will not help.


if __name__ == "__main__":
    main()
