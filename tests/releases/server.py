"""The server in which each release's fixtures were made. Its ids must never change."""

from dataclasses import dataclass
from pathlib import Path

import simcord
import typer

from bot.cli.main import app
from tests.club import Member

FOLDER = Path(__file__).parent
PRESETS = ("classic", "action", "party", "family")
REGIONAL = (
    "mau-mau",
    "prsi",
    "tschau-sepp",
    "pesten",
    "switch",
    "huit-americain",
    "last-card",
    "countdown",
)
NAMES = ("Alice", "Bob", "Carol", "Dave")
CHANNELS = (
    "finished",
    "lobby",
    *(f"{state}-{preset}" for state in ("live", "aside") for preset in PRESETS),
)
LATER_CHANNELS = ("quick", "daily", "cup", *(f"live-{preset}" for preset in REGIONAL))


class InDM:
    """A person in their DM with the bot, who takes commands as a server's member does."""

    def __init__(self, user):
        self.user = user

    def __getattr__(self, name):
        return getattr(self.user, name)

    async def slash(self, channel, command, **options):
        return await self.user.slash(command, **options)


@dataclass
class Server:
    club: object
    members: dict
    channels: dict

    @classmethod
    def make(cls, club):
        ids = iter(range(10**17, 10**17 + 100))
        with club.monkeypatch.context() as patch:
            patch.setattr(club.env.backend, "snowflake", lambda: next(ids))
            club.guild = club.env.create_guild(id=10**16)
            channels = {name: club.guild.create_text_channel(name) for name in CHANNELS}
            members = {name: club.member(name, manage_guild=True) for name in NAMES}
            channels |= {name: club.guild.create_text_channel(name) for name in LATER_CHANNELS}
            channels["dm"] = members["Alice"].actor.user.dm_channel
        return cls(club, members, channels)

    def go_to(self, name):
        """Take everyone to a channel, and return them. The DM is Alice's."""
        for who in (self.club, *self.members.values()):
            who.channel = self.channels[name]
        if name == "dm":
            return [Member(self.club, InDM(self.members["Alice"].actor.user), "Alice")]
        return [*self.members.values()]

    def add_threads(self, ids):
        """Make the tournament's threads again, with the ids that they had."""
        backend, cup = self.club.env.backend, self.channels["cup"]
        for name, thread_id in ids.items():
            with self.club.monkeypatch.context() as patch:
                patch.setattr(backend, "snowflake", lambda it=thread_id: it)
                backend.create_thread(cup.id, name, self.club.bot.user.id)
        self.find_threads()

    def find_threads(self):
        """List the threads among the channels, and return their ids by name."""
        threads = [it for it in self.club.env.backend.channels.values() if it.is_thread]
        for it in threads:
            self.channels[it.name] = simcord.ChannelHandle(self.club.env, self.club.guild, it)
        return {it.name: it.id for it in threads}


def command_line():
    """Return the flags and arguments of each command of `crazy-eights`."""
    commands = typer.main.get_command(app).commands
    return {
        name: [flag for it in command.params for flag in (*it.opts, *it.secondary_opts)]
        for name, command in commands.items()
    }
