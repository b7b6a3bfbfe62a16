"""Bans, voided matches, resets, the moderators' log, and members who have left a server."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def _id(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, autoincrement=False, nullable=False)


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, autoincrement=False, nullable=False)


def _create(name: str, key: tuple[str, ...], *columns: sa.schema.SchemaItem) -> None:
    primary = sa.PrimaryKeyConstraint("guild_id", *key, name=f"pk_{name}")
    op.create_table(name, _id("guild_id"), *columns, primary)


def upgrade() -> None:
    op.add_column("matches", sa.Column("tapered", sa.Boolean))
    op.add_column("match_scores", sa.Column("late", sa.Boolean))
    op.add_column("board_removals", sa.Column("departed", sa.Boolean))
    # A latecomer who left has lost the mark, but had no seat in the first hand.
    op.execute(
        "UPDATE match_scores SET late = true WHERE level IS NULL AND rating_change IS NULL "
        "AND (attendance = 'late' OR (SELECT max(CASE WHEN first.seat = match_scores.seat "
        "AND first.level IS NULL THEN 1 ELSE 0 END) FROM deal_scores AS first "
        "WHERE first.guild_id = match_scores.guild_id AND first.table_id = match_scores.table_id "
        "AND first.number = 1) = 0)"
    )
    _create("bans", ("user_id",), _id("user_id"), sa.Column("until", sa.Double))
    _create("voided", ("table_id",), _id("table_id"), _number("entry"))
    _create(
        "resets",
        ("entry",),
        _number("entry"),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("at", sa.Double, nullable=False),
    )
    _create("recounts", (), sa.Column("since", sa.Double, nullable=False))
    _create("recount_queue", ("user_id",), _id("user_id"))
    _create(
        "log_entries",
        ("number",),
        _number("number"),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("deed", sa.Text, nullable=False),
        sa.Column("amount", sa.BigInteger),
        sa.Column("undone", sa.Boolean, nullable=False),
    )
    _create(
        "log_people",
        ("number", "role"),
        _number("number"),
        sa.Column("role", sa.Text, nullable=False),
        _id("user_id"),
    )
    for name in ("bans", "resets", "log_people"):
        op.create_index(f"ix_{name}_user_id", name, ["user_id"])
