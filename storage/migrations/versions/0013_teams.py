"""The team of each seat of a match."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("match_scores", sa.Column("team", sa.Integer))
