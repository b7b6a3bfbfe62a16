"""What add-ons hand each other through the core, since none may import another."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from bot.screens.kit.components import Component
from bot.screens.kit.words import Words

Part = Callable[[Words], Component]


@dataclass(frozen=True, slots=True)
class Offer:
    """An add-on's share of a server's home post. Tell `Context.news` when it changes."""

    section: Part | None = None  # A line or two, perhaps beside a button.
    button: Part | None = None  # For the row that begins with `Play`.
    channel_id: int | None = None  # It is left out if some readers cannot see this channel.


class Topic(StrEnum):
    """What a member can ask to be pinged for."""

    GAMES = "games"
    TOURNAMENTS = "tournaments"


@dataclass(frozen=True, slots=True)
class Audience:
    """People who may be pinged once, now."""

    user_ids: tuple[int, ...]
    stop: Part  # The button that stops such pings. The message must carry it.
