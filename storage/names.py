"""The name under which a person appears in a community's results and tournaments."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, Table, exists, or_, select, update

from bot.community import Community
from bot.scoring.results import Occupant
from storage.connections.dialects import in_community, lock_people, upsert
from storage.schema import champions, deal_scores, entrants, match_scores, names

_NAMING = (names, entrants, champions, match_scores, deal_scores)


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
    found = (exists().where(_outdated(it, community, user_id, name)) for it in _NAMING)
    return bool(connection.scalar(select(or_(*found))))


def rename(connection: Connection, community: Community, user_id: int, name: str) -> None:
    lock_people(connection, exclusive=False)
    for table in _NAMING:
        rows = _outdated(table, community, user_id, name)
        connection.execute(update(table).where(rows).values(name=name))


def _outdated(table: Table, community: Community, user_id: int, name: str) -> ColumnElement[bool]:
    return (table.c.user_id == user_id) & in_community(table, community) & (table.c.name != name)
