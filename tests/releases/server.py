"""The server in which each release's fixtures were made. Its ids must never change."""

from dataclasses import dataclass
from pathlib import Path

import typer

from bot.cli.main import app

FOLDER = Path(__file__).parent
PRESETS = ("classic", "action", "party", "family")
NAMES = ("Alice", "Bob", "Carol", "Dave")
CHANNELS = (
    "finished",
    "lobby",
    *(f"{state}-{preset}" for state in ("live", "aside") for preset in PRESETS),
)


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
        return cls(club, members, channels)

    def go_to(self, name):
        """Take everyone to a channel, and return them."""
        for who in (self.club, *self.members.values()):
            who.channel = self.channels[name]
        return [*self.members.values()]


def command_line():
    """Return the flags and arguments of each command of `crazy-eights`."""
    commands = typer.main.get_command(app).commands
    return {
        name: [flag for it in command.params for flag in (*it.opts, *it.secondary_opts)]
        for name, command in commands.items()
    }
