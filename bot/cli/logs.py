"""The log: a line an event on standard error, with no token and no live hand at any level."""

import logging
import re
import textwrap

from bot.cli.failures import one_line
from bot.settings import Settings

_OURS = ("bot", "cogs", "storage")
_RECONNECTING = ("discord.client", "discord.shard")
# Interaction tokens travel in URLs, which errors of the connection quote.
_TOKEN_IN_URL = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^\s/?'\"]+")
_PASSWORD_IN_URL = re.compile(r"(://[^\s:/@]*:)\S+@")


class SafeFormatter(logging.Formatter):
    """Only a real entry starts at the margin: line breaks are spelt out, tracebacks indented."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._token = settings.discord_token

    def format(self, record: logging.LogRecord) -> str:
        text = f"{self.formatTime(record)} {record.levelname} {record.name}: "
        text += one_line(record.getMessage())
        if record.exc_info and record.exc_info[1]:
            if record.name in _RECONNECTING and "connect" in str(record.msg):
                text += one_line(f" ({type(record.exc_info[1]).__name__}: {record.exc_info[1]})")
            else:
                lines = map(one_line, self.formatException(record.exc_info).split("\n"))
                text += "\n" + textwrap.indent("\n".join(lines), "    | ", lambda _: True)
        return self._without_secrets(text)

    def _without_secrets(self, text: str) -> str:
        if self._token:
            text = text.replace(self._token.get_secret_value(), "***")
        return _TOKEN_IN_URL.sub(r"\1***", _PASSWORD_IN_URL.sub(r"\1***@", text))


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(SafeFormatter(settings))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # Below WARNING the libraries log payloads and rows, which hold hands and tokens.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    for name in _OURS:
        logging.getLogger(name).setLevel(level)
    logging.getLogger("discord.gateway").setLevel(max(level, logging.INFO))
