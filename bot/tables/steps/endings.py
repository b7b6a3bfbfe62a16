"""Ending a match before its time: proposing it, agreeing, objecting, and playing it out."""

from dataclasses import replace

from bot.computer.finish import Finished
from bot.tables.refusals import Refused, Why
from bot.tables.state.end import Ending, Proposal
from bot.tables.state.outbox import News
from bot.tables.state.seats import Presence
from bot.tables.state.table import RETURN_WITHIN, Phase, Table, TableFacts
from bot.tables.steps import seating

ASK_AGAIN_AFTER = 5 * 60
_STILL_IN = (Presence.HERE, Presence.AWAY)


def end(table: Table, now: float, user_id: int, *, moderator: bool) -> Table:
    """Close a lobby, or have a match played out. If others are playing, only propose that."""
    if table.phase is Phase.LOBBY and not moderator and user_id != table.host:
        raise Refused(Why.NOT_HOST_OR_MODERATOR)
    if table.phase is Phase.LOBBY or may_force(table, user_id, moderator=moderator):
        if table.match and not table.end.how:
            players = (it.user_id for it in table.seats if it.presence in _STILL_IN)
            table = table.telling(News.ENDED, players, by=user_id)
        return _ended(table, now, user_id, Ending.STOPPED)
    return _propose(table, now, user_id, Ending.STOPPED)


def may_force(table: TableFacts, user_id: int, *, moderator: bool) -> bool:
    """At their own table, a moderator is a player like any other."""
    return moderator and all(seat.user_id != user_id for seat in table.seats)


def check_may_ask(table: TableFacts, now: float, user_id: int) -> int:
    """Return the seat of somebody who may ask to end the match, or agree to, or else refuse."""
    if not table.mode.may_end:
        raise Refused(Why.NOT_IN_THIS_MODE)
    if (number := table.seat_of(user_id)) is None:
        raise Refused(Why.NOT_PLAYER_OR_MODERATOR)
    seat, proposal = table.seats[number], table.end.proposal
    if seat.presence is Presence.LEFT:
        raise Refused(Why.SEAT_HELD)
    if seating.is_last(table, user_id) or (proposal and proposal.agreed[0] != number):
        return number
    if proposal:
        raise Refused(Why.ALREADY_ASKED)
    if seat.refused_at is not None and 0 <= now - seat.refused_at < ASK_AGAIN_AFTER:
        raise Refused(Why.JUST_REFUSED)
    return number


def allows_no_result(table: TableFacts) -> bool:
    """Every person must be able to agree, and two must have played from the start.

    Otherwise somebody who is losing to computers could invite a friend to end it with no result.
    """
    people = [seat for seat in table.seats if not seat.level]
    can_answer = all(seat.user_id and seat.user_id not in table.door.barred for seat in people)
    return can_answer and table.mode.may_end and sum(not seat.late for seat in people) > 1


def end_with_no_result(table: Table, now: float, user_id: int) -> Table:
    """Propose to end the match with no result."""
    if table.phase is Phase.LOBBY or not allows_no_result(table):
        raise Refused(Why.RESULT_NEEDED)
    return _propose(table, now, user_id, Ending.NO_RESULT)


def agree(table: Table, now: float, user_id: int, ending: Ending) -> Table:
    """Agree to the open proposal, if it is for the ending that the button described."""
    number, proposal = seating.seat_of(table, user_id), table.end.proposal
    if proposal is None or proposal.ending is not ending:
        raise Refused(Why.NO_END_PROPOSED)
    if number in proposal.agreed:
        return table
    table = table.proposing(replace(proposal, agreed=(*proposal.agreed, number)))
    return table if table.undecided else settle(table, now)


def object_to(table: Table, now: float, user_id: int) -> Table:
    """Turn a proposal down, or take one's own back. Whoever wants to play on is at the table."""
    table = seating.come_back(table, now, user_id)
    if table.end.proposal is None:
        raise Refused(Why.NO_END_PROPOSED)
    return _refused(table, now, table.end.proposal, News.TURNED_DOWN, user_id)


def settle(table: Table, now: float) -> Table:
    """Once all have answered or the time is up. Ending with no result needs every answer."""
    if (proposal := table.end.proposal) is None:
        return table
    if proposal.ending is Ending.NO_RESULT and table.undecided:
        return _refused(table, now, proposal, News.NO_RESULT_REFUSED)
    return _ended(table, now, table.seats[proposal.agreed[0]].user_id, proposal.ending)


def _refused(
    table: Table, now: float, proposal: Proposal, news: News, by: int | None = None
) -> Table:
    for number in proposal.agreed:
        table = table.with_seat(number, replace(table.seats[number], refused_at=now))
    agreed = (table.seats[number].user_id for number in proposal.agreed)
    return table.proposing(None).telling(news, agreed, by)


def deal_played_out(table: Table, now: float, finished: Finished) -> Table:
    """Take in one more deal that computers have played. The last gives the match its result."""
    if table.end.play_out is None or table.end.play_out.done:
        return table
    play_out = replace(table.end.play_out, movers=finished.movers, done=finished.match.over)
    return replace(
        table, match=finished.match, end=replace(table.end, play_out=play_out)
    ).timed_from(now)


def _propose(table: Table, now: float, user_id: int, ending: Ending) -> Table:
    number = check_may_ask(table, now, user_id)
    if table.end.proposal and table.end.proposal.ending is ending:
        return agree(table, now, user_id, ending)
    gone_off = table.long_paused(now) or any(seat.awaited for seat in table.seats)
    until = now + table.setup.turn_seconds + RETURN_WITHIN * gone_off
    table = table.proposing(Proposal(ending, until, (number,), table.outbox.notice_count))
    if not table.undecided:
        return settle(table, now)
    return table.telling(News.END_PROPOSED, table.undecided, by=user_id)


def _ended(table: Table, now: float, by: int | None, ending: Ending) -> Table:
    return table if table.end.how else table.closed(now, ending, by)
