"""Tournaments, their entrants, and the role that a server gives its champion."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby

from sqlalchemy import Connection, Select, bindparam, delete, select, update

from bot.community import Community
from bot.scoring.results import Mover
from storage.connections.dialects import in_community, lock_people, upsert
from storage.schema import champion_roles, endings, entrants, moves, preferences, tournaments

_ENTRANTS = (entrants.c.guild_id == tournaments.c.guild_id) & (
    entrants.c.tournament_id == tournaments.c.id
)
# Built once, since each change to a tournament reads it several times.
_LOAD = select(*tournaments.c["snapshot", "user_id"]).filter_by(
    guild_id=bindparam("community"), id=bindparam("id")
)
_LOAD_ENTRANTS = (
    select(*entrants.c["name", "user_id", "status", "place"], preferences.c.hidden)
    .filter_by(guild_id=bindparam("community"), tournament_id=bindparam("id"))
    .outerjoin(preferences, preferences.c.user_id == entrants.c.user_id)
    .order_by(entrants.c.number)
)


@dataclass(frozen=True, slots=True)
class Key:
    community: Community
    id: int


@dataclass(frozen=True, slots=True)
class StoredEntrant:
    name: str
    user_id: int | None
    status: str
    place: int | None


@dataclass(frozen=True, slots=True)
class Stored:
    snapshot: str  # JSON that storage does not read.
    organiser: int | None
    entrants: list[StoredEntrant]
    hidden: set[int]  # The ids of the entrants who have hidden themselves.


@dataclass(frozen=True, slots=True)
class ChampionRole:
    role_id: int
    holder: int | None
    own: bool  # Whether the bot created it.


def load(connection: Connection, key: Key) -> Stored | None:
    if (found := connection.execute(_LOAD, asdict(key)).first()) is None:
        return None
    rows = connection.execute(_LOAD_ENTRANTS, asdict(key)).all()
    hidden = {row.user_id for row in rows if row.hidden}
    return Stored(found.snapshot, found.user_id, [StoredEntrant(*row[:4]) for row in rows], hidden)


def load_to_change(connection: Connection, key: Key) -> Stored | None:
    """Until the transaction ends, no entrant can be deleted, and so be stored again by mistake."""
    lock_people(connection, exclusive=False)
    return load(connection, key)


def save(
    connection: Connection,
    key: Key,
    snapshot: str,
    *,
    name: str,
    channel_id: int | None,
    organiser: int | None,
    series_id: int | None,
    closed: bool,
    since: float,
) -> None:
    changing = {
        "name": name,
        "channel_id": channel_id,
        "series_id": series_id,
        "closed": closed,
        "since": since,
        "snapshot": snapshot,
    }
    row = {"guild_id": key.community, "id": key.id, "user_id": organiser, **changing}
    connection.execute(upsert(connection, tournaments, replace=tuple(changing)), row)


def save_entrants(
    connection: Connection,
    key: Key,
    before: Sequence[StoredEntrant],
    after: Sequence[StoredEntrant],
) -> None:
    ours = {"guild_id": key.community, "tournament_id": key.id}
    if changed := [
        {**ours, "number": number, **asdict(entrant)}
        for number, entrant in enumerate(after)
        if number >= len(before) or entrant != before[number]
    ]:
        columns = tuple(StoredEntrant.__dataclass_fields__)
        connection.execute(upsert(connection, entrants, replace=columns), changed)
    if len(after) < len(before):
        connection.execute(
            delete(entrants).filter_by(**ours).where(entrants.c.number >= len(after))
        )


def unclosed(connection: Connection, user_id: int | None = None) -> list[Key]:
    """Every server's tournaments that have something left to do, or those that a person is in."""
    query = select(*tournaments.c["guild_id", "id"]).filter_by(closed=False)
    if user_id is not None:
        query = query.join(entrants, _ENTRANTS).where(entrants.c.user_id == user_id)
    return _keys(connection, query)


def unclosed_in(connection: Connection, community: Community) -> list[Key]:
    return _keys(connection, _of(community).filter_by(closed=False))


