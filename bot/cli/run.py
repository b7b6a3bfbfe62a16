"""`crazy-eights run`: serve Discord until told to stop."""

import gc
import logging
import sys
from contextlib import AsyncExitStack

from bot.app import EightsBot, create_bot
from bot.cli import connection
from bot.cli.logs import start_logging
from bot.cli.metrics import Metrics, serving
from bot.cli.stopping import first_of, stop_requests, until
from bot.settings import Settings
from cogs.kit.sync import send_commands

log = logging.getLogger(__name__)

# Collecting the newest objects is quick if it is done often. Collecting older ones takes a tenth
# of a second at 1,000 tables, so that is done only once in about seven minutes of such a load.
_COLLECT_AFTER = 2500  # More objects made than freed.
_COLLECT_OLDER_AFTER = 1000  # Collections of the newest.
_THREAD_TURN = 0.001  # Seconds. The database's thread waits for a turn after each statement.


def shorten_pauses() -> None:
    """Every tap waits while the collector runs, and a move leaves it next to nothing to find."""
    gc.freeze()
    gc.set_threshold(_COLLECT_AFTER, _COLLECT_OLDER_AFTER)
    sys.setswitchinterval(_THREAD_TURN)


async def run(settings: Settings, token: str, *, sync_commands: bool = False) -> None:
    start_logging(settings)
    connection.prepare_library(settings)
    bot = create_bot(settings)
    metrics = Metrics(bot)
    shorten_pauses()

    @bot.listen()
    async def on_ready() -> None:
        log.info("Ready as %s. Servers: %d", bot.user, len(bot.guilds))

    async def serve() -> None:
        with connection.explained(settings):
            await bot.login(token)
            if settings.metrics_port:
                bot.services.tables.listeners.append(metrics)
            if sync_commands:
                await send_commands(bot.tree)
            log.info("Invite the bot to a server: %s", connection.invite_link(bot))
            # Playing on would add to any damage, and lose more moves to the restore.
            await first_of(_listen(bot), bot.services.database.watch())

    with stop_requests() as stop:
        async with AsyncExitStack() as stack:
            if port := settings.metrics_port:
                await stack.enter_async_context(serving(metrics, settings.metrics_host, port))
            await stack.enter_async_context(bot)
            await until(stop, serve())
    log.info("Stopped")


async def _listen(bot: EightsBot) -> None:
    try:
        await bot.connect()
    except AttributeError:
        # If its first connection fails, discord.py tries to resume a session that it never had.
        if bot.ws is None and bot.settings.shard_count is None:
            raise connection.gateway_unreachable(bot.settings) from None
        raise
