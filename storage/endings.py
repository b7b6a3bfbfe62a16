"""The tables that have ended, until whoever opened them has heard of it."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select

from bot.community import Community
from storage.changes import Change
from storage.schema import endings


@dataclass(frozen=True, slots=True)
class Ended:
    """`history.match` has the table's result, if it got one."""

    community: Community
    table_id: int
    purpose: str
    purpose_key: str


Job = Callable[[Connection, Ended], None]


def add(connection: Connection, change: Change) -> None:
    row = (change.community, change.table_id, change.purpose, change.purpose_key)
    connection.execute(insert(endings).values(row))


def unheard(connection: Connection, purpose: str) -> list[Ended]:
    return [Ended(*row) for row in connection.execute(select(endings).filter_by(purpose=purpose))]


def of_table(connection: Connection, community: Community, table_id: int) -> Ended | None:
    query = select(endings).filter_by(guild_id=community, table_id=table_id)
    return Ended(*row) if (row := connection.execute(query).first()) else None


def consume(connection: Connection, ended: Ended, job: Job) -> bool:
    """Run the job in the transaction that deletes the row. False if the row had already gone."""
    removal = delete(endings).filter_by(guild_id=ended.community, table_id=ended.table_id)
    if found := connection.execute(removal).rowcount > 0:
        job(connection, ended)
    return found
