"""A server's time zone, who organises a tournament, and whether the bot made a champion's role."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("servers", sa.Column("time_zone", sa.Text))
    op.add_column("tournaments", sa.Column("user_id", sa.BigInteger))
    op.create_index("ix_tournaments_user_id", "tournaments", ["user_id"])
    op.add_column("champion_roles", sa.Column("own", sa.Boolean))
