"""Why a table was opened, how it ended, who is off a server's boards, and who saved a set."""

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
    op.add_column("rule_sets", sa.Column("user_id", sa.BigInteger))
    op.create_index("ix_rule_sets_user_id", "rule_sets", ["user_id"])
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
