"""Spares discord.py the parsing of what the bot never reads."""

from typing import Any

import discord
from pydantic_core import from_json

from bot.delivery.calls.payloads import EPHEMERAL

_OF_A_HAND = ("id", "type", "flags", "content")
_OF_CHATTER = (*_OF_A_HAND, "channel_id", "guild_id", "author")
_HEAD = 80  # Characters, which are enough for what comes before an event's data.


def read_json(text: str) -> Any:  # noqa: ANN401
    """Each edit of a table comes back as an event, of which only the number is needed."""
    if "MESSAGE_UPDATE" in text[:_HEAD] and text[0] == "{":
        head = from_json(text[:_HEAD], allow_partial=True, cache_strings="keys")
        if head.get("t") == "MESSAGE_UPDATE" and [*head][3:] == ["d"]:
            return head
    return from_json(text, cache_strings="keys")  # Ids would only fill the cache.


def skip_unread(client: discord.Client) -> None:
    parsers = client._connection.parsers
    parse_interaction, parse_message = parsers["INTERACTION_CREATE"], parsers["MESSAGE_CREATE"]

    def without_the_hand(interaction: dict[str, Any]) -> None:
        """A tap brings its whole message along. Only a public one's buttons are checked."""
        if (tapped := interaction.get("message")) and tapped.get("flags", 0) & EPHEMERAL:
            interaction = interaction | {"message": _only(_OF_A_HAND, tapped)}
        parse_interaction(interaction)

    parsers["INTERACTION_CREATE"] = without_the_hand
    parsers["MESSAGE_CREATE"] = lambda message: parse_message(_only(_OF_CHATTER, message))
    parsers["MESSAGE_UPDATE"] = lambda data: None


def _only(fields: tuple[str, ...], message: dict[str, Any]) -> dict[str, Any]:
    return {name: message[name] for name in fields if name in message}
