"""Achievements, and the list of earlier matches that have yet to be searched for them."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("deal_scores", sa.Column("feats", sa.Text))
    op.create_table(
        "achievements",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("progress", sa.Integer, nullable=False),
        sa.Column("earned_at", sa.Double),
        sa.Column("table_id", sa.BigInteger),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "key", name="pk_achievements"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_achievements_user_id", "achievements", ["user_id"])
    op.create_table(
        "unawarded",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("ended_at", sa.Double, nullable=False),
        sa.Column("table_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "ended_at", "table_id", name="pk_unawarded"),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO unawarded (guild_id, ended_at, table_id) "
        "SELECT guild_id, ended_at, table_id FROM matches WHERE counts"
    )
