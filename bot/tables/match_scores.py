"""Tells the scoring rule how each seat attended its match, and where it stood at any stop."""

from collections.abc import Sequence
from dataclasses import replace

from bot.scoring import places
from bot.scoring.results import Attendance, MatchScore
from bot.tables.state.end import Ending
from bot.tables.state.seats import Presence, Seat
from bot.tables.state.table import TableFacts

_GONE = {
    Presence.AWAY: Attendance.TIMED_OUT,
    Presence.LEFT: Attendance.LEFT,
    Presence.KICKED: Attendance.KICKED,
}


def match_scores(table: TableFacts, totals: Sequence[int]) -> tuple[MatchScore, ...]:
    final = table.places(totals)
    return places.scores(
        [
            places.Finish(
                seat.occupant,
                final[number],
                totals[number],
                gone=_gone(table, seat),
                late=seat.late,
                hinted=seat.hinted,
                moved=seat.has_played,
                turns=seat.turns,
                missed=seat.missed,
                stop=_stop(table, number),
                rating=seat.rating,
                team=table.team_of(number),
                deserted=any(_deserted(table.seats[it]) for it in table.partners(number)),
            )
            for number, seat in enumerate(table.seats)
        ]
    )


def _deserted(partner: Seat) -> bool:
    return not partner.went_behind and partner.presence in _GONE


def _gone(table: TableFacts, seat: Seat) -> Attendance | None:
    """A sealed deal that is played out gives no win, however little of it was left."""
    unfinished = table.mode.sealed and table.end.play_out and not seat.level
    return Attendance.LEFT if unfinished else _GONE.get(seat.presence)


def _stop(table: TableFacts, number: int) -> places.Stop | None:
    """A kick decides for the kicked and for a rival who kicked, and otherwise the stop does."""
    seat, end = table.seats[number], table.end
    if seat.kick or end.play_out is None:
        return seat.kick
    own = end.by is not None and end.by == seat.user_id
    stop = places.Stop.at(table.places(end.play_out.totals), number, own=own)
    # Any of them may have deleted the channel, so those who were level gain nothing by it.
    suspect = end.how is Ending.GONE and not (stop.ahead or stop.behind)
    return replace(stop, own=True) if suspect else stop
