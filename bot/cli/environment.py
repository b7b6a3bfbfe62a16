"""Reads the settings from the environment and from `.env` in the current folder."""

import difflib
import io
import os
from collections.abc import Mapping
from pathlib import Path

from dotenv.parser import parse_stream
from pydantic import ValidationError

from bot.cli.failures import MISTAKE, Failure, complain
from bot.settings import Settings

PORTAL = "https://discord.com/developers/applications"
NO_TOKEN = (
    f"DISCORD_TOKEN is not set. Make an application at {PORTAL}, choose Bot, then Reset Token, "
    "and put DISCORD_TOKEN=<the token> in a file named .env in this folder."
)

_ENV_FILE = Path(".env")
_NAMES = [field.upper() for field in Settings.model_fields]


def load_settings(fixed: Mapping[str, object] | None = None) -> Settings:
    """Fields in `fixed` outrank the environment, which outranks `.env`. Raises `Failure`."""
    exported = {name.upper(): value.strip() for name, value in os.environ.items() if value.strip()}
    written = _read_env_file() | exported
    given = {name.lower(): written[name] for name in written.keys() & _NAMES}
    try:
        return Settings.model_validate({**given, **(fixed or {})})
    except ValidationError as invalid:
        problems = [
            "".join(f"{name}: ".upper() for name in error["loc"][:1])
            + error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
            for error in invalid.errors()
        ]
    raise Failure(
        f"Bad setting. {'. '.join(problems)}. Correct that in .env or the environment.", MISTAKE
    )


def token_of(settings: Settings) -> str:
    if settings.discord_token is None:
        raise Failure(NO_TOKEN, MISTAKE)
    return settings.discord_token.get_secret_value()


def _read_env_file() -> dict[str, str]:
    """A line that cannot be read is refused, or the bot might start on another database."""
    values: dict[str, str] = {}
    for line in parse_stream(io.StringIO(_env_text())):
        written = line.original.string
        number = line.original.line + written.removesuffix(written.lstrip()).count("\n")
        name, value = (line.key or "").upper(), (line.value or "").strip()
        if line.error or (name and line.value is None):
            raise Failure(
                f"Line {number} of .env cannot be read. Write NAME=value, and close any quotes.",
                MISTAKE,
            )
        if name not in _NAMES:
            for meant in difflib.get_close_matches(name, _NAMES, n=1, cutoff=0.85):
                complain(f"Line {number} of .env names no setting. Did you mean {meant}?")
        elif value and values.setdefault(name, value) != value:
            raise Failure(f"{name} has two values in .env. Delete one of its lines.", MISTAKE)
    return values


def _env_text() -> str:
    not_utf8 = Failure(".env is not UTF-8 text. Save it again with the encoding UTF-8.", MISTAKE)
    try:
        text = _ENV_FILE.read_text(encoding="utf-8-sig")
    except (FileNotFoundError, IsADirectoryError):  # Some call a virtual environment `.env`.
        return ""
    except UnicodeDecodeError:
        raise not_utf8 from None
    except OSError as error:
        raise Failure(
            f"Cannot read .env: {error.strerror}. Let this user read it.", MISTAKE
        ) from None
    if "\0" in text:  # As in UTF-16.
        raise not_utf8
    return text
