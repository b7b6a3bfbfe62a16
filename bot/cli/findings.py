"""The lines that `crazy-eights check` prints."""

import typer

from bot.cli.failures import FAILED, one_line


class Findings:
    """Prints a line for each finding, and keeps the exit status."""

    def __init__(self) -> None:
        self.status = 0

    def fine(self, subject: str, text: str) -> None:
        self._print("ok", typer.colors.GREEN, subject, text)

    def pending(self, subject: str, text: str) -> None:
        self._print("wait", typer.colors.YELLOW, subject, text)

    def wrong(self, subject: str, text: str, status: int = FAILED) -> None:
        self._print("FAIL", typer.colors.RED, subject, text)
        self.status = max(self.status, status)

    def _print(self, verdict: str, colour: str, subject: str, text: str) -> None:
        typer.echo(typer.style(f"{verdict:<5}", colour) + one_line(f"{subject:<12}{text}"))
