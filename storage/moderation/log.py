"""Who did what as a moderator of a server, and when."""

from sqlalchemy import ColumnElement, Connection, func, insert, select

from bot.community import Community
from bot.scoring.moderating import By, Deed, Entry
from bot.scoring.results import Occupant
from storage import servers
from storage.schema import log_entries, log_people, names

PAGE_SIZE = 6

_NOBODY = Occupant("", None, None)


def add(
    connection: Connection,
    community: Community,
    by: By,
    deed: Deed,
    player: int | None = None,
    amount: int | None = None,
) -> int:
    """Return the new entry's number."""
    servers.register(connection, community)
    latest = select(func.max(log_entries.c.number)).filter_by(guild_id=community)
    number: int = (connection.scalar(latest) or 0) + 1
    key = {"guild_id": community, "number": number}
    entry = {"at": by.at, "deed": deed.value, "amount": amount, "undone": False}
    connection.execute(insert(log_entries), key | entry)
    people = {"moderator": by.user_id, "player": player}
    rows = [{**key, "role": role, "user_id": it} for role, it in people.items() if it]
    connection.execute(insert(log_people), rows)
    return number


def page(connection: Connection, community: Community, number: int) -> list[Entry]:
    """The latest first, with the first of the next page if there is one."""
    return _entries(connection, community, skip=number * PAGE_SIZE)


def entry(connection: Connection, community: Community, number: int) -> Entry | None:
    return next(iter(_entries(connection, community, log_entries.c.number == number)), None)


def _entries(
    connection: Connection, community: Community, *conditions: ColumnElement[bool], skip: int = 0
) -> list[Entry]:
    rows = connection.execute(
        select(*log_entries.c["number", "at", "deed", "amount", "undone"])
        .where(log_entries.c.guild_id == community, *conditions)
        .order_by(log_entries.c.number.desc())
        .offset(skip)
        .limit(PAGE_SIZE + 1)
    ).all()
    who = log_people.c
    named = connection.execute(
        select(who.number, who.role, who.user_id, names.c.name)
        .outerjoin(names, (names.c.guild_id == who.guild_id) & (names.c.user_id == who.user_id))
        .where(who.guild_id == community, who.number.in_([row.number for row in rows]))
    )
    people = {(it.number, it.role): Occupant(it.name or "", it.user_id, None) for it in named}
    return [
        Entry(
            number,
            at,
            Deed(deed),
            people.get((number, "moderator"), _NOBODY),
            people.get((number, "player"), _NOBODY),
            amount,
            undone,
        )
        for number, at, deed, amount, undone in rows
    ]
