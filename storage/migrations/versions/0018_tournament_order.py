"""Tournaments are ordered by when they ended, since a sign-up can be open for months."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.alter_column("tournaments", "created_at", new_column_name="since")
    connection = op.get_bind()
    update = sa.text("UPDATE tournaments SET since = :since WHERE guild_id = :guild AND id = :id")
    rows = connection.execute(sa.text("SELECT guild_id, id, snapshot FROM tournaments")).all()
    for guild, id_, snapshot in rows:
        connection.execute(
            update, {"since": json.loads(snapshot)["since"], "guild": guild, "id": id_}
        )
