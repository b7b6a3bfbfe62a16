"""A tournament may be a night of a series, and a channel may hold several."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("series_id", sa.BigInteger))
    op.drop_index("ix_tournaments_channel_id", "tournaments")
