"""The messages that a surface has posted for a table. They are stored in its snapshot."""

from dataclasses import dataclass

from bot.tables.state.outbox import DealResult


@dataclass(frozen=True, slots=True)
class Posting:
    """The message that shows the table. Its number is stored before it is sent."""

    number: int = 0
    deal: int = 0  # The deal that it was posted for; 0 for the lobby.
    message_id: int | None = None
    posted_at: float = 0
    replaces: int | None = None  # The message to delete once this one is up.


@dataclass(frozen=True, slots=True)
class Ping:
    message_id: int
    turn: int


@dataclass(frozen=True, slots=True)
class ResultPost:
    """The message that shows a deal's result in full, until the next deal."""

    message_id: int
    result: DealResult


@dataclass(frozen=True, slots=True)
class SuitPost:
    """The message that tells of a named suit, until that suit is played on."""

    message_id: int
    naming: tuple[int, int]  # The deal, and the place in its history.


@dataclass(frozen=True, slots=True)
class Question:
    """The message that asks whether to end the match, until that is answered."""

    message_id: int
    notice: int
