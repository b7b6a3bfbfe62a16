"""`crazy-eights run`: serve Discord until told to stop."""

import gc
import logging
import sys
from contextlib import AsyncExitStack

from bot.app import EightsBot, create_bot
from bot.cli import connection
from bot.cli.logs import start_logging
from bot.cli.stopping import first_of, stop_requests
from bot.settings import Settings
from cogs.kit.sync import payload, send_commands
from storage.upkeep.backups import Backups

log = logging.getLogger(__name__)

# Collecting the newest objects is quick if it is done often. Collecting older ones takes a tenth
# of a second at 1,000 tables, so that is done only once in several minutes of such a load.
_COLLECT_AFTER = 700  # More objects made than freed.
_COLLECT_OLDER_AFTER = 5000  # Collections of the newest.
_THREAD_TURN = 0.001  # Seconds. The database's thread waits for a turn after each statement.


def shorten_pauses() -> None:
    """Every tap waits while the collector runs, and a move leaves it next to nothing to find."""
    gc.collect()  # Or the garbage of importing would be kept for good.
    gc.freeze()
    gc.set_threshold(_COLLECT_AFTER, _COLLECT_OLDER_AFTER)
    sys.setswitchinterval(_THREAD_TURN)


async def run(settings: Settings, token: str, *, sync_commands: bool = False) -> None:
    start_logging(settings)
    connection.prepare_library(settings)
    bot = create_bot(settings)
    metrics = None
    if settings.metrics_port:
        from bot.cli.metrics import Metrics  # With a web server, which most hosts do without.

        metrics = Metrics(bot)
    shorten_pauses()

    @bot.listen()
    async def on_ready() -> None:
        log.info("Ready as %s. Servers: %d", bot.user, len(bot.guilds))

    async def serve() -> None:
        with connection.explained(settings):
            await bot.login(token)
            database, backups = bot.services.database, _backups(bot)
            if metrics:
                metrics.follow(backups)
            if sync_commands:
                await send_commands(bot, await payload(bot.tree))
            log.info("Invite the bot to a server: %s", connection.invite_link(bot))
            await first_of(
                _listen(bot),
                database.watch(),  # Playing on would add to any damage, and lose more moves.
                bot.services.blocks.follow(database),
                *([backups.keep(bot.services.tables.sure_clock)] if backups else []),
            )

    with stop_requests() as stop:
        async with AsyncExitStack() as stack:
            if metrics and (port := settings.metrics_port):
                await stack.enter_async_context(metrics.serving(settings.metrics_host, port))
            await stack.enter_async_context(bot)
            await first_of(serve(), stop.wait())
    log.info("Stopped")


def _backups(bot: EightsBot) -> Backups | None:
    """They are for SQLite, and the process with the first shard makes them."""
    database = bot.services.database
    if database.path is None or 0 not in database.shards.ids:
        return None
    return Backups(database, database.path, bot.settings.backups_kept, bot.services.tables.clock)


async def _listen(bot: EightsBot) -> None:
    try:
        await bot.connect()
    except AttributeError:
        # If its first connection fails, discord.py tries to resume a session that it never had.
        if bot.ws is None and bot.settings.shard_count is None:
            raise connection.gateway_unreachable(bot.settings) from None
        raise
