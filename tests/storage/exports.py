"""Reads a person's export back."""

import json

from storage.export import export


async def exported(db, person):
    (file,) = await export(db, person.user_id, limit=1_000_000)
    return json.loads(file.data)
