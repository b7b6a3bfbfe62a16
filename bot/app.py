"""Wires the layers together into a bot."""

import logging
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.ext import commands

from bot.computer.pool import SEARCHERS, Computers
from bot.delivery import emojis
from bot.delivery.calls.errors import Undelivered, call_patiently
from bot.delivery.calls.limits import raising_long_waits
from bot.delivery.calls.throttle import Throttle
from bot.delivery.context import Context
from bot.delivery.updates.delivery import Delivery
from bot.delivery.updates.reminders import Reminders
from bot.settings import Settings
from bot.tables.live.awards import Awards
from bot.tables.live.tables import Tables
from bot.tables.live.timekeeper import Timekeeper
from bot.tables.steps.schedule import Schedule
from cogs import daily, home, moderation, seasons, tournaments
from cogs.coach.review import Coach
from cogs.help.guide import Guide
from cogs.kit.base import GameCog, Services
from cogs.kit.router import Router, admit
from cogs.kit.sync import sync_if_changed
from cogs.play.eights import Eights
from cogs.play.events import Events
from cogs.play.hand import Hand
from cogs.play.quick import Quick
from cogs.play.stopping import Stopping
from cogs.play.table import TableButtons
from cogs.scores.achievements import Achievements
from cogs.scores.history import History
from cogs.scores.leaderboard import Scores
from cogs.settings import deletion
from cogs.settings.channels import Channels
from cogs.settings.preferences import Preferences
from cogs.settings.privacy import Privacy
from cogs.settings.server_settings import ServerSettings
from cogs.setup.challenges import challenge_menu
from cogs.setup.host_panel import Host
from cogs.setup.house_rules import HouseRules
from cogs.setup.opening import Opening
from cogs.setup.saved_sets import SavedSets
from storage.database import Database

log = logging.getLogger(__name__)

COGS: tuple[type[GameCog], ...] = (
    Eights,
    Opening,
    TableButtons,
    Stopping,
    Host,
    Hand,
    Quick,
    HouseRules,
    SavedSets,
    Guide,
    Scores,
    Achievements,
    History,
    Coach,
    Preferences,
    Privacy,
    ServerSettings,
    Channels,
    Events,
)
ADD_ONS = (
    daily.plug_in,
    home.plug_in,
    moderation.plug_in,
    seasons.plug_in,
    tournaments.plug_in,
)
_DATABASES: WeakValueDictionary[object, Database] = WeakValueDictionary()


def _now() -> float:
    """Tell the time through discord.py, whose clock a simulated Discord can move."""
    return discord.utils.utcnow().timestamp()


async def _open_database(settings: Settings) -> Database:
    """Open the database, taking it over from an earlier bot of this process that was dropped.

    A simulated Discord restarts a bot without closing it, so its lock would outlive it.
    """
    place = settings.database_url, settings.shard_count, tuple(settings.shard_ids or ())
    if earlier := _DATABASES.get(place):
        await earlier.close()
    database = await Database.open(settings.database_url, settings.shard_count, settings.shard_ids)
    log.info("The database is %s", database.location)
    _DATABASES[place] = database
    return database


class _Tree(app_commands.CommandTree["EightsBot"]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return await admit(self.client.services, interaction)


class EightsBot(commands.Bot):
    """Opens its database and resumes its tables when it logs in."""

    services: Services

    def __init__(self, settings: Settings, **sharding: object) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            # Messages are watched only to see the table buried or deleted, and mentions.
            intents=discord.Intents(guilds=True, guild_messages=True),
            proxy=settings.proxy,
            http_trace=raising_long_waits(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            **sharding,  # type: ignore[arg-type]  # Only `ShardedEightsBot` takes any.
        )
        self.settings = settings
        self.tree.add_command(challenge_menu(lambda: self.services))

    async def setup_hook(self) -> None:
        await self.wire_up()
        for shard in self.services.database.shards.ids:
            self.services.timekeeper.offline(shard)  # Until it has connected.
        await deletion.repeat_undone(self.services)
        context = self.services.delivery.context
        context.background.start(self._sync_commands())
        context.background.start(emojis.upload_missing(context))
        context.background.start(self.services.tables.load_all())
        context.background.start(context.awards.catch_up())
        for add_on in context.add_ons:
            add_on.start()

    async def wire_up(self) -> None:
        """Open the database and load the cogs, without a call to Discord."""
        self.services = services = self._services(await _open_database(self.settings))
        cogs = [cog(services) for cog in COGS]
        cogs += [cog for plug_in in ADD_ONS for cog in plug_in(services)]
        for cog in (*cogs, Router(services, cogs)):
            await self.add_cog(cog)
        names = (command.name for command in self.tree.get_commands())
        services.delivery.context.command_ids.update(dict.fromkeys(names))
        await services.blocks.read(services.database)
        await services.tables.restore()

    async def shut_down(self) -> None:
        """Stop listening, let what is under way be committed and shown, then let go."""
        for name in [*self.cogs]:
            await self.remove_cog(name)
        for add_on in self.services.add_ons:
            await add_on.close()
        await self.services.timekeeper.close()
        await self.services.tables.close()
        await self.services.delivery.close()
        await self.services.delivery.context.awards.close()
        await self.services.database.close()

    async def close(self) -> None:
        if hasattr(self, "services") and not self.is_closed():
            await self.shut_down()
        await super().close()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_connect(self) -> None:
        self.services.timekeeper.online(0)

    on_resumed = on_connect

    async def on_disconnect(self) -> None:
        self.services.timekeeper.offline(0)

    def _services(self, database: Database) -> Services:
        settings, computers = self.settings, Computers()
        tables = Tables(database, _now)
        plan = Schedule(settings.computer_pause_seconds, settings.deal_pause_seconds, _now())
        timekeeper = Timekeeper(tables, plan, computers, database.shards)
        # The limit is on the whole bot, so each process takes its shards' share.
        share = len(database.shards.ids) / database.shards.count
        throttle = Throttle(settings.discord_calls_per_second * share)
        awards = Awards(database, SEARCHERS)
        delivery = Delivery(Context(self, database, tables, timekeeper, throttle, awards))
        timekeeper.can_show = delivery.can_show
        tables.listeners += [timekeeper, awards, delivery, Reminders(delivery.context)]
        return Services(settings, database, tables, timekeeper, computers, delivery)

    async def _sync_commands(self) -> None:
        try:
            ids = await call_patiently(lambda: sync_if_changed(self.tree, self.services.database))
            self.services.delivery.context.command_ids.update(ids)
        except Undelivered as failure:
            log.error("Discord did not take the slash commands (%s); restart to retry", failure)


class ShardedEightsBot(EightsBot, commands.AutoShardedBot):
    """Hears of each shard's connection by itself."""

    async def on_connect(self) -> None: ...

    on_resumed = on_disconnect = on_connect

    async def on_shard_connect(self, shard_id: int) -> None:
        self.services.timekeeper.online(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.services.timekeeper.offline(shard_id)


def create_bot(settings: Settings) -> EightsBot:
    """Build the bot without connecting to Discord or opening the database."""
    if settings.shard_count is None:
        return EightsBot(settings)
    return ShardedEightsBot(
        settings, shard_count=settings.shard_count, shard_ids=settings.shard_ids
    )
