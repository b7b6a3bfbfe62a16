"""Why something cannot be done in a tournament."""

from enum import Enum, auto

from bot.tables.refusals import AddOnRefused


class Why(Enum):
    NO_TOURNAMENT = auto()
    CHANNEL_BUSY = auto()
    TOO_MANY = auto()
    OVER = auto()
    FULL = auto()
    TOO_FEW = auto()
    TOO_LATE = auto()
    REMOVED = auto()
    NOT_ENTERED = auto()
    KNOCKED_OUT = auto()
    NOTHING_LEFT = auto()
    NO_SUCH_PLAYER = auto()
    NOT_STARTED = auto()
    STARTED = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    LAST_ROUND = auto()
    ROUNDS_IN_KNOCKOUT = auto()
    UNREADABLE_START = auto()
    NO_ZONE = auto()
    PAST_START = auto()
    DISTANT_START = auto()


class TournamentRefused(AddOnRefused):
    pass
