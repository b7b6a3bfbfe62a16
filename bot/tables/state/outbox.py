"""What a table has yet to tell its channel."""

from dataclasses import dataclass
from enum import StrEnum

from bot.engine.cards import Cards
from bot.engine.position import Outcome


class News(StrEnum):
    """What a `Notice` tells."""

    ACCEPTED = "accepted"
    DECLINED = "declined"
    LAPSED = "lapsed"
    JOINED = "joined"
    STARTED = "started"
    LOBBY_CLOSED = "lobby_closed"
    ENDED = "ended"  # By a moderator.
    KICKED = "kicked"
    NEW_HOST = "new_host"
    SETUP_CHANGED = "setup_changed"
    PAUSED = "paused"
    RESUMED = "resumed"
    ON_HOLD = "on_hold"
    CALLED_BACK = "called_back"
    END_PROPOSED = "end_proposed"
    TURNED_DOWN = "turned_down"
    NO_RESULT_REFUSED = "no_result_refused"
    ASKS_TO_JOIN = "asks_to_join"
    ADMITTED = "admitted"
    NOT_ADMITTED = "not_admitted"
    TOO_LATE = "too_late"


@dataclass(frozen=True, slots=True)
class Notice:
    """A public message that is yet to be posted."""

    number: int
    news: News
    to: tuple[int, ...]  # The people whom it pings.
    by: int | None = None


@dataclass(frozen=True, slots=True)
class DealResult:
    """A finished deal, face up."""

    number: int
    code: str
    hands: tuple[Cards, ...]
    last_card: Cards  # The play that went out; empty if the deal was blocked.
    outcome: Outcome
    sheet: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Outbox:
    """Each stays here until it is posted, so a crash loses none."""

    results: tuple[DealResult, ...] = ()
    notices: tuple[Notice, ...] = ()
    notice_count: int = 0
