"""`crazy-eights run`: serve Discord until told to stop."""

import asyncio
import logging

from bot.app import EightsBot, create_bot
from bot.cli import connection
from bot.cli.environment import token_of
from bot.cli.logs import start_logging
from bot.cli.stopping import stop_requests, until
from bot.settings import Settings

log = logging.getLogger(__name__)


async def run(settings: Settings) -> None:
    token = token_of(settings)
    start_logging(settings)
    connection.prepare_library(settings)
    bot = create_bot(settings)

    @bot.listen()
    async def on_ready() -> None:
        log.info("Ready as %s, in %d servers", bot.user, len(bot.guilds))

    with stop_requests() as stop:
        async with bot:
            try:
                await _serve(bot, token, stop)
            finally:
                await bot.close()
    log.info("Stopped")


async def _serve(bot: EightsBot, token: str, stop: asyncio.Event) -> None:
    with connection.explained():
        await until(stop, bot.login(token))
        if stop.is_set():
            return
        log.info("Invite the bot to a server: %s", connection.invite_link(bot))
        try:
            await until(stop, bot.connect())
        except AttributeError:
            # If its first connection fails, discord.py tries to resume a session it never had.
            if bot.ws is None and bot.settings.shard_count is None:
                raise connection.gateway_unreachable() from None
            raise
