"""An export in files that fit a limit."""

import gzip
import json
from dataclasses import replace

import pytest

from storage import export, ping_list
from tests.storage.exports import exported
from tests.storage.scenes import ANN, BOB, GUILD, NOW, played


@pytest.mark.parametrize("limit", [600, 900])
async def test_an_export_over_the_limit_comes_in_whole_json_files_that_lose_no_row(
    db, limit, monkeypatch
):
    monkeypatch.setattr(export, "BATCH", 3)
    for number in range(12):
        game = played(replace(ANN, name='Å"}, {\n🂡'), BOB)
        await db.save(replace(game, at=game.at + number))
    whole = await exported(db, ANN)
    assert len(whole["matches"]) == len(whole["moves"]) == 12
    assert whole["names"][0]["name"] == 'Å"}, {\n🂡'

    files = await export.export(db, ANN.user_id, limit)

    assert len(files) > 1
    assert max(len(file.data) for file in files) <= limit
    joined = {}
    for file in files:
        for key, value in json.loads(gzip.decompress(file.data)).items():
            joined[key] = joined.get(key, []) + value if isinstance(value, list) else value
    assert joined == whole


async def test_a_channels_id_is_text_which_no_reader_of_json_will_round(db):
    await db.write(ping_list.note_search, GUILD, 2**62 + 1, ANN.user_id, NOW)
    (search,) = (await exported(db, ANN))["pings"]
    assert search["searched_in"] == str(2**62 + 1)


async def test_someone_who_never_played_gets_every_list_empty(db):
    data = await exported(db, ANN)
    assert data.pop("user_id") == str(ANN.user_id)
    assert data.pop("preferences")["pings"]
    released = {"names", "standings", "matches", "deals", "moves", "comings", "open_tables"}
    assert released <= data.keys()
    assert not any(data.values())


async def test_the_moves_are_streamed_without_sorting_them_all_first(sqlite_url, start):
    def plan(connection):
        query = export.sections(ANN.user_id)["moves"]
        sql = query.compile(connection, compile_kwargs={"literal_binds": True})
        return [step.detail for step in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}")]

    steps = await (await start(sqlite_url)).read(plan)
    assert "(user_id=?)" in steps[0]
    assert "USE TEMP B-TREE FOR ORDER BY" not in steps  # Sorting each deal's by itself is fine.