def latest_night(connection: Connection, community: Community, series_id: int) -> Key | None:
    return next(
        iter(_keys(connection, _of(community).filter_by(series_id=series_id).limit(1))), None
    )


def ended(connection: Connection, community: Community, skip: int, most: int) -> list[Key]:
    """Some of the server's tournaments that are over, the latest first."""
    return _keys(connection, _of(community).filter_by(channel_id=None).offset(skip).limit(most))


def latest_won(connection: Connection, community: Community) -> Key | None:
    """The server's latest tournament that has a champion."""
    query = _of(community).join(entrants, _ENTRANTS).where(entrants.c.place == 1)
    return next(iter(_keys(connection, query.limit(1))), None)


def _of(community: Community) -> Select[Community, int]:
    """A server's tournaments: those that have not ended, then the latest to end."""
    it = tournaments.c
    query = select(it.guild_id, it.id).filter_by(guild_id=community)
    return query.order_by(it.channel_id.is_(None), it.since.desc(), it.id)


def _keys(connection: Connection, query: Select[Community, int]) -> list[Key]:
    return [Key(*row) for row in connection.execute(query)]


def placed_in_series(
    connection: Connection, community: Community, series_id: int
) -> tuple[list[list[StoredEntrant]], set[int]]:
    """Those who placed in each night, the oldest first, and the ids of the hidden among them."""
    rows = connection.execute(
        select(
            *entrants.c["name", "user_id", "status", "place"],
            tournaments.c.id,
            preferences.c.hidden,
        )
        .select_from(tournaments)
        .where(tournaments.c.guild_id == community, tournaments.c.series_id == series_id)
        .join(entrants, _ENTRANTS)
        .outerjoin(preferences, preferences.c.user_id == entrants.c.user_id)
        .where(entrants.c.place.is_not(None))
        .order_by(tournaments.c.since, tournaments.c.id, entrants.c.place)
    ).all()
    nights = groupby(rows, lambda row: row.id)
    hidden = {row.user_id for row in rows if row.hidden}
    return [[StoredEntrant(*row[:4]) for row in night] for _, night in nights], hidden


def titles(connection: Connection, community: Community, user_id: int) -> list[str]:
    """The names of the tournaments that a person has won, the latest first."""
    return [
        *connection.scalars(
            select(tournaments.c.name)
            .join(entrants, _ENTRANTS)
            .where(in_community(entrants, community), entrants.c.user_id == user_id)
            .where(entrants.c.place == 1)
            .order_by(tournaments.c.since.desc())
        )
    ]


def seats_that_moved(connection: Connection, community: Community, table_id: int) -> set[int]:
    """The seats of a table from which a person made a move of their own."""
    query = select(moves.c.seat).distinct()
    own = query.filter_by(guild_id=community, table_id=table_id, mover=Mover.PERSON.value)
    return set(connection.scalars(own))


def unheard_endings(connection: Connection, community: Community) -> set[int]:
    return set(connection.scalars(select(endings.c.table_id).filter_by(guild_id=community)))


def champion_role(connection: Connection, community: Community) -> ChampionRole | None:
    query = select(*champion_roles.c["role_id", "user_id", "own"]).filter_by(guild_id=community)
    row = connection.execute(query).first()
    return ChampionRole(row.role_id, row.user_id, bool(row.own)) if row else None


def choose_role(
    connection: Connection, community: Community, role_id: int | None, *, own: bool = False
) -> None:
    """Choosing the same role again keeps its holder."""
    connection.execute(
        delete(champion_roles)
        .filter_by(guild_id=community)
        .where(champion_roles.c.role_id != role_id)
    )
    if role_id is not None:
        row = {"guild_id": community, "role_id": role_id, "own": own}
        connection.execute(upsert(connection, champion_roles), row)


def set_holder(
    connection: Connection, community: Community, role_id: int, user_id: int | None
) -> None:
    role = update(champion_roles).filter_by(guild_id=community, role_id=role_id)
    connection.execute(role.values(user_id=user_id))


def roles_held(connection: Connection, user_id: int) -> dict[Community, int]:
    query = select(*champion_roles.c["guild_id", "role_id"]).filter_by(user_id=user_id)
    return {row.guild_id: row.role_id for row in connection.execute(query)}
