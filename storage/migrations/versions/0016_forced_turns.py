"""The preference that a turn with no choice is taken for its player."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    column = sa.Column("auto_draw", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("preferences", column)
