"""The daily deal, and each person's attempt at it."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "daily_deals",
        sa.Column("day", sa.Text, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("par", sa.Integer, nullable=False),
        sa.Column("sealed", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("day", name="pk_daily_deals"),
    )
    op.create_index("ix_daily_deals_sealed", "daily_deals", ["sealed"])
    op.create_table(
        "daily_attempts",
        sa.Column("day", sa.Text, nullable=False),
        sa.Column("user_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("table_id", sa.BigInteger, nullable=False),
        sa.Column("playing_in", sa.BigInteger),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("story", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("day", "user_id", name="pk_daily_attempts"),
    )
    op.create_index("ix_daily_attempts_user_id", "daily_attempts", ["user_id", "day"])
    op.create_table(
        "daily_deletions",
        sa.Column("day", sa.Text, nullable=False),
        sa.Column("digest", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("day", "digest", name="pk_daily_deletions"),
    )
