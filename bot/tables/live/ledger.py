"""Works out what the database must store from how a table changed."""

from bot.engine.match import Match
from bot.engine.moves import Catch, read_move
from bot.engine.order import seat_after
from bot.engine.position import Outcome
from bot.engine.records import Record, write_record
from bot.scoring import places
from bot.scoring.results import DealEnded, DealScore, MatchEnded, MoveMade, Mover
from bot.tables.match_scores import match_scores
from bot.tables.state.seats import Presence
from bot.tables.state.snapshots import write_setup, write_table
from bot.tables.state.table import Table
from storage.changes import Change, PresenceChange


def change(before: Table | None, after: Table, version: int, now: float) -> Change:
    """Describe one step of a table. `before` is None for a new one."""
    moves = _moves(before, after) if before else ()
    match, people = after.match, after.people
    outcome = match.deal.position.outcome if match and moves else None
    ended = before is not None and after.decided and not before.decided
    return Change(
        table_id=after.id,
        community=after.community,
        channel_id=after.channel_id if after.holds_channel else None,
        version=version,
        at=now,
        snapshot=write_table(after),
        people=None if before and before.people == people else people,
        counts=after.mode.counts,
        moves=moves,
        presences=_presence_changes(before, after),
        deal=_deal(before, after, match, outcome) if before and match and outcome else None,
        match=_match(after, match) if match and match.over and ended else None,
        purpose=after.origin.purpose,
        purpose_key=after.origin.key,
        ends=ended,
    )


def removal(table: Table, version: int, now: float) -> Change:
    return Change(table.id, table.community, None, version, now, snapshot=None)


def _moves(before: Table, after: Table) -> tuple[MoveMade, ...]:
    """One step never holds the moves of two deals, nor of two seats unless it plays a deal out."""
    if not before.match or not after.match or after.match is before.match:
        return ()
    notations = after.match.deal.moves
    if after.end.play_out and before.end.play_out:
        movers = after.end.play_out.movers
    elif before.to_move is not None:
        made = map(read_move, notations[len(before.match.deal.moves) :])
        movers = tuple(it.by if isinstance(it, Catch) else before.to_move for it in made)
    else:
        return ()
    return tuple(
        MoveMade(after.match.number, count, seat, notations[count], _mover(before, after, seat))
        for count, seat in enumerate(movers, len(notations) - len(movers))
    )


def _mover(before: Table, after: Table, number: int) -> Mover:
    seat = before.seats[number]
    if seat.present and not before.end.play_out:
        return Mover.CLOCK if after.clock.timed_out == number else Mover.PERSON
    return Mover.COMPUTER if seat.level else Mover.STAND_IN


def _presences(table: Table | None) -> dict[int, Presence]:
    seats = table.seats + table.door.waiting if table else ()
    come = (seat for seat in seats if seat.presence is not Presence.INVITED)
    return {seat.user_id: seat.presence for seat in come if seat.user_id}


def _presence_changes(before: Table | None, after: Table) -> tuple[PresenceChange, ...]:
    was, now = _presences(before), _presences(after)
    if was == now:
        return ()
    presences = []
    for user_id in was | now:
        gone = Presence.KICKED if user_id in after.door.barred else Presence.LEFT
        presence = now.get(user_id, gone)
        if presence is Presence.HERE and was.get(user_id) is not presence:
            presences.append(PresenceChange(user_id, "returned" if user_id in was else "joined"))
        elif was.get(user_id) is not presence:
            presences.append(PresenceChange(user_id, presence))
    return tuple(presences)


def _deal(before: Table, table: Table, match: Match, outcome: Outcome) -> DealEnded:
    # The deals that computers play out after a stop leave the seats as the stop found them.
    by_people = match.number == before.deal_number and any(seat.moved for seat in table.seats)
    scores = tuple(
        DealScore(
            seat.occupant,
            penalty=outcome.penalties[number],
            won=number in outcome.winners,
            points=outcome.points if number in outcome.winners else 0,
            credited=by_people
            and places.deal_counts(
                won=number in outcome.winners,
                absent=seat.presence in (Presence.AWAY, Presence.LEFT),
                hinted=seat.hinted,
                moved=seat.moved,
                played_out=table.end.play_out is not None,
            ),
        )
        for number, seat in enumerate(table.seats)
    )
    leader = seat_after(match.deal.position.dealer, len(scores))
    record = write_record(Record.of(match.deal))
    return DealEnded(match.number, match.deal.code, record, leader, scores)


def _match(table: Table, match: Match) -> MatchEnded:
    scores = match_scores(table, match.totals)
    stop = table.end.play_out
    stopped = (stop.deal, stop.moves) if stop else None
    return MatchEnded(
        write_setup(table.setup), table.origin.evening, len(match.sheet), scores, stopped
    )
