"""Spares discord.py the parsing of what the bot never reads."""

from typing import Any

import discord

_EPHEMERAL = discord.MessageFlags.ephemeral.flag


def skip_unread(client: discord.Client) -> None:
    parsers = client._connection.parsers
    parse_interaction = parsers["INTERACTION_CREATE"]

    def without_the_hand(interaction: dict[str, Any]) -> None:
        """A tap brings its whole message along. Only a public one's buttons are checked."""
        if (tapped := interaction.get("message")) and tapped.get("flags", 0) & _EPHEMERAL:
            interaction = interaction | {"message": tapped | {"components": []}}
        parse_interaction(interaction)

    parsers["INTERACTION_CREATE"] = without_the_hand
    parsers["MESSAGE_UPDATE"] = lambda data: None  # Each edit of a table comes back as one.
