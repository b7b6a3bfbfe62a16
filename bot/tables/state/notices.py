"""What a table has yet to tell its channel. They are stored in its snapshot."""

from dataclasses import dataclass
from enum import StrEnum


class News(StrEnum):
    """What a `Notice` tells."""

    ACCEPTED = "accepted"
    DECLINED = "declined"
    KICKED = "kicked"
    NEW_HOST = "new_host"
    SETUP_CHANGED = "setup_changed"
    PAUSED = "paused"
    RESUMED = "resumed"
    ON_HOLD = "set_aside"
    CALLED_BACK = "called_back"
    END_PROPOSED = "end_proposed"
    TURNED_DOWN = "turned_down"
    NO_RESULT_REFUSED = "not_called_off"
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
