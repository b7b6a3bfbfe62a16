"""Who sits in a seat and how they have attended, and who else wants one."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.computer.levels import Level
from bot.preferences import Preferences
from bot.scoring.places import Stop
from bot.scoring.results import Occupant


class Presence(StrEnum):
    INVITED = "invited"  # A seat is kept in the lobby, and its person has not tapped yet.
    HERE = "here"
    AWAY = "away"  # Timed out twice in a row.
    LEFT = "left"
    KICKED = "kicked"


@dataclass(frozen=True, slots=True)
class Predecessor:
    """The computer from which a latecomer took over."""

    name: str
    level: Level | None
    until: int  # Its last deal.


@dataclass(frozen=True, slots=True)
class Seat:
    """A person has a `user_id`, a computer a `level`, a person who deleted their data neither."""

    name: str
    user_id: int | None = None
    level: Level | None = None
    pings: bool = True
    words_only: bool = False
    auto_draw: bool = False
    presence: Presence = Presence.HERE
    challenged: bool = False  # The seat is kept because of a challenge, which is unanswered.
    team: int | None = None  # Given in the lobby, by the host or by the last match.
    late: bool = False
    took_over: Predecessor | None = None
    hinted: bool = False
    awaited: bool = False  # Called back after a break, and yet to move.
    setup_changes: int = 0  # Of the rules or the clock, since this person joined the lobby.
    moves: int = 0  # And swaps, in this deal. A hand's buttons carry it, so each works once.
    moved: bool = False  # Whether its person made any move of this deal themselves.
    armed: bool = False  # The last-card call.
    ready: bool = False  # For the next deal.
    has_paused: bool = False  # In this deal.
    turns: int = 0  # That its person could have taken.
    missed: int = 0
    missed_in_a_row: int = 0
    kick: Stop | None = None  # Where it stood when its person was kicked, or kicked a rival.
    went_behind: bool = False  # Its team was losing when its person last went away.
    refused_at: float | None = None  # When their request to end the match last came to nothing.
    rating: int | None = None  # Of a person who deleted their data, to rate the others against.

    @property
    def occupant(self) -> Occupant:
        return Occupant(self.name, self.user_id, self.level)

    @property
    def has_played(self) -> bool:
        """Whether a person has made any of this seat's moves in the match."""
        return not self.level and (self.moved or self.turns > self.missed)

    @property
    def present(self) -> bool:
        """Whether a person is playing this seat themselves."""
        return self.user_id is not None and self.presence is Presence.HERE

    def preferring(self, chosen: Preferences) -> "Seat":
        return replace(
            self, pings=chosen.pings, words_only=chosen.words_only, auto_draw=chosen.auto_draw
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Door:
    """Those who are on their way to a seat, and those who may not have one."""

    waiting: tuple[Seat, ...] = ()  # Latecomers, dealt in from the next deal.
    asking: tuple[Seat, ...] = ()  # To join somebody who plays without a clock.
    barred: tuple[int, ...] = ()
    barred_digests: tuple[int, ...] = ()  # Of barred people who have deleted their data.

    def without(self, user_id: int | None) -> "Door":
        waiting = tuple(it for it in self.waiting if it.user_id != user_id)
        asking = tuple(it for it in self.asking if it.user_id != user_id)
        return replace(self, waiting=waiting, asking=asking)

    def letting_in(self, person: Seat) -> "Door":
        door = self.without(person.user_id)
        return replace(door, waiting=(*door.waiting, replace(person, late=True)))

    def barring(self, user_id: int) -> "Door":
        return replace(self, barred=(*self.barred, user_id))
