"""A server's settings and rule sets, and the end of its data once the bot is removed."""

from collections.abc import Callable, Container
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, func, insert, select, tuple_, update

from bot.community import Community
from storage import schema
from storage.connections.dialects import upsert
from storage.schema import servers
from storage.shards import Shards
from storage.upkeep import erasure

MAX_RULE_SETS = 10
KEPT_SECONDS = 30 * 24 * 60 * 60
KEPT_WITHOUT_BOT = 365 * 24 * 60 * 60
PURGE_BATCH = 200

_PURGED = [
    table
    for table in schema.metadata.tables.values()
    if "guild_id" in table.c and table is not servers
]


@dataclass(frozen=True, slots=True)
class ServerSettings:
    setup: str | None = None  # JSON that storage does not read.
    language: str | None = None
    time_zone: str | None = None  # A name that `bot.zones` reads.


@dataclass(frozen=True, slots=True)
class RuleSet:
    name: str
    rules: str
    user_id: int | None = None  # Who saved it.


Edited = tuple[ServerSettings, RuleSet | None]


def register(connection: Connection, community: Community) -> None:
    """Give a community its row. Without one, `reconcile` would never find that it has left."""
    connection.execute(upsert(connection, servers), {"guild_id": community})


def settings(connection: Connection, community: Community) -> ServerSettings:
    query = select(*servers.c["setup", "language", "time_zone"]).filter_by(guild_id=community)
    return ServerSettings(*connection.execute(query).first() or ())


def save_settings(connection: Connection, community: Community, settings: ServerSettings) -> None:
    connection.execute(
        upsert(connection, servers, replace=tuple(asdict(settings))),
        {"guild_id": community, **asdict(settings)},
    )


def change_settings(
    connection: Connection, community: Community, edit: Callable[[ServerSettings], ServerSettings]
) -> None:
    """Edit the settings as they are now. Nobody else can save any in between."""
    _lock(connection, community)
    save_settings(connection, community, edit(settings(connection, community)))


def rule_sets(connection: Connection, community: Community) -> list[RuleSet]:
    """The server's rule sets, by name."""
    saved = schema.rule_sets.c
    rows = connection.execute(
        select(saved.name, saved.rules, saved.user_id).filter_by(guild_id=community)
    )
    return sorted((RuleSet(*row) for row in rows), key=lambda rule_set: folded(rule_set.name))


def change_rule_set(
    connection: Connection,
    community: Community,
    name: str,
    edit: Callable[[ServerSettings, RuleSet | None], Edited],
) -> bool:
    """Edit the set of this name, in any letter case, together with the settings that may name it.

    None stands for no set. Return False, and change nothing, if there is no room for a new one.
    """
    _lock(connection, community)
    saved = {folded(it.name): it for it in rule_sets(connection, community)}
    new_settings, new = edit(settings(connection, community), saved.pop(folded(name), None))
    if new and len(saved) >= MAX_RULE_SETS:
        return False
    key = {"guild_id": community, "folded_name": folded(name)}
    connection.execute(delete(schema.rule_sets).filter_by(**key))
    if new:
        connection.execute(insert(schema.rule_sets), key | asdict(new))
    save_settings(connection, community, new_settings)
    return True


def removed(connection: Connection, community: Community, at: float) -> None:
    """Start the server's 30 days, unless they are running already."""
    register(connection, community)
    connection.execute(
        update(servers).filter_by(guild_id=community, removed_at=None).values(removed_at=at)
    )


def played_without_bot(connection: Connection, community: Community, at: float) -> None:
    """Keep a DM or a server without the bot user for a year, as if it left 30 days before then."""
    leaves_at = at + KEPT_WITHOUT_BOT - KEPT_SECONDS
    connection.execute(update(servers).filter_by(guild_id=community).values(removed_at=leaves_at))


def returned(connection: Connection, community: Community) -> None:
    connection.execute(update(servers).filter_by(guild_id=community).values(removed_at=None))


def reconcile(
    connection: Connection, present: Container[int], at: float, shards: Shards
) -> list[Community]:
    """Catch up with these shards' servers that left or came back while the bot was down.

    Returns those that are newly found to have left. No DM is ever present.
    """
    left = []
    known = connection.execute(select(servers.c.guild_id, servers.c.removed_at)).all()
    for community, removed_at in known:
        if not shards.serves(community):
            continue
        if community in present and removed_at is not None:
            returned(connection, community)
        elif community not in present and removed_at is None:
            removed(connection, community, at)
            left.append(community)
    return left


def next_purge(connection: Connection) -> float | None:
    """When `purge` will next have something to do."""
    earliest: float | None = connection.scalar(select(func.min(servers.c.removed_at)))
    return None if earliest is None else earliest + KEPT_SECONDS


def purge(connection: Connection, now: float) -> bool:
    """Delete one small batch of the data of servers whose 30 days are up. True if more is due."""
    due = (
        select(servers.c.guild_id)
        .where(servers.c.removed_at + KEPT_SECONDS <= now)
        .order_by(servers.c.removed_at)
        .limit(1)
        .with_for_update()  # Or another process could take the server back in mid-batch.
    )
    if (community := connection.scalar(due)) is None:
        return False
    played = select(func.max(schema.tables.c.changed_at)).filter_by(guild_id=community)
    if (last := connection.scalar(played)) is not None and last + KEPT_SECONDS > now:
        played_without_bot(connection, community, last)  # A long match is still in play.
        return True
    room = PURGE_BATCH
    for table in _PURGED:
        batch = select(*table.primary_key).filter_by(guild_id=community).limit(room)
        removal = delete(table).where(tuple_(*table.primary_key).in_(batch))
        room -= connection.execute(removal).rowcount
        if room == 0:
            return True
    connection.execute(delete(servers).filter_by(guild_id=community))
    erasure.request(connection, erasure.traces_of(community))
    return connection.scalar(due) is not None


def _lock(connection: Connection, community: Community) -> None:
    """Create the server's row if need be, and hold it to the end of the transaction."""
    register(connection, community)
    connection.execute(select(servers.c.guild_id).filter_by(guild_id=community).with_for_update())


def folded(name: str) -> str:
    return " ".join(name.casefold().split())
