"""A table's clock: what it is timing, since when, and why it has stopped."""

from dataclasses import dataclass, replace
from enum import StrEnum


class PausedBy(StrEnum):
    PLAYER = "player"
    NOBODY_HERE = "nobody_here"
    ON_HOLD = "on_hold"
    NO_PERMISSION = "no_permission"
    LOCKED_THREAD = "locked_thread"
    NO_TOKEN = "no_token"  # Nothing can be shown until somebody taps, which ends this pause.
    OUTAGE = "outage"  # Discord failed for so long that the player to move may have given up.


@dataclass(frozen=True, slots=True)
class Pause:
    by: PausedBy
    at: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Clock:
    touched_at: float  # When a person last did something.
    since: float  # When this turn, break or host's silence began, moved on by any pause.
    turn: int = 0  # Counts the turns of the match.
    computers_took: float = 0  # Seconds of pauses since a person last had the turn.
    nudged: bool = False
    timed_out: int | None = None  # The seat that the clock last moved for, until a person moves.
    pause: Pause | None = None
    searched_at: float | None = None  # When its lobby last looked for players.

    def resumed(self, since: float) -> "Clock":
        return replace(self, pause=None, since=since, nudged=False)
