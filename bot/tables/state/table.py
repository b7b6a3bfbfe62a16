"""A table as it is stored: its seats, its setup, how far it has got, and the match.

Snapshots leave out values that equal their default. So a new field, also in `Seat` or `Setup`,
needs a default, and a default or a name can change only together with a migration.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.community import Community
from bot.engine.cards import Cards
from bot.engine.match import Match
from bot.engine.position import Outcome
from bot.tables.state.messages import Ping, Posting, SuitPost
from bot.tables.state.notices import News, Notice
from bot.tables.state.seats import Presence, Seat
from bot.tables.state.setup import ChosenDeal, Setup

NO_CHANNEL = 0
LONG_BREAK = 2 * 60  # After which people can be expected to have gone off.
RETURN_WITHIN = 10 * 60  # The extra time that they then get.
_MOST_NOTICES = 10  # Waiting to be posted. Past that, the oldest are dropped.


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    BETWEEN = "between"  # One deal has ended and the next is due.
    OVER = "over"  # Kept only until the end has been shown.


class PausedBy(StrEnum):
    PLAYER = "player"
    NOBODY_HERE = "nobody_here"
    ON_HOLD = "set_aside"
    NO_PERMISSION = "no_permission"
    LOCKED_THREAD = "locked_thread"
    NO_TOKEN = "no_token"  # Nothing can be shown until somebody taps, which ends this pause.
    OUTAGE = "outage"  # Discord failed for so long that the player to move may have given up.


class Ending(StrEnum):
    FINISHED = "finished"
    STOPPED = "stopped"
    NO_RESULT = "called_off"  # By everyone. The only way that a dealt match gets no result.
    ABANDONED = "abandoned"
    IDLE = "idle"
    GONE = "gone"  # With its channel, so nothing can be shown.


class Purpose(StrEnum):
    """Why a table was opened."""

    LOBBY = "lobby"
    SHARED_DEAL = "shared_deal"
    TOURNAMENT = "tournament"
    QUICK = "quick"
    DAILY = "daily"


@dataclass(frozen=True, slots=True)
class Pause:
    by: PausedBy
    at: float


@dataclass(frozen=True, slots=True)
class Proposal:
    """To end the match."""

    ending: Ending
    until: float
    agreed: tuple[int, ...]  # Seats, the proposer's first.


@dataclass(frozen=True, slots=True)
class PlayOut:
    """Where a match stopped, and how far computers have got with the rest of it."""

    deal: int
    moves: int
    totals: tuple[int, ...]
    movers: tuple[int, ...] = ()  # The seats that made the moves of the latest step.
    done: bool = False


@dataclass(frozen=True, slots=True)
class DealResult:
    """A finished deal, face up."""

    number: int
    code: str
    hands: tuple[Cards, ...]
    last_card: Cards  # The play that went out; empty if the deal was blocked.
    outcome: Outcome
    sheet: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class TableFacts:
    """Everything about a table that anyone may know."""

    id: int
    community: Community
    channel_id: int
    language: str
    setup: Setup
    host: int
    seats: tuple[Seat, ...]
    touched_at: float  # When a person last did something.
    evening: int  # The id of the first table in a run of rematches.
    opened_at: float | None = None  # The first release did not store it.
    tally: tuple[tuple[Seat, int], ...] = ()  # The evening's match wins, while in the lobby.
    purpose: Purpose = Purpose.LOBBY
    purpose_key: str | None = None  # Given by an `Opener`, which then hears of the table's end.
    closes_at: float | None = None  # When it is played out, however busy it is.
    by_tokens: bool = False  # Opened where the bot has no user, so it makes no channel calls.
    chosen: ChosenDeal | None = None
    phase: Phase = Phase.LOBBY
    waiting: tuple[Seat, ...] = ()  # Latecomers, dealt in from the next deal.
    asking: tuple[Seat, ...] = ()  # To join somebody who plays without a clock.
    barred: tuple[int, ...] = ()
    barred_digests: tuple[int, ...] = ()  # Of barred people who have deleted their data.
    turn: int = 0  # Counts the turns of the match.
    since: float = 0  # When this turn, break or host's silence began, moved on by any pause.
    computers_took: float = 0  # Seconds of pauses since a person last had the turn.
    nudged: bool = False
    timed_out: int | None = None  # The seat that the clock last moved for, until a person moves.
    pause: Pause | None = None
    proposal: Proposal | None = None
    hinted: bool = False  # Under the first release, which promised that nothing would count.
    ending: Ending | None = None
    ended_by: int | None = None
    play_out: PlayOut | None = None
    notices: tuple[Notice, ...] = ()
    notice_count: int = 0
    unposted: tuple[DealResult, ...] = ()

    def seat_of(self, user_id: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.user_id == user_id and seat.presence is not Presence.KICKED:
                return number
        return None

    @property
    def playing(self) -> list[int]:
        """The ids of the people who are in their seats. Only they have a say at the table."""
        return [seat.user_id for seat in self.seats if seat.user_id and seat.present]

    @property
    def present(self) -> list[int]:
        """The ids of the people who are playing or waiting to."""
        return [seat.user_id for seat in self.seats + self.waiting if seat.user_id and seat.present]

    @property
    def invited(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.presence is Presence.INVITED]

    def is_invited(self, user_id: int) -> bool:
        return any(seat.user_id == user_id for seat in self.invited)

    @property
    def people(self) -> frozenset[int]:
        """The ids of everyone whom the table names."""
        named = (*self.seats, *self.waiting, *self.asking, *(seat for seat, _ in self.tally))
        told = (user_id for notice in self.notices for user_id in (notice.by, *notice.to))
        ids = (*(seat.user_id for seat in named), *told, *self.barred, self.ended_by)
        return frozenset(filter(None, ids))

    @property
    def undecided(self) -> list[int]:
        """The ids of the people whose answer the proposal waits for."""
        if self.proposal is None:
            return []
        needs_all = self.proposal.ending is Ending.NO_RESULT
        return [
            seat.user_id
            for number, seat in enumerate(self.seats)
            if seat.user_id and (needs_all or seat.present) and number not in self.proposal.agreed
        ]

    @property
    def playing_out(self) -> bool:
        return self.play_out is not None and not self.play_out.done

    @property
    def decided(self) -> bool:
        """Whether the table is over, and has its result if it is to get one."""
        return self.phase is Phase.OVER and not self.playing_out

    def long_paused(self, now: float) -> bool:
        return self.pause is not None and now - self.pause.at >= LONG_BREAK

    @property
    def has_clock(self) -> bool:
        """Whether anybody could be kept waiting."""
        if self.in_tournament:
            return True
        playing = (Presence.HERE, Presence.AWAY)
        return (
            len(self.waiting)
            + sum(seat.user_id is not None and seat.presence in playing for seat in self.seats)
            > 1
        )

    @property
    def solo(self) -> bool:
        """Whether one person has played only computers, all match long."""
        return not self.waiting and sum(seat.level is None for seat in self.seats) == 1

    @property
    def counts(self) -> bool:
        return not (self.hinted or self.chosen or self.daily)

    @property
    def in_tournament(self) -> bool:
        """Other tables wait for this one, so it cannot be joined or paused, and needs a result."""
        return self.purpose is Purpose.TOURNAMENT

    @property
    def daily(self) -> bool:
        """Others have yet to play these cards, so nothing may give them away or help."""
        return self.purpose is Purpose.DAILY

    @property
    def most_seats(self) -> int:
        return self.chosen.seats if self.chosen else self.setup.rules.most_seats

    def paused_by(self, *causes: PausedBy) -> bool:
        return self.pause is not None and self.pause.by in causes

    @property
    def needs_resuming(self) -> bool:
        """Whether its players are in their seats, and it waits for one of them to tap Resume."""
        return self.paused_by(PausedBy.PLAYER, PausedBy.OUTAGE)

    @property
    def private(self) -> bool:
        """Whether it is shown only in its one player's private message, in any channel."""
        return self.channel_id == NO_CHANNEL

    def is_private_in(self, community: Community) -> bool:
        """A quick game stays in its community, and the daily deal follows its player anywhere."""
        return self.private and (self.daily or self.community == community)

    @property
    def holds_channel(self) -> bool:
        return not (self.private or self.phase is Phase.OVER or self.paused_by(PausedBy.ON_HOLD))

    @property
    def lost_access(self) -> bool:
        """Whether Discord has stopped the bot from posting in the channel."""
        return self.paused_by(PausedBy.NO_PERMISSION, PausedBy.LOCKED_THREAD, PausedBy.NO_TOKEN)


