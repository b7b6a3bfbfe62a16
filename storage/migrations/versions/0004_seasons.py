"""Seasons, their champions, a server's chosen channels, and weeks that add up as results do."""

from collections import Counter
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "seasons",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("month", sa.Text, nullable=False),
        sa.Column("to_announce", sa.Boolean, nullable=False),
        sa.Column("tried_at", sa.Double),
        sa.PrimaryKeyConstraint("guild_id", "month", name="pk_seasons"),
    )
    op.create_table(
        "champions",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("month", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("board", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("score", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "month", "number", name="pk_champions"),
    )
    op.create_index("ix_champions_user_id", "champions", ["user_id"])
    op.create_table(
        "chosen_channels",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("use", sa.Text, nullable=False),
        sa.Column("channel_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "use", "channel_id", name="pk_chosen_channels"),
    )
    _sum_changes_as_shown()


def _sum_changes_as_shown() -> None:
    """Recount each week's and month's change of rating from the whole points that results show."""
    connection = op.get_bind()
    results = sa.text(
        "SELECT guild_id, user_id, ended_at, rating_before, rating_change "
        "FROM match_scores JOIN matches USING (guild_id, table_id) "
        "WHERE user_id IS NOT NULL AND rating_before IS NOT NULL"
    )
    sums: Counter[tuple[int, int, str]] = Counter()
    for guild_id, user_id, at, before, change in connection.execute(results):
        day = datetime.fromtimestamp(at, UTC)
        shown = (before + change + 500) // 1000 - (before + 500) // 1000
        for period in (f"{day:%G-W%V}", f"{day:%Y-%m}"):
            sums[guild_id, user_id, period] += 1000 * shown
    if sums:
        connection.execute(
            sa.text(
                "UPDATE standings SET rating_change = :change "
                "WHERE guild_id = :guild AND user_id = :user AND period = :period"
            ),
            [
                {"guild": guild, "user": user, "period": period, "change": change}
                for (guild, user, period), change in sums.items()
            ],
        )
