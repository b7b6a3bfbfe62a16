"""Carries a person's new name, preferences or deleted data to a table."""

from collections.abc import Mapping
from dataclasses import replace

from bot.community import Community
from bot.preferences import Preferences
from bot.tables.state.end import Ending
from bot.tables.state.seats import Presence, Seat
from bot.tables.state.table import Phase, Table
from bot.tables.steps.seating import bar_digest, vacate


def forget(table: Table, now: float, user_id: int, ratings: Mapping[Community, int]) -> Table:
    """Take a person out of a table, as if they had left. `ratings` are theirs, by server.

    The seat keeps its rating, so that the others are rated against it, and a bar stays in force.
    """
    if table.phase is not Phase.OVER:
        table = vacate(table, now, user_id, Presence.LEFT)

    def nameless(seat: Seat) -> Seat:
        if seat.user_id != user_id:
            return seat
        presence = Presence.LEFT if seat.present else seat.presence
        rating = ratings.get(table.community)
        return Seat(
            "",
            presence=presence,
            late=seat.late,
            took_over=seat.took_over,
            moved=seat.has_played,
            kick=seat.kick,
            went_behind=seat.went_behind,
            rating=rating,
        )

    notices = (
        replace(notice, to=tuple(other for other in notice.to if other != user_id))
        for notice in table.outbox.notices
        if notice.by != user_id and notice.to != (user_id,)
    )
    digests = (bar_digest(table, user_id),) if user_id in table.door.barred else ()
    no_result = table.end.proposal and table.end.proposal.ending is Ending.NO_RESULT
    return replace(
        table,
        seats=tuple(map(nameless, table.seats)),
        host=0 if table.host == user_id else table.host,
        door=replace(
            table.door.without(user_id),
            barred=tuple(barred for barred in table.door.barred if barred != user_id),
            barred_digests=table.door.barred_digests + digests,
        ),
        origin=replace(
            table.origin,
            tally=tuple(line for line in table.origin.tally if line[0].user_id != user_id),
        ),
        outbox=replace(table.outbox, notices=tuple(notices)),
        end=replace(
            table.end,
            proposal=None if no_result else table.end.proposal,
            by=None if table.end.by == user_id else table.end.by,
        ),
    )


def prefer(table: Table, now: float, user_id: int, chosen: Preferences) -> Table:
    return table.with_person(user_id, lambda seat: seat.preferring(chosen))


def rename(table: Table, now: float, community: Community, user_id: int, name: str) -> Table:
    """A name is a server's own, so a table elsewhere keeps the one that it has."""
    tally = tuple(
        (replace(seat, name=name) if seat.user_id == user_id else seat, wins)
        for seat, wins in table.origin.tally
    )
    after = table.with_person(user_id, lambda seat: replace(seat, name=name))
    after = replace(after, origin=replace(table.origin, tally=tally))
    return after if table.community == community and after != table else table
