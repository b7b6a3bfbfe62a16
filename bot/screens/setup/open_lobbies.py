"""A list of lobbies that have a seat free. It names nobody, since a host may be hidden."""

from collections.abc import Sequence

from bot.screens.help import summary
from bot.screens.kit.components import Component, beside, link, text
from bot.screens.kit.words import Words
from bot.tables.views import TableView


def open_lobbies(w: Words, lobbies: Sequence[TableView], most: int) -> list[Component]:
    """Each links to its channel, since its message is replaced whenever the chat buries it."""
    parts = [
        beside(
            text(
                "🃏 " + w.say("**Open lobby** in {channel}", channel=f"<#{it.channel_id}>"),
                f"-# {summary.title(w, it.setup.rules.preset, it.setup.rule_set)} · "
                + w.say("{taken} of {most} seats", taken=len(it.seats), most=it.most_seats),
            ),
            link(w.say("Open"), f"https://discord.com/channels/{it.community}/{it.channel_id}"),
        )
        for it in lobbies[:most]
    ]
    if others := lobbies[most:]:
        channels = w.commas(f"<#{it.channel_id}>" for it in others[:3]) + "…" * (len(others) > 3)
        parts.append(text(w.say("-# More lobbies: {channels}", channels=channels)))
    return parts
