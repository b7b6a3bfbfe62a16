"""What moderators do to a server's players and scores, as it is asked for and as it is logged."""

from dataclasses import dataclass
from enum import StrEnum

from bot.scoring.results import Occupant


class Deed(StrEnum):
    BAN = "ban"
    UNBAN = "unban"
    VOID_MATCH = "void_match"
    VOID_PLAYER = "void_player"
    RESET_SERVER = "reset_server"
    RESET_PLAYER = "reset_player"
    UNDO = "undo"
    EXPORT = "export"
    TAKE_OFF = "take_off"  # The leaderboards.
    PUT_BACK = "put_back"


VOIDS = (Deed.VOID_MATCH, Deed.VOID_PLAYER)
RESETS = (Deed.RESET_SERVER, Deed.RESET_PLAYER)


@dataclass(frozen=True, slots=True)
class By:
    """Which moderator acts, and when."""

    user_id: int
    at: float


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of the log. A person has no id after deleting their data, no name without scores."""

    number: int  # From 1, in each server.
    at: float
    deed: Deed
    moderator: Occupant
    player: Occupant
    amount: int | None  # A ban's seconds, the match's end, how many matches, or the entry undone.
    undone: bool

    @property
    def can_be_undone(self) -> bool:
        """A player's reset goes with their data."""
        gone = self.deed is Deed.RESET_PLAYER and self.player.user_id is None
        return self.deed in VOIDS + RESETS and not self.undone and not gone


@dataclass(frozen=True, slots=True)
class Ban:
    until: float | None  # None if it is for good.


@dataclass(frozen=True, slots=True)
class OneMatch:
    id: int


@dataclass(frozen=True, slots=True)
class PlayersMatches:
    user_id: int
    since: int
    until: int  # When the moderator was shown them, so that no later match goes unseen.


Selection = OneMatch | PlayersMatches


@dataclass(frozen=True, slots=True)
class Voidable:
    """What a moderator may void of a selection. A table that ended with no result is a match."""

    ids: frozenset[int]
    since: float  # When the first of them ended.
    own_losses: int  # How many more are left alone, because that moderator lost them.
