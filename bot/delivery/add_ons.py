"""What a feature that plugs into the core is told, and asked."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum

from bot.community import Community
from bot.delivery.calls.errors import Draw
from bot.delivery.offers import Audience, Offer, Topic
from bot.scoring.achievements import Progress
from bot.scoring.boards import Span
from bot.screens.kit.components import Component
from bot.screens.kit.words import Words
from bot.screens.scores.leaderboard import Added, Listing, Unlisted
from bot.tables.live.tables import Listener
from bot.tables.state.modes import Purpose
from bot.tables.state.table import Table
from bot.tables.views import TableView


@dataclass(frozen=True, slots=True)
class Reader:
    """Whoever asks for a page of a board."""

    community: Community
    user_id: int
    unlisted: Unlisted | None
    moderator: bool
    added: Added  # For the menu of boards.
    posted_at: float | None = None  # If the page is for everyone to read.


class AddedBoard(ABC):
    """A leaderboard that `/leaderboard`, its menu and its moderation offer beside their own."""

    key: str  # In buttons' ids, and translated as its name in the command.
    title: str  # Untranslated.

    @abstractmethod
    async def page(self, reader: Reader, span: Span, number: int) -> tuple[Draw, Listing]: ...


class AddOn(Listener):
    """It hears of every change to a table. The core imports none: `bot/app.py` lists them."""

    purpose: Purpose | None = None  # Of the tables that it opens, and is asked about.
    board: AddedBoard | None = None

    def start(self) -> None:
        """Go on from what is stored. The stored tables have been found by now."""

    async def close(self) -> None: ...

    async def result(self, table: Table, w: Words) -> Draw | None:
        """Return what one of its tables shows at its end, or None for the usual result."""
        return None

    def explain(self, w: Words, why: Enum) -> str | None:
        """Put its own refusals into words, and any of the core's at one of its tables."""
        return None

    def button(self, w: Words) -> Component | None:
        """Return the way into it, which `/help` shows."""
        return None

    def lobby_button(self, w: Words, table: TableView) -> Component | None:
        return None

    def preference(self, w: Words) -> Component | None:
        """Return its part of `/preferences`, which is asked for only in a server with the bot."""
        return None

    async def offers(self, community: Community) -> list[Offer]:
        """Return what it has for a server's home post, which shows the first that it may."""
        return []

    def news(self, community: Community, *, routine: bool = False) -> None:
        """Hear that a server's scores, or what an add-on offers there, may have changed.

        `routine` news comes for many servers at once, and can wait.
        """

    async def audience(
        self, community: Community, channel_id: int, topic: Topic, but: Collection[int] = ()
    ) -> Audience | None:
        """Choose people who have asked for such pings. It counts as their ping, so ask once."""
        return None

    async def progress(self, user_id: int) -> dict[str, Progress]:
        """Return how far a person has come with the achievements that it keeps track of."""
        return {}

    async def takes_off(
        self, community: Community, user_ids: Collection[int], *, patient: bool = False
    ) -> bool:
        """Look at people who are about to be listed or crowned. True if it took any off the boards.

        Unless it is `patient`, somebody is waiting for the answer.
        """
        return False

    async def hiding_changed(self, user_id: int) -> None:
        """Redraw what it has posted of somebody who has gone off the boards, or come back."""

    async def forget(self, user_id: int) -> None:
        """Let go of somebody whose data is about to be deleted."""
