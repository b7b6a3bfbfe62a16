"""A tournament as it is stored.

Rounds name players by their number among the entrants, so only the entrants are personal data.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.community import Community
from bot.tables.state.setup import Setup
from bot.tournaments.refusals import TournamentRefused, Why
from bot.tournaments.repeats import Repeat, Slot

FEWEST_PLAYERS = 4
MOST_PLAYERS = 256
MOST_ROUNDS = 10


class Format(StrEnum):
    SWISS = "swiss"
    KNOCKOUT = "knockout"


class Status(StrEnum):
    ENTERED = "entered"
    WITHDRAWN = "withdrawn"
    REMOVED = "removed"  # By an organiser, so they cannot sign up again.


class End(StrEnum):
    FINISHED = "finished"
    CANCELLED = "cancelled"
    SKIPPED = "skipped"  # Cancelled, but its series goes on.
    LAPSED = "lapsed"  # It never started, or was left paused.
    NO_ROOM = "no_room"  # Its tables found neither a thread nor a free channel.


class News(StrEnum):
    """What people are pinged about, apart from their tables."""

    OPEN_AGAIN = "open_again"  # For those who played the night before in its series.
    OPEN = "open"  # For the server's list.
    REMINDER = "reminder"
    MOVED = "moved"
    TOO_FEW = "too_few"
    PAUSED = "paused"
    RESUMED = "resumed"
    NO_ROOM = "no_room"
    ENDED = "ended"
    ROLE = "role"  # The champion is given it, and the organiser is told only if that fails.


@dataclass(frozen=True, slots=True)
class Entrant:
    """A person who has deleted their data has neither a name nor an id."""

    name: str
    user_id: int | None
    status: Status = Status.ENTERED
    place: int | None = None  # Once the tournament is finished. Only a champion has place 1.
    hidden: bool = False  # Their preference, as it was when the tournament was read.

    @property
    def entered(self) -> bool:
        """Deleting their data withdraws a person, but takes away no place that they have won."""
        present = self.user_id is not None or self.place is not None
        return present and self.status is Status.ENTERED


@dataclass(frozen=True, slots=True)
class Finish:
    place: int  # From 1, shared when tied.
    came: bool = True
    played: bool = True  # They made moves of their own, and stayed to the end.


@dataclass(frozen=True, slots=True)
class Game:
    """One table of a round. Its id is chosen when it is paired, so it can be opened only once."""

    table_id: int
    players: tuple[int, ...]
    channel_id: int | None = None  # Its thread, or else the tournament's own channel.
    finishes: tuple[Finish, ...] = ()  # In the order of `players`, once it is over.


@dataclass(frozen=True, slots=True)
class Round:
    games: tuple[Game, ...]
    byes: tuple[int, ...] = ()

    @property
    def is_one_table(self) -> bool:
        """In a knockout, that makes it the final."""
        return len(self.games) == 1 and not self.byes

    @property
    def going_on_from_each(self) -> int:
        """In a knockout, how many from each table go on."""
        return 1 if self.is_one_table else max(len(game.players) for game in self.games) // 2

    @property
    def unfinished(self) -> dict[int, Game]:
        """The games without a result, by the number that players know their table by."""
        return {number: it for number, it in enumerate(self.games, 1) if not it.finishes}


@dataclass(frozen=True, slots=True)
class Series:
    """What one night of a repeating tournament hands on to the next."""

    id: int  # Of its first night.
    repeat: Repeat | None  # None once it has been stopped.
    slot: Slot | None = None  # This night's usual time. None until there has been a start time.
    moved_from: Slot | None = None  # To go back to, if only this night was meant to move.
    previous: int | None = None  # The id of the night before.
    empty_nights: int = 0  # In a row, before this one.


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament:
    id: int
    community: Community
    channel_id: int
    organiser: int | None = None  # Who created it. Like the entrants, it is not in the snapshot.
    language: str
    name: str
    setup: Setup
    format: Format = Format.SWISS
    seats: int = 4
    swiss_rounds: int | None = None  # If the organiser gave none, it is set at the start.
    rounds_were_set: bool = False  # At the start, so the next night works out its own.
    starts_at: float | None = None
    zone: str | None = None  # In which its start was given, or else the server's.
    series: Series | None = None
    invited: bool = False  # Whether the server's list has been told of it, or is about to be.
    since: float  # When the present wait began: for the start, a place, a round's end or the next.
    reminded: bool = False
    held_up: bool = False  # By too few players or no room for a table, and people have been told.
    paused: bool = False
    paused_at: float = 0
    resumes_at: float | None = None  # After a long pause, no round begins before this.
    rounds: tuple[Round, ...] = ()
    end: End | None = None
    closed: bool = False  # Its end has been shown.
    news: tuple[News, ...] = ()  # Yet to be told, the oldest first.
    told: int = 0  # How many have been, which gives each its nonce.
    news_ids: tuple[int, ...] = ()  # Of the messages that told them, which go at its end.
    message_id: int | None = None
    postings: int = 0  # How often its message has been posted, which gives each post its nonce.
    posted_for: int = 0  # The `stage` at which that last happened.
    entrants: tuple[Entrant, ...] = ()  # From the start on, in order of seed.

    @property
    def table_setup(self) -> Setup:
        """Entrants are ranked one by one, so their tables have no teams."""
        return replace(self.setup, rules=replace(self.setup.rules, teams=False))

    @property
    def repeat(self) -> Repeat | None:
        return self.series.repeat if self.series else None

    @property
    def entered(self) -> list[int]:
        """The numbers of those who have signed up and are still taking part."""
        return [number for number, entrant in enumerate(self.entrants) if entrant.entered]

    @property
    def unfinished(self) -> dict[int, Game]:
        return self.rounds[-1].unfinished if self.rounds else {}

    @property
    def has_results(self) -> bool:
        """Until it has, its standings are only the seeds."""
        return any(game.finishes for round_ in self.rounds for game in round_.games)

    @property
    def waits_for_room(self) -> bool:
        return any(not game.channel_id for game in self.unfinished.values())

    @property
    def stage(self) -> int:
        """Rises when a round's tables are all open, and at the end.

        The tournament's message is then posted again, since chat will have buried it.
        """
        if self.end:
            return len(self.rounds) + 1
        return len(self.rounds) - self.waits_for_room

    @property
    def done(self) -> bool:
        return self.closed and not self.news

    @property
    def champion(self) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.place == 1), None)

    def number_of(self, user_id: int) -> int | None:
        return next((n for n, it in enumerate(self.entrants) if it.user_id == user_id), None)

    def game_of(self, number: int | None) -> Game | None:
        """Return the unfinished game that an entrant is in."""
        return next((game for game in self.unfinished.values() if number in game.players), None)

    def check_not_over(self) -> None:
        if self.end:
            raise TournamentRefused(Why.OVER)

    def telling(self, *news: News) -> "Tournament":
        return replace(self, news=(*self.news, *news))

    def with_entrant(self, number: int, entrant: Entrant) -> "Tournament":
        entrants = (*self.entrants[:number], entrant, *self.entrants[number + 1 :])
        return replace(self, entrants=entrants)

    def with_game(self, game: Game) -> "Tournament":
        """Replace the game of the current round that has the same table."""
        *earlier, current = self.rounds
        games = tuple(game if it.table_id == game.table_id else it for it in current.games)
        return replace(self, rounds=(*earlier, replace(current, games=games)))
