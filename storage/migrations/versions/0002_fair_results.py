"""Why a table was opened, how its match ended, and who is taken off a server's boards."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("matches", sa.Column("purpose", sa.Text))
    op.add_column("matches", sa.Column("purpose_key", sa.Text))
    op.add_column("matches", sa.Column("played_out_deal", sa.Integer))
    op.add_column("matches", sa.Column("played_out_move", sa.Integer))
    op.add_column("match_scores", sa.Column("withheld", sa.Text))
    op.create_table(
        "endings",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("table_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("purpose", sa.Text, nullable=False),
        sa.Column("purpose_key", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "table_id", name="pk_endings"),
    )
    op.create_table(
        "board_removals",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id", name="pk_board_removals"),
    )
    op.create_index("ix_board_removals_user_id", "board_removals", ["user_id"])
