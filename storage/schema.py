"""Every SQL table. Keys start with `guild_id`, a `Community`, so that its data can be purged.

Columns that identify a person carry a mark from `storage.personal`.
"""

from dataclasses import dataclass

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    and_,
    event,
    false,
    select,
    text,
)

from bot.scoring.results import LEVELS
from storage.personal import BLANKED, FOLLOWS_SNAPSHOT, KEPT, OWNER, SHARER

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _id(name: str, info: dict[str, object] | None = None) -> Column[int]:
    """A 64-bit id that is part of the primary key."""
    return Column(name, BigInteger, primary_key=True, autoincrement=False, info=info)


servers = Table(
    "servers",
    metadata,
    _id("guild_id"),
    Column("setup", Text),
    Column("language", Text),
    Column("removed_at", Double, index=True),
    Column("time_zone", Text),
)

rule_sets = Table(
    "rule_sets",
    metadata,
    _id("guild_id"),
    Column("folded_name", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("rules", Text, nullable=False),
    Column("user_id", BigInteger, index=True, info=SHARER),  # Who saved it, if that is known.
)

notes = Table(
    "notes",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

blocks = Table(
    "blocks",
    metadata,
    _id("blocked_id", KEPT),  # A person's or a server's.
    Column("at", Double, nullable=False),
)

preferences = Table(
    "preferences",
    metadata,
    _id("user_id", OWNER),
    Column("pings", Boolean, nullable=False),
    Column("words_only", Boolean, nullable=False),
    Column("hidden", Boolean, nullable=False),
    Column("auto_draw", Boolean, nullable=False, server_default=false()),
)

turn_dms = Table(
    "turn_dms",
    metadata,
    _id("user_id", OWNER),
    Column("state", Text, nullable=False),
)

challenges = Table(
    "challenges",
    metadata,
    _id("user_id", OWNER),  # Who was challenged, or mentioned for a rematch.
    Column("digest", Integer, primary_key=True),  # Of the challenger's id, or the community's.
    Column("until", Double, nullable=False, index=True),
)

tables = Table(
    "tables",
    metadata,
    _id("id"),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, index=True, unique=True),
    Column("version", Integer, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("snapshot", Text, nullable=False),
)

seating = Table(
    "seating",
    metadata,
    _id("guild_id"),
    _id("table_id"),
    _id("user_id", FOLLOWS_SNAPSHOT),
    Index(None, "user_id"),
    sqlite_with_rowid=False,
)

moves = Table(
    "moves",
    metadata,
    _id("guild_id"),
    _id("table_id"),
    Column("deal", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("notation", Text, nullable=False),
    Column("mover", Text, nullable=False),
    sqlite_with_rowid=False,
)

presences = Table(
    "comings",
    metadata,
    _id("guild_id"),
    _id("table_id"),
    Column("version", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("user_id", BigInteger, nullable=False, index=True, info=OWNER),
    Column("what", Text, nullable=False),
    Column("at", Double, nullable=False),
    sqlite_with_rowid=False,
)

deals = Table(
    "deals",
    metadata,
    _id("guild_id"),
    _id("table_id"),
    Column("number", Integer, primary_key=True),
    Column("code", Text, nullable=False),
    Column("leader", Integer, nullable=False),
    Column("ended_at", Double, nullable=False),
    Column("counts", Boolean, nullable=False),
    Column("record", Text, nullable=False),
    Index(None, "code", "ended_at"),
)

deal_scores = Table(
    "deal_scores",
    metadata,
    _id("guild_id"),
    _id("table_id"),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("name", Text, nullable=False, info=BLANKED),
    Column("user_id", BigInteger, info=SHARER),
    Column("level", Text),
    Column("penalty", Integer, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("points", Integer, nullable=False),
    Column("credited", Boolean, nullable=False),
    Column("feats", Text),  # Keys of achievements, with spaces between. Null if not looked for.
    Index(None, "user_id", "guild_id"),
    sqlite_with_rowid=False,
)

matches = Table(
    "matches",
    metadata,
    _id("guild_id"),
    _id("table_id"),
    Column("evening", BigInteger, nullable=False, index=True),
    Column("deals", Integer, nullable=False),
    Column("ended_at", Double, nullable=False),
    Column("ended_early", Boolean, nullable=False),
    Column("counts", Boolean, nullable=False),
    Column("solo_level", Text),
    Column("setup", Text, nullable=False),
    Column("purpose", Text),
    Column("purpose_key", Text),
    Column("played_out_deal", Integer),  # Where computers took over every seat, if they did.
    Column("played_out_move", Integer),
    Column("tapered", Boolean),  # Null if it was rated before repeated wins counted for less.
    Index(None, "guild_id", "ended_at", "table_id"),
)

match_scores = Table(
    "match_scores",
    metadata,
    _id("guild_id"),
    _id("table_id"),
    Column("seat", Integer, primary_key=True),
    Column("name", Text, nullable=False, info=BLANKED),
    Column("user_id", BigInteger, info=SHARER),
    Column("level", Text),
    Column("total", Integer, nullable=False),
    Column("place", Integer, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("attendance", Text, nullable=False),
    Column("rating_before", BigInteger, info=BLANKED),  # It would link a person's seats.
    Column("rating_change", BigInteger),  # Outlives its player.
    Column("withheld", Text),  # Why this seat could not win or gain.
    Column("conceded", Text),  # The seats that led when it stopped the match, with spaces between.
    Column("protected", Boolean),  # It led when another stopped the match or a partner went.
    Column("late", Boolean),  # Its person joined after the first hand. Null if not.
    Column("team", Integer),  # 0 or 1. Null without teams.
    Index(None, "user_id", "guild_id"),
    sqlite_with_rowid=False,
)

endings = Table(
    "endings",
    metadata,
    _id("guild_id"),
    _id("table_id"),
    Column("purpose", Text, nullable=False),
    Column("purpose_key", Text, nullable=False),
)

achievements = Table(
    "achievements",
    metadata,
    _id("guild_id"),
    _id("user_id", OWNER),
    Column("key", Text, primary_key=True),
    Column("progress", Integer, nullable=False),
    Column("earned_at", Double),
    Column("table_id", BigInteger),  # The match that earned it.
    Index(None, "user_id"),
    sqlite_with_rowid=False,
)

unawarded = Table(
    "unawarded",
    metadata,
    _id("guild_id"),
    Column("ended_at", Double, primary_key=True),
    _id("table_id"),
    sqlite_with_rowid=False,
)

board_removals = Table(
    "board_removals",
    metadata,
    _id("guild_id"),
    _id("user_id", OWNER),
    Column("at", Double, nullable=False),
    Column("departed", Boolean),  # They left the server. Null if a moderator removed them.
    Index(None, "user_id"),
)

bans = Table(
    "bans",
    metadata,
    _id("guild_id"),
    _id("user_id", KEPT),
    Column("until", Double),  # Null if it is for good.
    Index(None, "user_id"),
)

log_entries = Table(
    "log_entries",
    metadata,
    _id("guild_id"),
    Column("number", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("deed", Text, nullable=False),
    Column("amount", BigInteger),
    Column("undone", Boolean, nullable=False),
)

log_people = Table(
    "log_people",
    metadata,
    _id("guild_id"),
    Column("number", Integer, primary_key=True),
    Column("role", Text, primary_key=True),  # "moderator" or "player".
    Column("user_id", BigInteger, nullable=False, index=True, info=OWNER),
)

voided = Table(
    "voided",
    metadata,
    _id("guild_id"),
    _id("table_id"),
    Column("entry", Integer, nullable=False),  # Of the log.
)

resets = Table(
    "resets",
    metadata,
    _id("guild_id"),
    Column("entry", Integer, primary_key=True),
    Column("user_id", BigInteger, info=OWNER),  # Null for the whole server.
    Column("at", Double, nullable=False),
    Index(None, "user_id", "guild_id", "at"),
)

recounts = Table("recounts", metadata, _id("guild_id"), Column("since", Double, nullable=False))

recount_queue = Table(
    "recount_queue", metadata, _id("guild_id"), _id("user_id", OWNER), Index(None, "user_id")
)

seasons = Table(
    "seasons",
    metadata,
    _id("guild_id"),
    Column("month", Text, primary_key=True),
    Column("to_announce", Boolean, nullable=False),
    Column("tried_at", Double),  # When the announcement was last sent, perhaps in vain.
)

champions = Table(
    "champions",
    metadata,
    _id("guild_id"),
    Column("month", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("board", Text, nullable=False),
    Column("name", Text, nullable=False, info=BLANKED),
    Column("user_id", BigInteger, index=True, info=SHARER),
    Column("score", BigInteger, nullable=False),
)

season_roles = Table(
    "season_roles",
    metadata,
    _id("guild_id"),
    Column("role_id", BigInteger, nullable=False),
    Column("month", Text, nullable=False),  # Whose champions have it. Empty at first.
)

season_role_holders = Table(
    "season_role_holders",
    metadata,
    _id("guild_id"),
    _id("user_id", OWNER),
    Index(None, "user_id"),
)

home_posts = Table(
    "home_posts",
    metadata,
    _id("guild_id"),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False),
    Column("shown", Text),
    Column("edited_at", Double, nullable=False),
)

greetings = Table("greetings", metadata, _id("guild_id"))

ping_list = Table(
    "ping_list",
    metadata,
    _id("guild_id"),
    _id("user_id", OWNER),
    Column("topic", Text, primary_key=True),
    Column("unanswered", Integer, nullable=False),  # Pings since the person last came.
    Column("pinged_at", Double),
    Index(None, "user_id"),
)

pings = Table(
    "pings",
    metadata,
    _id("guild_id"),
    _id("user_id", OWNER),
    Column("at", Double, primary_key=True, index=True),
    Column("searched_in", BigInteger),  # The channel, if this person had others pinged to it.
    Index(None, "user_id"),
)

chosen_channels = Table(
    "chosen_channels",
    metadata,
    _id("guild_id"),
    Column("use", Text, primary_key=True),
    _id("channel_id"),
)

names = Table(
    "names",
    metadata,
    _id("guild_id"),
    _id("user_id", OWNER),
    Column("name", Text, nullable=False),
    Index(None, "user_id"),
    sqlite_with_rowid=False,
)

tournaments = Table(
    "tournaments",
    metadata,
    _id("guild_id"),
    _id("id"),
    Column("channel_id", BigInteger),  # Null once it has ended.
    Column("closed", Boolean, nullable=False, index=True),  # Its end has been shown.
    Column("since", Double, nullable=False),  # When its present wait began, or when it ended.
    Column("name", Text, nullable=False),
    Column("snapshot", Text, nullable=False),  # It has players' numbers, and names nobody.
    Column("user_id", BigInteger, index=True, info=SHARER),  # Who created it.
    Column("series_id", BigInteger),  # The id of the first night, if it repeats or once did.
)

entrants = Table(
    "entrants",
    metadata,
    _id("guild_id"),
    _id("tournament_id"),
    Column("number", Integer, primary_key=True),
    Column("name", Text, nullable=False, info=BLANKED),
    Column("user_id", BigInteger, info=SHARER),
    Column("status", Text, nullable=False),
    Column("place", Integer),
    Index(None, "user_id", "guild_id"),
    sqlite_with_rowid=False,
)

champion_roles = Table(
    "champion_roles",
    metadata,
    _id("guild_id"),
    Column("role_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, index=True, info=SHARER),  # Whom the bot last gave it to.
    Column("own", Boolean),  # Whether the bot created it.
)

daily_deals = Table(
    "daily_deals",
    metadata,
    Column("day", Text, primary_key=True),
    Column("code", Text, nullable=False),
    Column("rules", Text, nullable=False),
    Column("par", Integer, nullable=False),
    Column("sealed", Boolean, nullable=False, index=True),
)

daily_attempts = Table(
    "daily_attempts",
    metadata,
    Column("day", Text, primary_key=True),
    _id("user_id", OWNER),
    Column("table_id", BigInteger, nullable=False),
    Column("playing_in", BigInteger),  # Cleared at the end, since a streak outlives a community.
    Column("status", Text, nullable=False),
    Column("score", Integer, nullable=False),
    Column("story", Text, nullable=False),
    Column("begun_at", Double),
    Column("seen_at", Double),  # When the person last came for this deal.
    Index(None, "user_id", "day"),
    Index(None, "table_id"),
)

DAILY_SUMS = ("played", "finished", "wins", "points")

daily_totals = Table(
    "daily_totals",
    metadata,
    Column("period", Text, primary_key=True),  # A month, or "all".
    _id("user_id", OWNER),
    *(Column(name, Integer, nullable=False) for name in DAILY_SUMS),
    Index(None, "user_id"),
)

daily_shares = Table(
    "daily_shares",
    metadata,
    _id("guild_id"),
    _id("user_id", OWNER),
    Column("day", Text, primary_key=True),
    Index(None, "user_id"),
)

daily_deletions = Table(
    "daily_deletions",
    metadata,
    Column("day", Text, primary_key=True),
    Column("digest", Integer, primary_key=True),  # Of somebody who played, then deleted their data.
)

SUMS = (
    "matches",
    "wins",
    "deals",
    "deals_won",
    "points",
    "rated_matches",
    "rating_change",
    "solo_matches",
    *(f"{level}_wins" for level in LEVELS),
)


@dataclass(frozen=True, slots=True)
class BoardIndex:
    """Who is on a board and in what order, shared by its partial index and its queries."""

    order: tuple[str, ...]
    needs: tuple[str, ...] = ()  # Sums that must be above zero.

    @property
    def condition(self) -> str:
        """As literal SQL: a partial index serves only a query that spells it the same."""
        return " AND ".join(["NOT hidden", *(f"{name} > 0" for name in self.needs)])


BOARDS = {
    "rating": BoardIndex(("rating_change",), needs=("rated_matches",)),
    "wins": BoardIndex(("wins", "deals_won")),
    "points": BoardIndex(("points",), needs=("deals",)),
    "solo": BoardIndex(("hard_wins", "normal_wins", "easy_wins"), needs=("solo_matches",)),
}

standings = Table(
    "standings",
    metadata,
    _id("guild_id"),
    _id("user_id", OWNER),
    Column("period", Text, primary_key=True),
    Column("hidden", Boolean, nullable=False),
    *(Column(name, BigInteger, nullable=False) for name in SUMS),
    Index(None, "user_id"),
    *(
        Index(
            f"board_{name}",
            "guild_id",
            "period",
            *board.order,
            "user_id",
            # Without the condition's columns, SQLite fetches the row of every entry it skips.
            "hidden",
            *board.needs,
            sqlite_where=text(board.condition),
        )
        for name, board in BOARDS.items()
    ),
    sqlite_with_rowid=False,
)


@event.listens_for(standings, "before_create")
def _partial_in_any_dialect(table: Table, connection: Connection, **_: object) -> None:
    """`postgresql_where` above would load that dialect's 2 MB in a bot that uses SQLite."""
    for index in table.indexes:
        where = index.dialect_options["sqlite"]["where"]
        index.dialect_options[connection.dialect.name]["where"] = where


SCORES_OF_DEAL = and_(*(deal_scores.c[column.name] == column for column in deals.primary_key))
SCORES_OF_MATCH = and_(*(match_scores.c[column.name] == column for column in matches.primary_key))
# A finished hand is sealed while it is a daily deal that others may still play.
SEALED_CODES = select(daily_deals.c.code).filter_by(sealed=True)
