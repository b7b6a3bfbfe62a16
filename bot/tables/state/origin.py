"""How a table came to be opened."""

from dataclasses import dataclass

from bot.computer.levels import Level
from bot.tables.state.modes import Purpose
from bot.tables.state.seats import Seat


@dataclass(frozen=True, slots=True)
class ChosenDeal:
    """A finished deal that is played again."""

    code: str
    dealer: int
    seats: int
    sharer: int  # The seat that was shared.
    host_seat: int
    levels: tuple[Level | None, ...] = ()  # By seat, of the computers that first played it.
    number: int = 1  # Of a hand of its size, where the size follows a ladder.


@dataclass(frozen=True, slots=True, kw_only=True)
class Origin:
    opened_at: float
    evening: int  # The id of the first table in a run of rematches.
    tally: tuple[tuple[Seat, int], ...] = ()  # The evening's match wins, while in the lobby.
    purpose: Purpose = Purpose.LOBBY
    key: str | None = None  # Given by an add-on, whose `Opener` then hears of the table's end.
    closes_at: float | None = None  # When it is played out, however busy it is.
    chosen: ChosenDeal | None = None
    has_bot_user: bool = True  # Without one, as in any DM, it makes no channel calls.
