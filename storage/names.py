"""The name under which a person appears in a community's results and tournaments."""

from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, exists, or_, select, update

from bot.community import Community
from bot.scoring.results import Occupant
from storage.connections.dialects import in_community, lock_people, upsert
from storage.schema import champions, deal_scores, entrants, match_scores, names

_NAMING = (names, entrants, champions, match_scores, deal_scores)
_OUTDATED = {
    table: (table.c.user_id == bindparam("person"))
    & in_community(table, bindparam("community"))
    & (table.c.name != bindparam("newest"))
    for table in _NAMING
}
_ANY_OUTDATED = select(or_(*(exists().where(rows) for rows in _OUTDATED.values())))


def get(connection: Connection, community: Community, user_id: int) -> str | None:
    """A person's name in this server, if they have a result there."""
    query = select(names.c.name).filter_by(guild_id=community, user_id=user_id)
    return connection.execute(query).scalar()


def store(connection: Connection, community: Community, who: Iterable[Occupant]) -> None:
    rows = [
        {"guild_id": community, "user_id": occupant.user_id, "name": occupant.name}
        for occupant in who
        if occupant.user_id is not None
    ]
    if rows:
        connection.execute(upsert(connection, names, replace=("name",)), rows)


def is_outdated(connection: Connection, community: Community, user_id: int, name: str) -> bool:
    """Whether a person is stored under another name. Not if nothing is stored about them."""
    asked = {"community": community, "person": user_id, "newest": name}
    return bool(connection.scalar(_ANY_OUTDATED, asked))


def rename(connection: Connection, community: Community, user_id: int, name: str) -> None:
    lock_people(connection, exclusive=False)
    asked = {"community": community, "person": user_id, "newest": name}
    for table, rows in _OUTDATED.items():
        connection.execute(update(table).where(rows).values(name=name), asked)
