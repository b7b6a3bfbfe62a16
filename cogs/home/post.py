"""`/eights-home`, the post's own buttons, and the greeting."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.community import Community
from bot.delivery.calls.errors import Undelivered, call
from bot.delivery.calls.reply import Reply
from bot.delivery.surfaces.channel import thread_parent
from bot.home.posts import Posts
from bot.home.screens.post import AtHome, greeting, posted
from bot.screens.kit.languages import gettext_noop
from bot.tables.opening.lobbies import LobbyRequest
from cogs.kit.access import check_permissions, server_only
from cogs.kit.base import Declined, GameCog, Services, on_tap
from cogs.play.quick import play_quick
from cogs.settings.channels import check_tables_allowed
from cogs.settings.server_settings import check_manager
from cogs.setup.opening import open_here, open_in_thread
from storage import channels, home_posts, servers


class HomePost(GameCog):
    def __init__(self, services: Services, posts: Posts) -> None:
        super().__init__(services)
        self._context = services.delivery.context
        self._posts = posts

    @app_commands.command(
        name="eights-home",
        description=gettext_noop("Post this server's home for Crazy Eights in this channel"),
    )
    @app_commands.default_permissions(manage_guild=True)
    @server_only
    async def post(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            check_manager(reply)
            check_permissions(reply)
            w, guild = reply.w, interaction.guild
            channel = guild.get_channel(reply.channel_id) if guild else None
            if not isinstance(channel, discord.TextChannel):
                raise Declined(w.say("The home post needs a text channel. Type this in one."))
            await check_tables_allowed(self.database, reply)  # Or `Play` would only refuse.
            try:
                message_id = await self._posts.post(channel, f"{interaction.id:x}o")
            except Undelivered:
                raise Declined(
                    w.say("Discord refused the change. Try again in a moment.")
                ) from None
            may_pin = interaction.app_permissions.pin_messages
            news = await self.database.read(channels.chosen, reply.community, channels.Use.SEASONS)
            await reply.private(lambda w: posted(w, may_pin=may_pin, announces=bool(news)))
            if may_pin:
                await self._pin(reply, channel.get_partial_message(message_id))

    async def _pin(self, reply: Reply, message: discord.PartialMessage) -> None:
        await self._context.throttle.wait()
        try:
            await call(message.pin())
        except Undelivered:
            await reply.tell(reply.w.say("Discord would not pin the post, so pin it yourself."))

    @on_tap(AtHome.PLAY)
    async def play(self, reply: Reply) -> None:
        """Somebody who has a seat here is led back to it, so a second tap opens no second table."""
        busy, may = (
            await self.tables.in_channel(reply.channel_id),
            reply.interaction.app_permissions,
        )
        elsewhere = (
            busy is not None
            and reply.user_id not in busy.people
            and thread_parent(reply.interaction.channel) is not None
            and may.create_public_threads
            and may.send_messages_in_threads
        )
        await (open_in_thread if elsewhere else open_here)(self.services, reply, LobbyRequest())

    @on_tap(AtHome.QUICK)
    async def quick(self, reply: Reply) -> None:
        await play_quick(self.services, reply, LobbyRequest())

    @GameCog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Any may change what the post shows: a new name, a setting, or a moderator's decision."""
        self._posts.look_soon(Community(interaction.guild_id or 0))

    @GameCog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._posts.news(Community(guild.id), routine=True)

    @GameCog.listener()
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self._posts.look_soon(Community(channel.guild.id))

    @GameCog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._posts.saw_deletion(Community(event.guild_id or 0), [event.message_id])

    @GameCog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._posts.saw_deletion(Community(event.guild_id or 0), event.message_ids)

    @GameCog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._posts.saw_deletion(Community(channel.guild.id), [channel.id])

    @GameCog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Greet in the channel for Discord's own welcomes. A server without one wants none."""
        community, channel = Community(guild.id), guild.system_channel
        self._posts.news(community)  # It may be back, with its post still there.
        if channel is None or not channel.permissions_for(guild.me).send_messages:
            return
        if await self.database.write(home_posts.claim_greeting, community):
            settings = await self.database.read(servers.settings, community)
            there = self._context.channel(
                community, channel.id, settings.language or guild.preferred_locale
            )
            with suppress(Undelivered):
                await there.post(greeting, f"{guild.id:x}g")
