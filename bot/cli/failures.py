"""Failures that the person at the terminal can cure, each told in one line."""

import sys

FAILED = 1  # Something outside the program; it may pass.
MISTAKE = 2  # In the settings or the command; trying again will not help.


class Failure(Exception):
    """The message names the cause and the cure, and holds no secret."""

    def __init__(self, message: str, status: int = FAILED) -> None:
        super().__init__(message)
        self.status = status


def one_line(text: str) -> str:
    """Spell out line breaks and control characters, so that text can only be text."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def complain(problem: object) -> None:
    print(one_line(str(problem)), file=sys.stderr, flush=True)
