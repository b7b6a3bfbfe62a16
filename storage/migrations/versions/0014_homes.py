"""Home posts, greetings, the lists of people to ping, and the monthly champions' role."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def _id(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, autoincrement=False, nullable=False)


def upgrade() -> None:
    op.create_table(
        "season_roles",
        _id("guild_id"),
        _id("role_id"),
        sa.Column("month", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name="pk_season_roles"),
    )
    op.create_table(
        "season_role_holders",
        _id("guild_id"),
        _id("user_id"),
        sa.PrimaryKeyConstraint("guild_id", "user_id", name="pk_season_role_holders"),
    )
    op.create_table(
        "home_posts",
        _id("guild_id"),
        _id("channel_id"),
        _id("message_id"),
        sa.Column("shown", sa.Text),
        sa.Column("edited_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name="pk_home_posts"),
    )
    op.create_table(
        "greetings", _id("guild_id"), sa.PrimaryKeyConstraint("guild_id", name="pk_greetings")
    )
    op.create_table(
        "ping_list",
        _id("guild_id"),
        _id("user_id"),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("unanswered", sa.Integer, nullable=False),
        sa.Column("pinged_at", sa.Double),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "topic", name="pk_ping_list"),
    )
    op.create_table(
        "pings",
        _id("guild_id"),
        _id("user_id"),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("searched_in", sa.BigInteger),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "at", name="pk_pings"),
    )
    for table in ("season_role_holders", "ping_list", "pings"):
        op.create_index(f"ix_{table}_user_id", table, ["user_id"])
    op.create_index("ix_pings_at", "pings", ["at"])
