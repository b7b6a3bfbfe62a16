"""Work out what the database must store from how a table changed."""

from bot.engine.match import Match
from bot.engine.position import Outcome
from bot.engine.records import Record, write_record
from bot.scoring import places
from bot.scoring.results import (
    DealEnded,
    DealScore,
    MatchEnded,
    MoveMade,
    Mover,
    Occupant,
)
from bot.tables.snapshots import write_setup, write_table
from bot.tables.state import Ending, Phase, Presence, Seat, Table
from storage.changes import Change, PresenceChange


def change(before: Table | None, after: Table, version: int, now: float) -> Change:
    """Describe one step of a table. `before` is None for a new one."""
    moves = _moves(before, after) if before else ()
    match, people = after.match, after.people
    outcome = match.deal.position.outcome if match and moves else None
    ended = before is not None and before.phase is not after.phase is Phase.OVER
    return Change(
        table_id=after.id,
        community=after.community,
        channel_id=after.channel_id if after.holds_channel else None,
        version=version,
        at=now,
        snapshot=write_table(after),
        people=None if before and before.people == people else people,
        counts=after.counts,
        withdraws=before is not None and before.counts and not after.counts,
        moves=moves,
        presences=_presence_changes(before, after),
        deal=_deal(after, match, outcome) if match and outcome else None,
        match=_match(after, match) if match and ended else None,
        purpose=after.purpose,
        purpose_key=after.purpose_key,
        ends=ended,
    )


def removal(table: Table, version: int, now: float) -> Change:
    return Change(table.id, table.community, None, version, now, snapshot=None)


def _moves(before: Table, after: Table) -> tuple[MoveMade, ...]:
    """One step never holds the moves of two seats, or of two deals."""
    number = before.to_move
    if number is None or not before.match or not after.match or after.match is before.match:
        return ()
    seat = before.seats[number]
    if seat.present:
        by = Mover.CLOCK if after.timed_out == number else Mover.PERSON
    else:
        by = Mover.COMPUTER if seat.level else Mover.STAND_IN
    old = len(before.match.deal.moves)
    return tuple(
        MoveMade(after.match.number, count, number, notation, by)
        for count, notation in enumerate(after.match.deal.moves[old:], old)
    )


def _presences(table: Table | None) -> dict[int, Presence]:
    seats = table.seats + table.waiting if table else ()
    return {seat.user_id: seat.presence for seat in seats if seat.user_id}


def _presence_changes(before: Table | None, after: Table) -> tuple[PresenceChange, ...]:
    was, now = _presences(before), _presences(after)
    presences = []
    for user_id in was | now:
        gone = Presence.KICKED if user_id in after.barred else Presence.LEFT
        presence = now.get(user_id, gone)
        if presence is Presence.HERE and was.get(user_id) is not presence:
            presences.append(PresenceChange(user_id, "returned" if user_id in was else "joined"))
        elif was.get(user_id) is not presence:
            presences.append(PresenceChange(user_id, presence))
    return tuple(presences)


def _occupant(seat: Seat) -> Occupant:
    return Occupant(seat.name, seat.user_id, seat.level)


def _deal(table: Table, match: Match, outcome: Outcome) -> DealEnded:
    scores = tuple(
        DealScore(
            _occupant(seat),
            penalty=outcome.penalties[number],
            won=number in outcome.winners,
            points=outcome.points if number in outcome.winners else 0,
            credited=seat.presence is Presence.HERE,
        )
        for number, seat in enumerate(table.seats)
    )
    leader = (match.deal.position.dealer + 1) % len(scores)
    record = write_record(Record.of(match.deal))
    return DealEnded(match.number, match.deal.code, record, leader, scores)


def _match(table: Table, match: Match) -> MatchEnded | None:
    early = table.ending is not Ending.FINISHED
    seats = [
        places.Finish(
            _occupant(seat),
            total,
            seat.late,
            # Or the first to walk out could come back to an empty table, end it, and win.
            left=seat.presence is Presence.LEFT or (early and seat.has_left),
            kicked=seat.presence is Presence.KICKED,
            turns=seat.turns,
            missed=seat.missed,
        )
        for seat, total in zip(table.seats, match.totals, strict=True)
    ]
    if not match.sheet and (table.solo or not any(seat.forfeits for seat in seats)):
        return None  # Nothing was decided, and nobody walked out on anybody.
    scores = places.scores(seats, highest_wins=match.rules.winner_collects, early=early)
    return MatchEnded(write_setup(table.setup), table.evening, len(match.sheet), early, scores)
