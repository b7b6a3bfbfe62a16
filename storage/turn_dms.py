"""Who has asked for a DM when it is their turn."""

from enum import StrEnum

from sqlalchemy import Connection, select

from storage.connections.dialects import upsert
from storage.schema import turn_dms


class TurnDms(StrEnum):
    OFF = "off"
    ON = "on"
    REFUSED = "refused"  # Off, because Discord would not deliver one.


def get(connection: Connection, user_id: int) -> TurnDms:
    return TurnDms(connection.scalar(select(turn_dms.c.state).filter_by(user_id=user_id)) or "off")


def choose(connection: Connection, user_id: int, *, on: bool) -> None:
    row = {"user_id": user_id, "state": (TurnDms.ON if on else TurnDms.OFF).value}
    connection.execute(upsert(connection, turn_dms, replace=("state",)), row)


def refused(connection: Connection, user_id: int) -> None:
    """This never adds a row, since the person may have just deleted their data."""
    asked = turn_dms.update().filter_by(user_id=user_id, state=TurnDms.ON.value)
    connection.execute(asked.values(state=TurnDms.REFUSED.value))
