"""`crazy-eights demo`: the real bot in a simulated Discord, played in a browser."""

import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path

import discord
import simcord

from bot.app import EightsBot, create_bot
from bot.cli.connection import prepare_library
from bot.cli.environment import load_settings
from bot.cli.failures import Failure
from bot.cli.live_preview import LiveEnv, LivePreview
from bot.cli.logs import start_logging
from bot.cli.stopping import first_of, stop_requests
from bot.community import Community
from bot.screens.pictures import subjects
from bot.settings import Settings
from bot.tables.opening.rule_sets import DEFAULT_SETUP
from bot.tables.state.snapshots import write_setup
from storage import servers

MEMBERS = ("Ada", "Ben", "Cleo", "Dev")
TURN_SECONDS = 300  # One person has to go round all the members.

_SLOWEST_WORK = 60  # The first chart starts a process.
_WELCOME = """\
The demo is at {url}
You are {host}, and your lobby is open: tap Start to play a computer.
To play as several people, change "Viewing as" and tap Join. Type / for the commands.
The home post is above the lobby: tap Ping me as one member, and Find players as {host}.
For a tournament, type /eights end and then /tournament create, and sign up all four.
The page shows one channel, so no threads. Ctrl-C stops the demo, and nothing is kept."""


async def demo(port: int, *, browser: bool) -> None:
    try:
        temporary = tempfile.TemporaryDirectory(prefix="crazy-eights-")
    except OSError:
        raise Failure(
            "The demo has no temporary folder for its database. "
            "Export TMPDIR with a folder that this user can write to."
        ) from None
    with stop_requests() as stop, temporary as folder:
        settings = demo_settings(Path(folder))
        start_logging(settings)
        prepare_library(settings)
        async with open_demo(settings, port) as preview:
            print(_WELCOME.format(url=preview.url, host=MEMBERS[0]), flush=True)
            if browser and not stop.is_set():
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
            await first_of(preview.keep_time(), stop.wait())


def demo_settings(folder: Path) -> Settings:
    """Of the host's settings, only the pauses and the double-tap time count."""
    fixed = {name: field.default for name, field in Settings.model_fields.items()}
    del fixed["computer_pause_seconds"], fixed["deal_pause_seconds"], fixed["double_tap_seconds"]
    fixed |= {
        "database_url": f"sqlite+aiosqlite:///{folder / 'demo.db'}",
        "discord_calls_per_second": 100_000,
        "log_level": "WARNING",
    }
    return load_settings(fixed)


@asynccontextmanager
async def open_demo(settings: Settings, port: int) -> AsyncIterator[LivePreview]:
    """Serve a channel in which the first member has posted the home and opened a lobby."""
    bot = create_bot(settings)
    env = LiveEnv(bot, settle_timeout=_SLOWEST_WORK)
    env.backend.bot_user.name = "Crazy Eights"
    async with AsyncExitStack() as stack:
        await env.start()
        stack.push_async_callback(bot.services.database.close)
        stack.push_async_callback(env.shutdown)
        guild = env.create_guild("Game night")
        # The page cannot show a thread. Without them, a tournament plays in the channel.
        no_threads = discord.PermissionOverwrite(create_public_threads=False)
        channel = guild.create_text_channel(
            "crazy-eights", overwrites={guild.default_role: no_threads}
        )
        members = _members(env, guild)
        setup = write_setup(replace(DEFAULT_SETUP, turn_seconds=TURN_SECONDS))
        await bot.services.database.write(
            servers.save_settings, Community(guild.id), servers.ServerSettings(setup)
        )
        await env.settle()
        await members[0].slash(channel, "eights-home")
        await members[0].slash(channel, "eights play")
        preview = LivePreview(env, channel, members, emoji_pictures(bot), port)
        try:
            await stack.enter_async_context(preview)
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise Failure(
                f"Port {port} is in use, or not open to this user. "
                "Choose another with --port, or leave it out to take a free one."
            ) from None
        yield preview


def _members(env: LiveEnv, guild: simcord.GuildHandle) -> list[simcord.MemberActor]:
    """The first is a moderator, who can try every command."""
    powers = discord.Permissions(manage_guild=True, manage_messages=True, manage_events=True)
    moderator = guild.create_role("Moderator", permissions=powers)
    return [
        guild.add_member(
            env.create_user(name.lower(), global_name=name),
            roles=[moderator] if name == MEMBERS[0] else [],
        )
        for name in MEMBERS
    ]


def emoji_pictures(bot: EightsBot) -> dict[str, tuple[str, bytes]]:
    """The preview fetches nothing: it looks up thumbnails and emojis, each by its own URL."""
    pictures = {}
    for thing, emoji in bot.services.delivery.context.emojis.items():
        picture = f"{emoji.name}.png", subjects.emoji(thing)
        pictures[emoji.url] = picture
        pictures[f"https://cdn.simcord.invalid/emojis/{emoji.id}.png"] = picture
    return pictures
