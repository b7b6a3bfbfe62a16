"""A person's resets and waiting recounts are found without reading everyone else's."""

from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.drop_index("ix_resets_user_id", "resets")
    op.create_index("ix_resets_user_id", "resets", ["user_id", "guild_id", "at"])
    op.create_index("ix_recount_queue_user_id", "recount_queue", ["user_id"])
