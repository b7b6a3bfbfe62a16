"""What a table hands to the database: everything in one `Change` is stored together, or not."""

from dataclasses import dataclass

from bot.community import Community
from bot.scoring.results import DealEnded, MatchEnded, MoveMade


@dataclass(frozen=True, slots=True)
class PresenceChange:
    """A person came or went: `joined`, `left`, `away`, `returned` or `kicked`."""

    user_id: int
    what: str


@dataclass(frozen=True, slots=True)
class Change:
    """A table's next version. A table plays one match, which takes the table's id."""

    table_id: int
    community: Community
    channel_id: int | None  # None while the table holds no channel: on hold, or over.
    version: int  # 1 for a new table, else one more than the stored version.
    at: float  # Seconds since the epoch.
    snapshot: str | None  # None removes the table; its finished deals and match stay.
    people: frozenset[int] | None = None  # Everyone the snapshot names; None if unchanged.
    counts: bool = True  # Whether the deal and match below count for the leaderboards.
    moves: tuple[MoveMade, ...] = ()
    presences: tuple[PresenceChange, ...] = ()
    deal: DealEnded | None = None
    match: MatchEnded | None = None
    purpose: str = "lobby"
    purpose_key: str | None = None
    ends: bool = False  # The table is over with this change, with or without a match.
