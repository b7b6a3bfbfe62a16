"""What a host can set, in the environment or in `.env`."""

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", hide_input_in_errors=True)

    discord_token: SecretStr | None = None
    database_url: str = "sqlite+aiosqlite:///crazy-eights.db"
    computer_pause_seconds: float = 1.5
    deal_pause_seconds: float = 8
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None
    discord_calls_per_second: float = 45
    shard_count: int | None = None
    shard_ids: list[int] | None = None
    metrics_port: int | None = None
    log_level: str = "INFO"
