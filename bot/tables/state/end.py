"""How a table ends: a request to stop, the reason that it did, and what computers then play."""

from dataclasses import dataclass
from enum import StrEnum


class Ending(StrEnum):
    FINISHED = "finished"
    STOPPED = "stopped"
    NO_RESULT = "no_result"  # By everyone. The only way that a dealt match gets no result.
    ABANDONED = "abandoned"
    IDLE = "idle"
    GONE = "gone"  # With its channel, so nothing can be shown.


@dataclass(frozen=True, slots=True)
class Proposal:
    """To end the match."""

    ending: Ending
    until: float
    agreed: tuple[int, ...]  # Seats, the proposer's first.
    number: int = 0  # Of the notice that asks the others.


@dataclass(frozen=True, slots=True)
class PlayOut:
    """Where a match stopped, and how far computers have got with the rest of it."""

    deal: int
    moves: int
    totals: tuple[int, ...]
    movers: tuple[int, ...] = ()  # The seats that made the moves of the latest step.
    done: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class End:
    proposal: Proposal | None = None
    how: Ending | None = None  # None until the table is over.
    by: int | None = None
    play_out: PlayOut | None = None
