"""What a table does next if nobody taps, and when."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from math import inf

from bot.tables.state.table import Phase, Table
from bot.tables.steps import catches
from bot.tables.steps.forced import automatic_move

NUDGE_AFTER = 20
LONG_TURN = 3600  # From this length, a player who asked for it is nudged by DM too.
LOBBY_IDLE = 15 * 60
LOBBY_SEARCH = 45 * 60  # After it has looked for players, who need time to come.
LOBBY_LIFE = 2 * 3600  # However busy, or one person could hold a channel for ever.
TABLE_IDLE = 7 * 24 * 3600
SHOW_END_WITHIN = 3600
COMPUTER_RUN = 4.0
TIME_TO_CATCH = 4.0
GRACE = 60


class Task(Enum):
    COMPUTER = auto()
    AUTO_DRAW = auto()
    NUDGE = auto()
    TIME_OUT = auto()
    DEAL = auto()
    SETTLE_PROPOSAL = auto()
    CLOSE = auto()
    PLAY_OUT = auto()
    REMOVE = auto()


@dataclass(frozen=True, slots=True)
class Due:
    task: Task
    at: float


@dataclass(frozen=True, slots=True)
class Schedule:
    computer_pause: float
    deal_pause: float
    started_at: float  # Of this process. No table closes just because the bot was down.

    def due(self, table: Table) -> Due:
        """Every table has something due, so none can wait for ever."""
        due = self._due_in_play(table)
        if table.end.proposal is None or (table.clock.pause and table.undecided):
            return due
        # After a restart, people get a whole turn's time to answer.
        until = max(table.end.proposal.until, self.started_at + table.setup.turn_seconds)
        at = until if table.undecided else 0
        return Due(Task.SETTLE_PROPOSAL, at) if at <= due.at else due

    def _due_in_play(self, table: Table) -> Due:
        if table.playing_out:
            return Due(Task.PLAY_OUT, table.clock.since)
        if table.phase is Phase.OVER:
            # Without a bot user, a result cannot be posted until somebody comes back and taps.
            wait = TABLE_IDLE if table.match and not table.origin.has_bot_user else SHOW_END_WITHIN
            return Due(Task.REMOVE, max(table.clock.since, self.started_at) + wait)
        if table.phase is Phase.LOBBY or table.clock.pause:
            return self._idle(table)
        if table.to_move is None:
            return Due(Task.DEAL, table.clock.since + self.deal_pause)
        if not table.seats[table.to_move].present:
            pause = max(self.pause_for_computer(table), TIME_TO_CATCH * catches.just_opened(table))
            return Due(Task.COMPUTER, table.clock.since + pause)
        if automatic_move(table):  # As slowly as a computer, so that the table can be followed.
            pause = max(self.computer_pause, TIME_TO_CATCH * catches.just_opened(table))
            return Due(Task.AUTO_DRAW, table.clock.since + pause)
        if not table.has_clock:
            return self._idle(table)
        if table.clock.nudged:
            return Due(Task.TIME_OUT, table.clock.since + table.turn_seconds)
        return Due(Task.NUDGE, table.clock.since + min(NUDGE_AFTER, table.setup.turn_seconds / 2))

    def pause_for_computer(self, table: Table) -> float:
        """Pause once a turn, and share `COMPUTER_RUN` among the computers that play in a row."""
        if table.match is None or table.match.deal.mid_turn:
            return 0
        position, seats = table.match.deal.position, table.seats
        steps = range(len(seats))
        ahead = (seats[position.next_seat(n)] for n in steps)
        run = next((n for n, seat in enumerate(ahead) if seat.present), len(seats))
        return min(
            self.computer_pause, max(COMPUTER_RUN - table.clock.computers_took, 0) / max(run, 1)
        )

    def _idle(self, table: Table) -> Due:
        if table.origin.closes_at is not None:
            return Due(Task.CLOSE, table.origin.closes_at)
        at = table.clock.touched_at + TABLE_IDLE
        if table.phase is Phase.LOBBY:
            at = lobby_closes_at(table)
        return Due(Task.CLOSE, max(at, self.started_at + LOBBY_IDLE))


def lobby_closes_at(table: Table) -> float:
    """Return when a lobby closes if nothing more happens in it."""
    idle = max(
        table.clock.touched_at + LOBBY_IDLE, (table.clock.searched_at or -inf) + LOBBY_SEARCH
    )
    return min(idle, table.origin.opened_at + LOBBY_LIFE)


def on_the_clock(table: Table) -> bool:
    number = table.to_move
    return (
        number is not None
        and table.seats[number].present
        and table.has_clock
        and not table.clock.pause
    )


def nudge(table: Table, now: float) -> Table:
    return replace(table, clock=replace(table.clock, nudged=True))


def restart_clock(table: Table, now: float) -> Table:
    """Give the player to move a whole turn's time."""
    return table.timed_from(now) if on_the_clock(table) else table


def after_restart(table: Table, now: float) -> Table:
    """Restart the turn's clock. Times in the future mean that the system clock was set back."""
    ahead = max(table.clock.since, table.clock.touched_at) - now
    return restart_clock(shift_times(table, now, -ahead) if ahead > 0 else table, now)


def shift_times(table: Table, now: float, seconds: float) -> Table:
    """Move a table's times along with the system clock, so that no wait changes in length."""
    clock, origin, end = table.clock, table.origin, table.end
    # A tap that is still in the past may be from before the clock went wrong. Moving it back would
    # close the table as idle.
    touched_at = clock.touched_at + (seconds if seconds > 0 or clock.touched_at > now else 0)
    pause = clock.pause and replace(clock.pause, at=clock.pause.at + seconds)
    clock = replace(clock, searched_at=clock.searched_at and clock.searched_at + seconds)
    proposal = end.proposal and replace(end.proposal, until=end.proposal.until + seconds)
    return replace(
        table,
        origin=replace(origin, opened_at=origin.opened_at + seconds),
        clock=replace(clock, since=clock.since + seconds, touched_at=touched_at, pause=pause),
        end=replace(end, proposal=proposal),
        posting=replace(table.posting, posted_at=table.posting.posted_at + seconds),
    )


def extend_clock(table: Table, now: float) -> Table:
    """Give more time to a player who may have been unable to move."""
    return table.timed_from(now - max(table.turn_seconds - GRACE, 0))
