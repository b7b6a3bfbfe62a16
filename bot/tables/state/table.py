"""A table as it is stored: its seats, its setup, how far it has got, and the match.

Snapshots leave out values that equal their default. So a new field, also in one of its parts,
needs a default, and a default or a name can change only together with a migration.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.community import Community
from bot.engine.match import Match
from bot.scoring.places import ranked
from bot.tables.state.clock import Clock, PausedBy
from bot.tables.state.end import End, Ending, PlayOut, Proposal
from bot.tables.state.messages import Ping, Posting, Question, ResultPost, SuitPost
from bot.tables.state.modes import MODES, Mode
from bot.tables.state.origin import Origin
from bot.tables.state.outbox import News, Notice, Outbox
from bot.tables.state.seats import Door, Presence, Seat
from bot.tables.state.setup import Setup

NO_CHANNEL = 0
LONG_BREAK = 2 * 60  # After which people can be expected to have gone off.
RETURN_WITHIN = 10 * 60  # The extra time that they then get.
_MOST_NOTICES = 10  # Waiting to be posted. Past that, the oldest are dropped.


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    BETWEEN = "between"  # One deal has ended and the next is due.
    OVER = "over"  # Kept only until the end has been shown.


@dataclass(frozen=True, kw_only=True)
class TableFacts:
    """Everything about a table that anyone may know."""

    id: int
    community: Community
    channel_id: int
    language: str
    setup: Setup
    origin: Origin
    clock: Clock
    host: int  # 0 if there is none.
    seats: tuple[Seat, ...]
    door: Door = field(default_factory=Door)
    phase: Phase = Phase.LOBBY
    end: End = field(default_factory=End)
    outbox: Outbox = field(default_factory=Outbox)

    @property
    def mode(self) -> Mode:
        return MODES[self.origin.purpose]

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
        return [
            seat.user_id for seat in self.seats + self.door.waiting if seat.user_id and seat.present
        ]

    @property
    def invited(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.presence is Presence.INVITED]

    def is_invited(self, user_id: int) -> bool:
        return any(seat.user_id == user_id for seat in self.invited)

    def is_challenged(self, user_id: int) -> bool:
        return any(seat.user_id == user_id and seat.challenged for seat in self.invited)

    @property
    def people(self) -> frozenset[int]:
        """The ids of everyone whom the table names."""
        named = (
            *self.seats,
            *self.door.waiting,
            *self.door.asking,
            *(seat for seat, _ in self.origin.tally),
        )
        told = (user_id for notice in self.outbox.notices for user_id in (notice.by, *notice.to))
        ids = (*(seat.user_id for seat in named), *told, *self.door.barred, self.end.by)
        return frozenset(filter(None, ids))

    @property
    def undecided(self) -> list[int]:
        """The ids of the people whose answer the proposal waits for."""
        if self.end.proposal is None:
            return []
        needs_all = self.end.proposal.ending is Ending.NO_RESULT
        return [
            seat.user_id
            for number, seat in enumerate(self.seats)
            if seat.user_id
            and (needs_all or seat.present)
            and number not in self.end.proposal.agreed
        ]

    @property
    def playing_out(self) -> bool:
        return self.end.play_out is not None and not self.end.play_out.done

    @property
    def decided(self) -> bool:
        """Whether the table is over, and has its result if it is to get one."""
        return self.phase is Phase.OVER and not self.playing_out

    def long_paused(self, now: float) -> bool:
        return self.clock.pause is not None and now - self.clock.pause.at >= LONG_BREAK

    @property
    def has_clock(self) -> bool:
        """Whether anybody could be kept waiting."""
        if self.mode.always_timed:
            return True
        playing = (Presence.HERE, Presence.AWAY)
        return (
            len(self.door.waiting)
            + sum(seat.user_id is not None and seat.presence in playing for seat in self.seats)
            > 1
        )

    @property
    def solo(self) -> bool:
        """Whether one person has played only computers, all match long."""
        return not self.door.waiting and sum(seat.level is None for seat in self.seats) == 1

    @property
    def most_seats(self) -> int:
        return self.origin.chosen.seats if self.origin.chosen else self.setup.rules.most_seats

    def places(self, totals: Sequence[int]) -> list[int]:
        """Each seat's place, from 1, if the match ended with these totals."""
        return ranked(self.setup.rules, totals)

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of the two teams, or nothing if each plays for themselves."""
        rules, chosen, count = self.setup.rules, self.origin.chosen, len(self.seats)
        if not rules.has_teams(count) or (chosen and count < chosen.seats):
            return ()
        if self.phase is not Phase.LOBBY:
            return rules.sides(count)
        # Whoever has been given a team stays in it, and the others take the gaps by turns.
        leanings = [0.5 if seat.team is None else seat.team for seat in self.seats]
        order = sorted(range(count), key=lambda number: (leanings[number], number % 2))
        return tuple(sorted(order[: count // 2])), tuple(sorted(order[count // 2 :]))

    def seats_in(self, deal: int) -> tuple[Seat, ...]:
        """The seats as they were in a deal, before any latecomer took over from a computer."""
        return tuple(
            Seat(was.name, level=was.level) if (was := it.took_over) and deal <= was.until else it
            for it in self.seats
        )

    def team_of(self, seat: int) -> int | None:
        return next((team for team, seats in enumerate(self.teams) if seat in seats), None)

    def partners(self, seat: int) -> list[int]:
        return [other for team in self.teams if seat in team for other in team if other != seat]

    def paused_by(self, *causes: PausedBy) -> bool:
        return self.clock.pause is not None and self.clock.pause.by in causes

    @property
    def needs_resuming(self) -> bool:
        """Whether its players are in their seats, and it waits for one of them to tap Resume."""
        return self.paused_by(PausedBy.PLAYER, PausedBy.OUTAGE)

    def is_private_in(self, community: Community) -> bool:
        return self.mode.private and (self.mode.roams or self.community == community)

    @property
    def holds_channel(self) -> bool:
        return not (
            self.mode.private or self.phase is Phase.OVER or self.paused_by(PausedBy.ON_HOLD)
        )

    @property
    def lost_access(self) -> bool:
        """Whether Discord has stopped the bot from posting in the channel."""
        return self.paused_by(PausedBy.NO_PERMISSION, PausedBy.LOCKED_THREAD, PausedBy.NO_TOKEN)


@dataclass(frozen=True, kw_only=True, repr=False)
class PostedTable(TableFacts):
    """The facts, and the messages that show them: all of a table but its cards."""

    posting: Posting = field(default_factory=Posting)
    ping: Ping | None = None
    pings_deleted: int = 0  # And suit messages. In nonces, or Discord would drop a repeat.
    suit_post: SuitPost | None = None
    result_post: ResultPost | None = None
    question: Question | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Table(PostedTable):
    match: Match | None = None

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
        count = self.outbox.notice_count
        notices = (*self.outbox.notices, Notice(count, news, pinged, by))[-_MOST_NOTICES:]
        return replace(self, outbox=replace(self.outbox, notices=notices, notice_count=count + 1))

    def telling_lapsed(self) -> "Table":
        """Leave a trace of an unanswered challenge, whose invitation is about to be deleted."""
        challenged = next((seat for seat in self.invited if seat.challenged), None)
        return self.telling(News.LAPSED, by=challenged.user_id) if challenged else self

    def timed_from(self, since: float) -> "Table":
        return replace(self, clock=replace(self.clock, since=since))

    def proposing(self, proposal: Proposal | None) -> "Table":
        return replace(self, end=replace(self.end, proposal=proposal))

    def closed(self, now: float, how: Ending, by: int | None = None) -> "Table":
        """End the table. Computers then finish its match, unless it is to have no result."""
        play_out = None
        if (match := self.match) and not match.over and how is not Ending.NO_RESULT:
            moves = 0 if match.deal.position.outcome else len(match.deal.moves)
            play_out = PlayOut(len(match.sheet) + 1, moves, match.totals)
        clock = replace(self.clock, since=now, pause=None)
        end = End(how=how, by=by, play_out=play_out)
        table = replace(self, phase=Phase.OVER, clock=clock, end=end)
        if self.phase is Phase.LOBBY:
            table = table.telling_lapsed()
            waited = [user_id for user_id in self.playing if user_id != by]
            return table.telling(News.LOBBY_CLOSED, waited, by) if waited else table
        promised = [seat.user_id for seat in self.door.waiting + self.door.asking]
        return table.telling(News.TOO_LATE, promised) if promised else table

    def seats_with(self, number: int, seat: Seat) -> tuple[Seat, ...]:
        return (*self.seats[:number], seat, *self.seats[number + 1 :])

    def with_person(self, user_id: int, change: Callable[[Seat], Seat]) -> "Table":
        """Change a person wherever they sit or wait."""

        def changed(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
            return tuple(change(it) if it.user_id == user_id else it for it in seats)

        waiting, asking = changed(self.door.waiting), changed(self.door.asking)
        door = replace(self.door, waiting=waiting, asking=asking)
        return replace(self, seats=changed(self.seats), door=door)

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=self.seats_with(number, seat))
