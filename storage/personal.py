"""The marks on columns of personal data, from which export and deletion follow.

A table about people marks the column with the person's id. Their rows are then in their export,
and the mark says what deleting their data does to those rows.
"""

from sqlalchemy import Column, MetaData, Table

Mark = dict[str, object]

# The row is this person's alone, and is deleted.
OWNER: Mark = {"personal": "owner"}
# The row is part of other people's results too. It stays, without the id and the BLANKED columns.
SHARER: Mark = {"personal": "sharer"}
BLANKED: Mark = {"personal": "blanked"}
# The row goes when the person is taken out of a table's snapshot, which storage cannot edit.
FOLLOWS_SNAPSHOT: Mark = {"personal": "follows snapshot"}
# The row holds somebody else's decision about the person, so deleting their data leaves it.
KEPT: Mark = {"personal": "kept"}


def person_columns(metadata: MetaData) -> list[Column[int]]:
    """For each table about people, the column that says whom a row is about."""
    columns = (column for table in metadata.tables.values() for column in table.c)
    return [it for it in columns if it.info in (OWNER, SHARER, FOLLOWS_SNAPSHOT, KEPT)]


def blanks(table: Table) -> dict[str, str | None]:
    """The values that take a person out of a shared row."""
    marked = (column for column in table.c if column.info in (SHARER, BLANKED))
    return {column.name: None if column.nullable else "" for column in marked}