@dataclass(frozen=True, kw_only=True, repr=False)
class Table(TableFacts):
    match: Match | None = None
    posting: Posting = field(default_factory=Posting)
    ping: Ping | None = None
    pings_deleted: int = 0  # In the next one's nonce, or Discord would drop it as a repeat.
    suit_post: SuitPost | None = None

    @property
    def deal_number(self) -> int:
        return self.match.number if self.match else 0

    @property
    def to_move(self) -> int | None:
        """The seat whose turn it is, while a deal is in play."""
        return self.match.deal.position.turn if self.match and self.phase is Phase.PLAYING else None

    @property
    def turn_seconds(self) -> int:
        """The time for the present turn."""
        awaited = self.to_move is not None and self.seats[self.to_move].awaited
        return self.setup.turn_seconds + RETURN_WITHIN * awaited

    def telling(self, news: News, to: Iterable[int | None] = (), by: int | None = None) -> "Table":
        """Add a notice. Nobody is pinged for what they did themselves."""
        pinged = tuple(user_id for user_id in to if user_id and user_id != by)
        notices = (*self.notices, Notice(self.notice_count, news, pinged, by))[-_MOST_NOTICES:]
        return replace(self, notices=notices, notice_count=self.notice_count + 1)

    def closed(self, now: float, ending: Ending) -> "Table":
        """End the table. Computers then finish its match, unless it is to have no result."""
        table = replace(self, phase=Phase.OVER, ending=ending, since=now, pause=None, proposal=None)
        if (match := self.match) and not match.over and ending is not Ending.NO_RESULT:
            moves = 0 if match.deal.position.outcome else len(match.deal.moves)
            table = replace(table, play_out=PlayOut(len(match.sheet) + 1, moves, match.totals))
        promised = [seat.user_id for seat in self.waiting + self.asking]
        return table.telling(News.TOO_LATE, promised) if promised else table

    def seats_with(self, number: int, seat: Seat) -> tuple[Seat, ...]:
        return (*self.seats[:number], seat, *self.seats[number + 1 :])

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=self.seats_with(number, seat))
