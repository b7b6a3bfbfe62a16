"""No table of personal data can be left out of export and deletion."""

import pytest
from sqlalchemy import BigInteger, Column, MetaData, Table, Text, insert

from storage import people, schema
from storage.personal import BLANKED, FOLLOWS_SNAPSHOT, KEPT, OWNER, SHARER
from tests.storage.exports import exported
from tests.storage.scenes import ANN, BOB, everything

# List a table here only if none of its columns identifies a person.
ABOUT_NOBODY = {"servers", "notes", "moves", "deals", "matches", "endings", "unawarded"}
# A snapshot names people. `seating` lists them, and the bot edits the snapshot itself.
ABOUT_NOBODY |= {"tables"}
ABOUT_NOBODY |= {"seasons", "chosen_channels", "daily_deals", "daily_deletions"}
ABOUT_NOBODY |= {"log_entries", "voided", "recounts"}
ABOUT_NOBODY |= {"home_posts", "greetings", "season_roles"}
NAMES_OF_THINGS = {"rule_sets.name", "rule_sets.folded_name", "tournaments.name"}
IDS_OF_THINGS = {"guild_id", "channel_id", "table_id", "tournament_id", "role_id", "message_id"}
IDS_OF_THINGS |= {"series_id"}


def forgotten(metadata):
    """The tables and columns that export or deletion would miss."""
    missed = set()
    for table in metadata.tables.values():
        ids = [it for it in table.c if it.info in (OWNER, SHARER, FOLLOWS_SNAPSHOT, KEPT)]
        if len(ids) != (0 if table.name in ABOUT_NOBODY else 1):
            missed.add(table.name)
        shared = any(it.info == SHARER for it in ids)
        for column in table.c:
            is_id = column.name.endswith("_id") and column.name not in IDS_OF_THINGS
            is_name = column.name.endswith("name") and str(column) not in NAMES_OF_THINGS
            if (is_id or (shared and is_name)) and not column.info:
                missed.add(str(column))
    return missed


def test_every_table_is_marked_or_known_to_be_about_nobody():
    assert forgotten(schema.metadata) == set()


@pytest.mark.parametrize(
    ("columns", "missed"),
    [
        ({"winner": None}, "trophies"),
        ({"user_id": OWNER, "rival_id": None}, "trophies.rival_id"),
        ({"user_id": SHARER, "name": None}, "trophies.name"),
    ],
)
def test_a_new_table_with_a_missing_mark_is_noticed(columns, missed):
    metadata = MetaData()
    Table("trophies", metadata, *(Column(name, Text, info=it) for name, it in columns.items()))
    assert forgotten(metadata) == {missed}


@pytest.mark.parametrize(
    ("mark", "left"),
    [(OWNER, set()), (SHARER, {(None, "", "gold")}), (KEPT, {(ANN.user_id, "Ann", "gold")})],
)
async def test_a_new_marked_table_is_exported_and_deleted_with_no_other_change(db, mark, left):
    trophies = Table(
        "trophies",
        schema.metadata,
        Column("user_id", BigInteger, info=mark),
        Column("name", Text, nullable=False, info=BLANKED),
        Column("metal", Text),
    )
    try:
        won = [(ANN.user_id, "Ann", "gold"), (BOB.user_id, "Bob", "tin")]
        await db.write(trophies.create)
        await db.write(lambda connection: connection.execute(insert(trophies).values(won)))
        assert (await exported(db, ANN))["trophies"] == [
            {"user_id": str(ANN.user_id), "name": "Ann", "metal": "gold"}
        ]
        await db.write(people.forget, ANN.user_id)
        assert (await db.read(everything))["trophies"] == {won[1], *left}
    finally:
        schema.metadata.remove(trophies)
