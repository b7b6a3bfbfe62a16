"""Each person's sums of daily deals, when they came for each, and where they shared it."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_TOTAL = """
INSERT INTO daily_totals (period, user_id, played, finished, wins, points)
SELECT {period}, user_id, count(*),
    count(CASE WHEN status IN ('won', 'lost') THEN 1 END),
    count(CASE WHEN status = 'won' THEN 1 END),
    sum(CASE WHEN status = 'won' THEN score ELSE 0 END)
FROM daily_attempts WHERE status != 'playing' GROUP BY {groups}
"""


def upgrade() -> None:
    op.add_column("daily_attempts", sa.Column("begun_at", sa.Double))
    op.add_column("daily_attempts", sa.Column("seen_at", sa.Double))
    op.create_index("ix_daily_attempts_table_id", "daily_attempts", ["table_id"])
    op.create_table(
        "daily_totals",
        sa.Column("period", sa.Text, nullable=False),
        sa.Column("user_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("finished", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("period", "user_id", name="pk_daily_totals"),
    )
    op.create_index("ix_daily_totals_user_id", "daily_totals", ["user_id"])
    op.execute(_TOTAL.format(period="'all'", groups="user_id"))
    op.execute(_TOTAL.format(period="substr(day, 1, 7)", groups="substr(day, 1, 7), user_id"))
    op.create_table(
        "daily_shares",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("day", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "day", name="pk_daily_shares"),
    )
    op.create_index("ix_daily_shares_user_id", "daily_shares", ["user_id"])
