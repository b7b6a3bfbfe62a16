"""Small things that the bot remembers between runs, such as which commands it has synced."""

from sqlalchemy import Connection, select

from storage.connections.dialects import upsert
from storage.schema import notes


def get(connection: Connection, key: str) -> str | None:
    value: str | None = connection.scalar(select(notes.c.value).filter_by(key=key))
    return value


def put(connection: Connection, key: str, value: str) -> None:
    connection.execute(upsert(connection, notes, replace=("value",)), {"key": key, "value": value})
