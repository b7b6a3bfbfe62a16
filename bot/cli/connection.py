"""Where Discord is, the link that invites the bot, and what a failure to connect means."""

import asyncio
import math
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.cli.environment import token_rejected
from bot.cli.failures import MISTAKE, Failure
from bot.delivery.calls.errors import Undelivered
from bot.settings import Settings
from cogs.kit.access import INVITE_PERMISSIONS

_PATIENCE = 30  # Seconds.
_TOKEN_REJECTED = 4004
_CLOSE_CODES = {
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


@asynccontextmanager
async def in_time(settings: Settings) -> AsyncIterator[None]:
    """As `explained`, for a few calls that somebody waits for."""
    with explained(settings):
        async with asyncio.timeout(_PATIENCE):
            yield


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=INVITE_PERMISSIONS)


def gateway_unreachable(settings: Settings) -> Failure:
    return Failure(
        f"Cannot reach Discord's gateway at {DiscordWebSocket.DEFAULT_GATEWAY.origin()}. "
        f"Check the network, and DISCORD_GATEWAY_URL if you set it. {_proxy_advice(settings)}"
    )


@contextmanager
def explained(settings: Settings) -> Iterator[None]:
    """Turn what discord.py raises on connecting into a `Failure`."""
    api = Route.BASE
    try:
        yield
    except discord.LoginFailure:
        raise Failure(token_rejected(), MISTAKE) from None
    except discord.ConnectionClosed as closed:
        if closed.code == _TOKEN_REJECTED:
            raise Failure(token_rejected(), MISTAKE) from None
        if closed.code in _CLOSE_CODES:
            raise Failure(_CLOSE_CODES[closed.code], MISTAKE) from None
        raise Failure(
            f"Discord closed the connection with code {closed.code}. Start again in a minute."
        ) from None
    except (Undelivered, discord.RateLimited) as limit:
        raise Failure(
            f"Discord is rate limiting this bot. Try again in {math.ceil(limit.retry_after)} s."
        ) from None
    except TimeoutError:
        raise Failure(
            f"Discord at {api} does not answer. Check the network. {_proxy_advice(settings)}"
        ) from None
    except discord.HTTPException as refusal:
        raise Failure(
            f"Discord at {api} answered with status {refusal.status}. Wait a few minutes before "
            "trying again, and check DISCORD_API_URL if you set it: it ends in /api/v10."
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise Failure(_untrusted(error)) from None
    except aiohttp.ClientProxyConnectionError as error:
        raise Failure(
            f"Cannot reach the proxy at {error.host}:{error.port}. "
            "Correct HTTPS_PROXY, or remove it."
        ) from None
    except aiohttp.ClientHttpProxyError as refusal:
        cure = (
            "Give its user and password, as in HTTPS_PROXY=http://user:password@host:port."
            if refusal.status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED
            else "Have it allow discord.com and *.discord.gg on port 443."
        )
        raise Failure(f"The proxy answered with status {refusal.status}. {cure}") from None
    except (OSError, aiohttp.ClientError) as error:
        reason = getattr(error, "strerror", None) or type(error).__name__
        raise Failure(
            f"Cannot reach Discord at {api}: {reason}. "
            f"Check the network, and DISCORD_API_URL if you set it. {_proxy_advice(settings)}"
        ) from None


def _untrusted(error: aiohttp.ClientConnectorCertificateError) -> str:
    reason = str(getattr(error.certificate_error, "verify_message", "no reason given")).rstrip(".")
    if "expired" in reason or "not yet valid" in reason:
        cure = "Check this machine's date, and update its root certificates."
    elif "mismatch" in reason:
        cure = "Another server answered: check the network, and DISCORD_API_URL if you set it."
    else:
        cure = (
            "This machine lacks the root certificate for it. Install the package ca-certificates, "
            "or on macOS run Python's Install Certificates.command. If your network inspects "
            "traffic, export SSL_CERT_FILE with the path of its certificate."
        )
    return f"Cannot verify the certificate of {error.host}: {reason}. {cure}"


def _proxy_advice(settings: Settings) -> str:
    if settings.proxy:
        return "The proxy in HTTPS_PROXY must allow discord.com and *.discord.gg on port 443."
    if settings.https_proxy:
        return (
            "HTTPS_PROXY was not used: it must be http://host:port, and Discord's addresses must "
            "be https:// and wss:// ones that NO_PROXY does not name."
        )
    return "If this network needs a proxy, set HTTPS_PROXY."
