"""What a host can set, in the environment or in `.env`."""

import re
from typing import Annotated, Self
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from pydantic import Field, HttpUrl, SecretStr, WebsocketUrl, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from yarl import URL

from storage.shards import MAX_SHARDS

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
COMMENT = re.compile(r"(^|\s)#")
_QUOTED = re.compile(r"""(["'])(.*?)\1(\s+#.*)?""")

Seconds = Annotated[float, Field(ge=0, le=3600, allow_inf_nan=False)]


def unquoted(value: str) -> str:
    """Drop the quotes, and a comment after them, that Docker's `--env-file` leaves on a value."""
    quoted = _QUOTED.fullmatch(value.strip())
    return (quoted[2] if quoted else value).strip()


class Settings(BaseSettings):
    """Fields that are not given come from the environment, where an empty value is none.

    No error of validation quotes the value, which may be a secret in the wrong place.
    """

    model_config = SettingsConfigDict(
        extra="ignore", env_ignore_empty=True, hide_input_in_errors=True, str_strip_whitespace=True
    )

    discord_token: SecretStr | None = None
    database_url: str = Field("sqlite+aiosqlite:///crazy-eights.db", repr=False)
    backups_kept: int = Field(7, ge=0, le=1000)
    computer_pause_seconds: Seconds = 1.5
    deal_pause_seconds: Seconds = 8
    double_tap_seconds: float = Field(0.4, ge=0, le=5, allow_inf_nan=False)
    discord_api_url: str | None = Field(None, repr=False)
    discord_gateway_url: str | None = Field(None, repr=False)
    discord_calls_per_second: float = Field(45, ge=1, allow_inf_nan=False)
    shard_count: int | None = Field(None, ge=1, le=MAX_SHARDS)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    metrics_port: int | None = Field(None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    log_level: str = "INFO"
    # Other programs read these two as well, so a value that the bot cannot use is no error.
    https_proxy: str | None = Field(None, repr=False)
    no_proxy: str = ""

    @property
    def proxy(self) -> str | None:
        """The HTTP proxy for all traffic with Discord, or None to connect directly.

        discord.py takes one proxy for both of its addresses, so both must call for it.
        """
        if not self.https_proxy:
            return None
        for address in (
            URL(self.discord_api_url or "https://discord.com"),
            URL(self.discord_gateway_url or "wss://gateway.discord.gg"),
        ):
            exempt = proxy_bypass_environment(address.authority, {"no": self.no_proxy})
            if exempt or address.scheme not in ("https", "wss"):
                return None
        try:
            return str(HttpUrl(("" if "://" in self.https_proxy else "http://") + self.https_proxy))
        except ValueError:
            return None

    @model_validator(mode="before")
    @classmethod
    def _without_empty_values(cls, given: dict[str, object]) -> dict[str, object]:
        return {name: it for name, it in given.items() if not isinstance(it, str) or unquoted(it)}

    @field_validator("discord_token")
    @classmethod
    def _bare_token(cls, given: SecretStr | None) -> SecretStr | None:
        token = given.get_secret_value().strip().removeprefix("Bot ") if given else ""
        token = token.strip("\"'")
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("it holds a space or a character that no token has; copy it again")
        return SecretStr(token) if token else None

    @field_validator("discord_api_url")
    @classmethod
    def _api_base(cls, url: str | None) -> str | None:
        if url and HttpUrl(url).username:
            raise ValueError("it cannot hold a user and password, as the token takes their place")
        return url and str(HttpUrl(url)).rstrip("/")

    @field_validator("discord_gateway_url")
    @classmethod
    def _gateway(cls, url: str | None) -> str | None:
        return url and str(WebsocketUrl(url))

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed(cls, given: object) -> object:
        if not isinstance(given, str):
            return given
        ids = given.strip().strip("[]").replace(",", " ").split()
        if not all(shard.isdecimal() for shard in ids):
            raise ValueError("write whole numbers with commas between them, such as 0,1")
        return ids

    @field_validator("shard_ids")
    @classmethod
    def _each_once(cls, ids: list[int] | None) -> list[int] | None:
        return sorted(set(ids)) if ids else None

    @field_validator("log_level")
    @classmethod
    def _known_level(cls, level: str) -> str:
        if level.upper() not in LOG_LEVELS:
            raise ValueError(f"choose one of {', '.join(LOG_LEVELS)}")
        return level.upper()

    @field_validator("*", mode="before")  # Declared last, so that it runs first.
    @classmethod
    def _bare_value(cls, given: object) -> object:
        if not isinstance(given, str):
            return given
        if COMMENT.search(given) and not _QUOTED.fullmatch(given.strip()):
            raise ValueError(
                "it holds a # comment, which Docker's --env-file keeps in the value; move the "
                "comment to a line of its own, or put quotes around a value that has a #"
            )
        return unquoted(given)

    @model_validator(mode="after")
    def _ids_within_the_count(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes")
        if not all(0 <= shard < self.shard_count for shard in self.shard_ids):
            raise ValueError(
                f"SHARD_IDS must lie from 0 to {self.shard_count - 1}, "
                f"since SHARD_COUNT is {self.shard_count}"
            )
        return self
