"""The kinds of table. Nothing else in the core tells one kind from another: it asks the mode."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True, kw_only=True)
class Mode:
    """What a kind of table allows. The defaults are those of `/eights play`."""

    may_join: bool = True  # Once the cards are dealt.
    may_pause: bool = True  # Or be put on hold.
    may_end: bool = True  # At its players' wish. A moderator can end any table.
    hints: bool = True  # For somebody who plays alone against computers.
    counts: bool = True  # For the leaderboards, ratings and achievements.
    always_timed: bool = False  # Otherwise turns have a clock only while somebody else waits.
    private: bool = False  # It has no channel, and is shown in its one player's private message.
    roams: bool = False  # A private table that follows its player into any server or DM.
    # Others have yet to play these cards. So no hand is shown at the end, computers answer the
    # same moves in the same way, and a match that they finish is not won.
    sealed: bool = False
    command: str = "/eights play"  # That opens one, and brings a private one back.


class Purpose(StrEnum):
    """Why a table was opened. It is stored with the table and with its match."""

    LOBBY = "lobby"
    SHARED_DEAL = "shared_deal"
    QUICK = "quick"
    PRACTICE = "practice"
    DAILY = "daily"
    TOURNAMENT = "tournament"


MODES = {
    Purpose.LOBBY: Mode(),
    Purpose.SHARED_DEAL: Mode(counts=False),
    Purpose.QUICK: Mode(private=True, command="/eights quick"),
    Purpose.PRACTICE: Mode(private=True, counts=False, command="/eights quick"),
    Purpose.DAILY: Mode(
        private=True, roams=True, sealed=True, hints=False, counts=False, command="/daily"
    ),
    Purpose.TOURNAMENT: Mode(
        may_join=False, may_pause=False, may_end=False, always_timed=True, command="/tournament"
    ),
}
