"""The first format: tables, results, standings, servers and people."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "comings",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("table_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("what", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "table_id", "version", "number", name="pk_comings"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_comings_user_id", "comings", ["user_id"])
    op.create_table(
        "deal_scores",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("table_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("level", sa.Text),
        sa.Column("penalty", sa.Integer, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("credited", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "table_id", "number", "seat", name="pk_deal_scores"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_deal_scores_user_id", "deal_scores", ["user_id", "guild_id"])
    op.create_table(
        "deals",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("table_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("leader", sa.Integer, nullable=False),
        sa.Column("ended_at", sa.Double, nullable=False),
        sa.Column("counts", sa.Boolean, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "table_id", "number", name="pk_deals"),
    )
    op.create_index("ix_deals_code", "deals", ["code", "ended_at"])
    op.create_table(
        "match_scores",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("table_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("level", sa.Text),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("attendance", sa.Text, nullable=False),
        sa.Column("rating_before", sa.BigInteger),
        sa.Column("rating_change", sa.BigInteger),
        sa.PrimaryKeyConstraint("guild_id", "table_id", "seat", name="pk_match_scores"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_match_scores_user_id", "match_scores", ["user_id", "guild_id"])
    op.create_table(
        "matches",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("table_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("evening", sa.BigInteger, nullable=False),
        sa.Column("deals", sa.Integer, nullable=False),
        sa.Column("ended_at", sa.Double, nullable=False),
        sa.Column("ended_early", sa.Boolean, nullable=False),
        sa.Column("counts", sa.Boolean, nullable=False),
        sa.Column("solo_level", sa.Text),
        sa.Column("setup", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "table_id", name="pk_matches"),
    )
    op.create_index("ix_matches_evening", "matches", ["evening"])
    op.create_index("ix_matches_guild_id", "matches", ["guild_id", "ended_at", "table_id"])
    op.create_table(
        "moves",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("table_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("deal", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("notation", sa.Text, nullable=False),
        sa.Column("mover", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "table_id", "deal", "number", name="pk_moves"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "names",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id", name="pk_names"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_names_user_id", "names", ["user_id"])
    op.create_table(
        "notes",
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_notes"),
    )
    op.create_table(
        "preferences",
        sa.Column("user_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("pings", sa.Boolean, nullable=False),
        sa.Column("words_only", sa.Boolean, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("user_id", name="pk_preferences"),
    )
    op.create_table(
        "rule_sets",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("folded_name", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "folded_name", name="pk_rule_sets"),
    )
    op.create_table(
        "seating",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("table_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "table_id", "user_id", name="pk_seating"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_seating_user_id", "seating", ["user_id"])
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("setup", sa.Text),
        sa.Column("language", sa.Text),
        sa.Column("removed_at", sa.Double),
        sa.PrimaryKeyConstraint("guild_id", name="pk_servers"),
    )
    op.create_index("ix_servers_removed_at", "servers", ["removed_at"])
    op.create_table(
        "standings",
        sa.Column("guild_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("period", sa.Text, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("matches", sa.BigInteger, nullable=False),
        sa.Column("wins", sa.BigInteger, nullable=False),
        sa.Column("deals", sa.BigInteger, nullable=False),
        sa.Column("deals_won", sa.BigInteger, nullable=False),
        sa.Column("points", sa.BigInteger, nullable=False),
        sa.Column("rated_matches", sa.BigInteger, nullable=False),
        sa.Column("rating_change", sa.BigInteger, nullable=False),
        sa.Column("solo_matches", sa.BigInteger, nullable=False),
        sa.Column("easy_wins", sa.BigInteger, nullable=False),
        sa.Column("normal_wins", sa.BigInteger, nullable=False),
        sa.Column("hard_wins", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "period", name="pk_standings"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "board_points",
        "standings",
        ["guild_id", "period", "points", "user_id", "hidden", "deals"],
        sqlite_where=sa.text("NOT hidden AND deals > 0"),
        postgresql_where=sa.text("NOT hidden AND deals > 0"),
    )
    op.create_index(
        "board_rating",
        "standings",
        ["guild_id", "period", "rating_change", "user_id", "hidden", "rated_matches"],
        sqlite_where=sa.text("NOT hidden AND rated_matches > 0"),
        postgresql_where=sa.text("NOT hidden AND rated_matches > 0"),
    )
    op.create_index(
        "board_solo",
        "standings",
        [
            "guild_id",
            "period",
            "hard_wins",
            "normal_wins",
            "easy_wins",
            "user_id",
            "hidden",
            "solo_matches",
        ],
        sqlite_where=sa.text("NOT hidden AND solo_matches > 0"),
        postgresql_where=sa.text("NOT hidden AND solo_matches > 0"),
    )
    op.create_index(
        "board_wins",
        "standings",
        ["guild_id", "period", "wins", "deals_won", "user_id", "hidden"],
        sqlite_where=sa.text("NOT hidden"),
        postgresql_where=sa.text("NOT hidden"),
    )
    op.create_index("ix_standings_user_id", "standings", ["user_id"])
    op.create_table(
        "tables",
        sa.Column("id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("snapshot", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tables"),
    )
    op.create_index("ix_tables_channel_id", "tables", ["channel_id"], unique=True)
    op.create_index("ix_tables_guild_id", "tables", ["guild_id"])
