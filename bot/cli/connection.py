"""Where Discord is, the link that invites the bot, and what a failure to connect means."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.cli.environment import PORTAL
from bot.cli.failures import MISTAKE, Failure
from bot.settings import Settings
from cogs.access import PERMISSIONS

_REJECTED = (
    f"Discord rejected DISCORD_TOKEN. Open your application at {PORTAL}, choose Bot, "
    "then Reset Token, and use the new token."
)
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord refused the shards. Correct SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Set SHARD_COUNT, or raise it.",
}


def prepare_library(settings: Settings) -> None:
    """Set what discord.py keeps for the whole process."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if settings.discord_api_url:
        Route.BASE = settings.discord_api_url
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = URL(settings.discord_gateway_url)


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def gateway_unreachable() -> Failure:
    return Failure(
        f"Cannot reach Discord's gateway at {DiscordWebSocket.DEFAULT_GATEWAY.origin()}. "
        "Check the network, and DISCORD_GATEWAY_URL if you set it."
    )


@contextmanager
def explained() -> Iterator[None]:
    """Turn what discord.py raises on connecting into a `Failure`."""
    api = Route.BASE
    try:
        yield
    except discord.LoginFailure:
        raise Failure(_REJECTED, MISTAKE) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _CLOSE_CODES:
            raise Failure(_CLOSE_CODES[closed.code], MISTAKE) from None
        raise Failure(
            f"Discord closed the connection with code {closed.code}. Start again in a minute."
        ) from None
    except discord.HTTPException as refusal:
        raise Failure(
            f"Discord at {api} answered with status {refusal.status}. Wait a few minutes before "
            "trying again, and check DISCORD_API_URL if you set it: it ends in /api/v10."
        ) from None
    except (OSError, aiohttp.ClientError) as error:
        reason = getattr(error, "strerror", None) or type(error).__name__
        raise Failure(
            f"Cannot reach Discord at {api}: {reason}. "
            "Check the network, and DISCORD_API_URL if you set it."
        ) from None
