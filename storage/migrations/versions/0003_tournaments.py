"""Tournaments, their entrants, and the role that a server gives its champion."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("snapshot", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "id", name="pk_tournaments"),
    )
    op.create_index("ix_tournaments_channel_id", "tournaments", ["channel_id"], unique=True)
    op.create_index("ix_tournaments_closed", "tournaments", ["closed"])
    op.create_table(
        "entrants",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("tournament_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("place", sa.Integer),
        sa.PrimaryKeyConstraint("guild_id", "tournament_id", "number", name="pk_entrants"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_entrants_user_id", "entrants", ["user_id", "guild_id"])
    op.create_table(
        "champion_roles",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("role_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.PrimaryKeyConstraint("guild_id", name="pk_champion_roles"),
    )
    op.create_index("ix_champion_roles_user_id", "champion_roles", ["user_id"])
