"""The page of a server's settings that chooses channels for tables and for announcements."""

from collections.abc import Sequence

from bot.screens.kit.components import (
    MOST_OPTIONS,
    Screen,
    button,
    channel_select,
    panel,
    row,
    rule,
    text,
)
from bot.screens.kit.words import BRAND_COLOUR, Words
from bot.screens.settings.server_settings import InSettings

_TEXT = (0, 5)  # Discord's types of channel: text, and announcement.
_ANY_CHAT = (*_TEXT, 2, 13, 15)  # Also voice, stage and forum.


def channels_screen(
    w: Words, for_tables: Sequence[int], for_seasons: int | None, *, may_announce: bool
) -> Screen:
    if for_seasons is None:
        seasons = w.say("Monthly champions are not announced. Pick a channel to announce them.")
    elif may_announce:
        seasons = w.say("Monthly champions are announced in <#{id}>.", id=for_seasons)
    else:
        seasons = w.say(
            "⚠️ I need **View Channel** and **Send Messages** in <#{id}> to announce monthly "
            "champions there.",
            id=for_seasons,
        )
    tables_select = channel_select(
        InSettings.TABLE_CHANNELS, w.say("Channels for tables"), for_tables, _ANY_CHAT, MOST_OPTIONS
    )
    seasons_select = channel_select(
        InSettings.SEASON_CHANNEL,
        w.say("Channel for champions"),
        [for_seasons] if for_seasons else [],
        _TEXT,
    )
    return panel(
        text(
            w.say("### Channels"),
            w.say(
                "New tables open only in {channels}, and in threads there.",
                channels=mentions(w, for_tables),
            )
            if for_tables
            else w.say("Tables can open in any channel. Pick channels to allow only those."),
        ),
        row(tables_select),
        rule(),
        text(seasons),
        row(seasons_select),
        text(w.say("-# To undo a choice, remove its channels from the list.")),
        row(button(w.say("Back"), InSettings.HOME)),
        colour=BRAND_COLOUR,
    )


def mentions(w: Words, channel_ids: Sequence[int]) -> str:
    return w.any_of(f"<#{it}>" for it in channel_ids)
