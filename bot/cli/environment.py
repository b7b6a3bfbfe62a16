"""Reads the settings from the environment and from `.env` in the current folder."""

import difflib
import io
import logging
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from dotenv import dotenv_values
from pydantic import ValidationError

from bot.cli.failures import MISTAKE, Failure, complain
from bot.settings import COMMENT, Settings, unquoted

PORTAL = "https://discord.com/developers/applications"

_ENV_FILE = Path(".env")
_NAMES = [field.upper() for field in Settings.model_fields]
_TOKEN = "DISCORD_TOKEN"
# What other bots call their token, and where a token ends up when `.env` was meant.
_OTHER_TOKEN_NAMES = ("TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN")
_OTHER_FILES = (".env.txt", "env", "env.txt", ".env.example", ".env.local", "../.env")
_TOKEN_LINE = re.compile(rb"^\W*(export )?DISCORD_TOKEN *= *[\"']?\w", re.I | re.M)


def load_settings(fixed: Mapping[str, object] | None = None) -> Settings:
    """Fields in `fixed` outrank the environment, which outranks `.env`. Raises `Failure`."""
    in_file = _read_env_file()
    for name in in_file.keys() - _NAMES:
        for meant in difflib.get_close_matches(name, _NAMES, n=1, cutoff=0.85):
            complain(f"{name} in .env names no setting. Did you mean {meant}?")
    written = {
        name.lower(): f'"{value}"' if COMMENT.search(value) else value  # It was quoted in the file.
        for name, value in in_file.items()
        if name in _NAMES and name not in _exported()
    }
    try:
        return Settings.model_validate({**written, **(fixed or {})})
    except ValidationError as invalid:
        errors = invalid.errors()
    problems = [
        "".join(f"{name}: ".upper() for name in error["loc"][:1])
        + error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        for error in errors
    ]
    places = {_source(str(name).upper()) for error in errors for name in error["loc"][:1]}
    place = " and ".join(sorted(places)) or ".env or the environment"
    raise Failure(f"Bad setting. {'. '.join(problems)}. Correct that in {place}.", MISTAKE)


def token_of(settings: Settings) -> str:
    if settings.discord_token is None:
        raise Failure(
            f"DISCORD_TOKEN is not set. {token_search()} To get a token, make an application at "
            f"{PORTAL} and choose Bot, then Reset Token. Put DISCORD_TOKEN=<the token> in a file "
            "named .env in this folder.",
            MISTAKE,
        )
    return settings.discord_token.get_secret_value()


def token_search() -> str:
    """Say where the bot looked for a token and what it saw there, quoting no value."""
    if not _ENV_FILE.is_file():
        in_file = "is a folder" if _ENV_FILE.is_dir() else "does not exist"
    elif _TOKEN_LINE.search(_ENV_FILE.read_bytes()):
        in_file = "has a # before it, which makes the line a comment"
    elif re.search(rf"\b{_TOKEN} *=", _env_text(), re.I):
        in_file = "has nothing after DISCORD_TOKEN="
    else:
        in_file = "has no line for it"
    exported = "is empty in" if _TOKEN in map(str.upper, os.environ) else "is not in"
    seen = [f"It {exported} the environment, and {_path()} {in_file}."]
    seen += [
        f"{name} is set, but the bot does not read that name."
        for name in _OTHER_TOKEN_NAMES
        if name in _read_env_file() | _exported()
    ]
    for file in map(Path, _OTHER_FILES):
        with suppress(OSError):
            if _TOKEN_LINE.search(file.read_bytes()):
                seen.append(f"{file} has one, but the bot does not read that file.")
    return " ".join(seen)


def token_rejected() -> str:
    """Say where the token that Discord rejected came from, and what to do."""
    rejected = f"Discord rejected {_TOKEN}, which came from {_source(_TOKEN)}."
    if _TOKEN in overridden():
        return (
            f"{rejected} It hides a different one in {_path()}. To use that one, remove "
            f"{_TOKEN} from the environment (in a shell: unset {_TOKEN})."
        )
    return (
        f"{rejected} Open your application at {PORTAL}, choose Bot, then Reset Token, and use "
        "the new token. The Client Secret and the Public Key are not tokens."
    )


def overridden() -> list[str]:
    """Return the settings in `.env` that the environment gives another value."""
    in_file, exported = _read_env_file(), _exported()
    in_both = in_file.keys() & exported.keys() & set(_NAMES)
    return sorted(name for name in in_both if in_file[name] != exported[name])


def _source(name: str) -> str:
    return "the environment" if name in _exported() else str(_path())


def _path() -> Path:
    return _ENV_FILE.absolute()


def _exported() -> dict[str, str]:
    return {name.upper(): unquoted(value) for name, value in os.environ.items() if unquoted(value)}


def _read_env_file() -> dict[str, str]:
    """A line that cannot be read is refused, or the bot might start on another database.

    pydantic-settings' `env_file` would skip that line, let an empty line for a name cancel an
    earlier one, and expand a `${` in a password.
    """
    logging.getLogger("dotenv").setLevel(logging.ERROR)  # The failure below says it better.
    values: dict[str, str] = {}
    for number, line in enumerate(_env_text().split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        read = dotenv_values(stream=io.StringIO(line), interpolate=False)
        name, value = next(iter(read.items()), ("", None))
        if value is None or not name.isprintable():
            raise Failure(
                f"Line {number} of .env cannot be read. Write NAME=value in UTF-8, and close any "
                "quotes.",
                MISTAKE,
            )
        name, value = name.upper(), value.strip()
        if value and values.setdefault(name, value) != value and name in _NAMES:
            raise Failure(f"{name} has two values in .env. Delete one of its lines.", MISTAKE)
    return values


def _env_text() -> str:
    try:
        return _ENV_FILE.read_text(encoding="utf-8-sig")
    except (FileNotFoundError, IsADirectoryError):  # Some call a virtual environment `.env`.
        return ""
    except UnicodeDecodeError:
        problem = ".env is not UTF-8 text. Save it again with the encoding UTF-8."
    except OSError as error:
        problem = f"Cannot read .env: {error.strerror}. Let this user read it."
    raise Failure(problem, MISTAKE)
