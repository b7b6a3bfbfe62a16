"""The turns that are waiting to be posted as messages of their own."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from bot.delivery.errors import ErrorKind, Undelivered
from bot.delivery.surface import Surface
from bot.engine.events import Events, Named, Played
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words
from bot.screens.play.narration import turn_start
from bot.screens.play.table import announcement
from bot.tables.state import Table
from bot.tables.views import TableView

_MOST_WAITING = 50  # In a channel slower than that, the oldest are dropped.
_MOST_AT_ONCE = 4  # More would seldom fit in a message.


@dataclass(frozen=True, slots=True)
class Announcement:
    deal: int
    start: int  # In the deal's history.
    events: Events


def to_announce(before: Table, after: Table) -> Announcement | None:
    """Return the turn that this change ended, if it named a suit or every turn is posted."""
    if after.turn == before.turn or not before.match or not after.match:
        return None
    history = after.match.deal.history
    start = turn_start(history, len(before.match.deal.history))
    events = history[start:]
    named = any(isinstance(event, Named | Played) and event.suit for event in events)
    if after.setup.commentary or named:
        return Announcement(after.match.number, start, events)
    return None


class Announcer:
    """Turns that pile up behind a slow channel share a message."""

    def __init__(self, posted: Callable[[int], None]) -> None:
        self._posted = posted
        self.waiting: deque[Announcement] = deque(maxlen=_MOST_WAITING)
        self._sending: list[Announcement] = []  # A retry has the same nonce and turns.

    async def post(self, surface: Surface, table: Table, up_to_deal: int) -> None:
        view = TableView.of(table)

        def draw(w: Words) -> Screen:
            return announcement(w, view, [turn.events for turn in self._sending])

        for _ in range(len(self.waiting) + 1):
            if not self._sending:
                while self._has_more(up_to_deal) and len(self._sending) < _MOST_AT_ONCE:
                    self._sending.append(self.waiting.popleft())
            if not self._sending:
                return
            first = self._sending[0]
            try:
                self._posted(await surface.post(draw, f"{table.id:x}a{first.deal}-{first.start}"))
            except Undelivered as failure:
                if failure.kind is not ErrorKind.TEMPORARY:
                    self._sending = []
                raise
            self._sending = []

    def _has_more(self, up_to_deal: int) -> bool:
        return bool(self.waiting) and self.waiting[0].deal <= up_to_deal
