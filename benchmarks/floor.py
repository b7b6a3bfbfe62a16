"""The floor of the load benchmark: discord.py alone, with no rules and no database.

It answers a tap with the three calls of a plain move, and builds its views the usual way from
fixed content as large as the bot's. Its JSON library, event loop and garbage collector are the
bot's. `benchmarks.load` starts it.
"""

import os
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import discord
import uvloop
from discord import ui
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.cli.run import shorten_pauses

_ID = "36028797018963968"
_PICTURE = "1453796582019235840"
_SUIT = f"<:hearts:{_PICTURE}>"
_RANKS = ("2", "5", "9", "J", "K")
_ACROSS = 4
_ON_TURN = f"**Your turn:** play {_SUIT} hearts or a 9\n-# 9 of hearts on top · Ben (5), Cleo (4)"
_OFF_TURN = "**Your hand** · 5 cards"
_HEAD = (
    f"### {_SUIT} Hearts to follow\n**9 of hearts** on top · pile 21\n"
    "**Eve** to play · ⏳ <t:1800000000:R>"
)
_SEATS = "▶️ **Eve** · 5 cards · 12 pts\n▫️ Ben · 5 cards · 40 pts\n▫️ Cleo · 4 cards · 7 pts"
_TURNS = "\n".join(3 * [f"-# Cleo drew a card and played {_SUIT} 9 of hearts."])
_FOOTER = "-# Classic rules · hand 2 · to 100 points · highest total wins"


def _finished(*parts: ui.Item[ui.LayoutView]) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*parts, accent_colour=0xD93025))
    view.stop()  # As the bot does, so that discord.py's view store keeps neither's views.
    return view


def hand(*, on_turn: bool) -> ui.LayoutView:
    style = discord.ButtonStyle.primary if on_turn else discord.ButtonStyle.secondary
    cards = [
        ui.Button(label=rank, style=style, emoji=_SUIT, custom_id=f"card:{_ID}:0:1:0:{rank}H:0")
        for rank in _RANKS
    ]
    return _finished(
        ui.TextDisplay(_ON_TURN if on_turn else _OFF_TURN),
        ui.ActionRow(*cards[:_ACROSS]),
        ui.ActionRow(*cards[_ACROSS:]),
        ui.ActionRow(ui.Button(label="Draw", custom_id=f"draw:{_ID}:0:1:0")),
    )


def table() -> ui.LayoutView:
    top = ui.Thumbnail(
        f"https://cdn.discordapp.com/emojis/{_PICTURE}.png", description="9 of hearts"
    )
    actions = {"hand": "My hand", "join": "Join", "rules": "Rules"}
    return _finished(
        ui.Section(_HEAD, accessory=top),
        ui.TextDisplay(_SEATS),
        ui.Separator(),
        ui.TextDisplay(_TURNS),
        ui.ActionRow(
            *(ui.Button(label=it, custom_id=f"{key}:{_ID}:1") for key, it in actions.items())
        ),
        ui.TextDisplay(_FOOTER),
    )


@dataclass
class _Seats:
    on_table: discord.Interaction | None = None  # A deferred tap, whose token edits the table.
    # What edits each user's hand, in turn.
    latest: dict[int, Callable[..., Awaitable[object]]] = field(default_factory=dict)


class Floor(discord.Client):
    def __init__(self) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
        )
        self._tables: defaultdict[int, _Seats] = defaultdict(_Seats)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        tapped, channel_id = interaction.message, interaction.channel_id
        if tapped is None or channel_id is None:
            return
        seats = self._tables[channel_id]
        first = not seats.latest
        seats.latest[interaction.user.id] = interaction.edit_original_response
        if not tapped.flags.ephemeral:
            await interaction.response.defer()
            sent = await interaction.followup.send(
                view=hand(on_turn=first), ephemeral=True, wait=True
            )
            seats.on_table, seats.latest[interaction.user.id] = interaction, sent.edit
            return
        await interaction.response.edit_message(view=hand(on_turn=False))
        if seats.on_table:
            await seats.on_table.edit_original_response(view=table())
        order = [*seats.latest]
        following = order[(order.index(interaction.user.id) + 1) % len(order)]
        await seats.latest[following](view=hand(on_turn=True))


async def serve() -> None:
    async with Floor() as floor:
        shorten_pauses()
        await floor.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["DISCORD_GATEWAY_URL"])
    discord.utils.setup_logging()
    uvloop.run(serve())
