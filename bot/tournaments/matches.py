"""From a tournament's game to a table, and from that table's match back to a result."""

from collections.abc import Container, Sequence

from bot.engine.match import Match
from bot.scoring import history
from bot.scoring.results import Attendance
from bot.tables.state.clock import Clock, PausedBy
from bot.tables.state.modes import Purpose
from bot.tables.state.origin import Origin
from bot.tables.state.seats import Presence, Seat
from bot.tables.state.table import Phase, Table
from bot.tournaments.state import Finish, Game, Tournament


def dealt_table(
    tournament: Tournament,
    game: Game,
    channel_id: int,
    seats: Sequence[Seat],
    secret: str,
    now: float,
) -> Table:
    return Table(
        id=game.table_id,
        community=tournament.community,
        channel_id=channel_id,
        language=tournament.language,
        setup=tournament.table_setup,
        host=0,
        seats=tuple(seats),
        origin=Origin(
            opened_at=now, evening=game.table_id, purpose=Purpose.TOURNAMENT, key=str(tournament.id)
        ),
        clock=Clock(touched_at=now, since=now),
        phase=Phase.PLAYING,
        match=Match.begin(secret, tournament.table_setup.rules, len(seats)),
    )


def is_stuck(table: Table) -> bool:
    """Whether everyone is away from a table, or it cannot be shown."""
    return table.lost_access or table.paused_by(PausedBy.NOBODY_HERE)


def returned(before: Table, after: Table) -> list[int]:
    """Return the ids of the people who had left a table, and have just taken their seats back."""
    gone = {seat.user_id for seat in before.seats if seat.presence is Presence.LEFT}
    return [user_id for user_id in after.playing if user_id in gone]


def finishes(match: history.Match, movers: Container[int]) -> list[Finish]:
    """Place those who played to the end, then those who left, then those who never moved.

    So a stand-in's luck puts nobody ahead of a person who was there, and decides nothing if
    nobody moved. Somebody who stayed, but never got a turn, counts as having come.
    """
    moved = [seat in movers for seat in range(len(match.scores))]
    stayed = [score.attendance is Attendance.STAYED for score in match.scores]
    ranks = [
        (not moved[seat], not stayed[seat], score.place if any(moved) else 0)
        for seat, score in enumerate(match.scores)
    ]
    return [
        Finish(
            1 + sum(other < rank for other in ranks),
            came=moved[seat] or stayed[seat],
            played=moved[seat] and stayed[seat],
        )
        for seat, rank in enumerate(ranks)
    ]
