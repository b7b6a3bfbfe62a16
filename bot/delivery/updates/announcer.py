"""Posts named suits, or every turn, as messages of their own, which screen readers speak."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from bot.delivery.calls.errors import ErrorKind, Undelivered
from bot.delivery.surfaces.surface import Surface
from bot.engine.events import Events, Named, Played
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words
from bot.screens.play.narration import standing_naming, turn_start
from bot.screens.play.table import announcement
from bot.tables.live.tables import Tables
from bot.tables.state.messages import SuitPost
from bot.tables.state.table import Phase, Table
from bot.tables.steps import postings
from bot.tables.views import TableView

_MOST_WAITING = 50  # In a channel slower than that, the oldest are dropped.
_MOST_AT_ONCE = 4  # More would seldom fit in a message.


@dataclass(frozen=True, slots=True)
class Announcement:
    deal: int
    start: int  # In the deal's history.
    events: Events


def to_announce(before: Table, after: Table) -> Announcement | None:
    """Return the turn that this change ended, if every turn is posted."""
    if after.clock.turn == before.clock.turn or not (
        after.setup.commentary and before.match and after.match
    ):
        return None
    history = after.match.deal.history
    start = turn_start(history, len(before.match.deal.history))
    return Announcement(after.match.number, start, history[start:])


async def announce_suit(
    surface: Surface, tables: Tables, table: Table, posted: Callable[[int], None]
) -> None:
    """Keep a message for the named suit that is in play, and for no other.

    Where every turn is posted, the newest message is true anyway.
    """
    naming = None
    in_play = table.phase is Phase.PLAYING and table.holds_channel
    if table.match and in_play and not table.setup.commentary:
        history = table.match.deal.history
        if index := standing_naming(history):
            naming = table.deal_number, index
    if table.suit_post:
        if table.suit_post.naming == naming:
            return
        await surface.delete(table.suit_post.message_id)
        await tables.change(table.id, postings.set_suit_post, None)
    if naming is None or surface.short_of_posts:
        return
    view, event = TableView.of(table), history[naming[1]]
    told = (Named(event.seat, event.suit) if isinstance(event, Played) and event.suit else event,)
    nonce = f"{table.id:x}s{naming[0]}-{naming[1]}-{table.pings_deleted:x}"
    message_id = await surface.post(lambda w: announcement(w, view, [told]), nonce)
    await tables.change(table.id, postings.set_suit_post, SuitPost(message_id, naming))
    posted(message_id)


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
