"""Why a table says no. These are expected, and are answered rather than logged."""

from enum import Enum, auto


class Why(Enum):
    NO_TABLE = auto()
    TABLE_CLOSED = auto()
    CHANNEL_BUSY = auto()
    TOO_MANY_TABLES = auto()
    NOT_SEATED = auto()
    NOT_DEALT_IN = auto()
    STILL_ASKING = auto()
    SEAT_HELD = auto()
    NO_SUCH_PLAYER = auto()
    NOT_HOST = auto()
    NOT_HOST_OR_MODERATOR = auto()
    NOT_MODERATOR = auto()
    NOT_PLAYER_OR_MODERATOR = auto()
    RESULT_NEEDED = auto()
    NOBODY_ASKING = auto()
    BARRED = auto()
    TABLE_FULL = auto()
    TOO_MANY_SEATED = auto()
    NOBODY_PLAYING = auto()
    TOO_MANY_ON_HOLD = auto()
    LAST_DEAL = auto()
    TEAMS_FIXED = auto()
    ALREADY_STARTED = auto()
    NOT_STARTED = auto()
    RULES_FIXED = auto()
    NOT_YOUR_HAND = auto()
    NOT_YOUR_TURN = auto()
    CALL_ON_TURN = auto()
    DEAL_OVER = auto()
    STALE = auto()
    PAUSED = auto()
    PAUSE_USED = auto()
    NO_END_PROPOSED = auto()
    ALREADY_ASKED = auto()
    JUST_REFUSED = auto()
    IN_USE = auto()
    NOT_IN_THIS_MODE = auto()
    NO_HINTS = auto()
    NO_HINTS_IN_THIS_MODE = auto()
    UNKNOWN_RULES = auto()
    UNKNOWN_LENGTH = auto()
    UNKNOWN_DEAL = auto()
    UNKNOWN_MATCH = auto()
    TOO_MANY_COMPUTERS = auto()


class Refused(Exception):
    def __init__(self, why: Why) -> None:
        super().__init__(why.name)
        self.why = why


class AddOnRefused(Exception):
    """A refusal for a reason of an add-on's own, which that add-on explains."""

    def __init__(self, why: Enum) -> None:
        super().__init__(why.name)
        self.why = why
