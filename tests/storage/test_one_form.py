"""Migration 0008 puts what the release fixtures happen to lack into today's form too."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from importlib import import_module

import pytest

from bot.tables.opening import rule_sets
from bot.tables.state.end import Ending
from bot.tables.state.modes import Purpose
from bot.tables.state.origin import ChosenDeal
from bot.tables.state.outbox import News
from bot.tables.state.setup import Setup
from bot.tables.state.snapshots import read_rules, read_table, write_setup
from storage.database import Database
from tests.releases.server import FOLDER
from tests.tables.scenes import CLASSIC

regrouped = import_module("storage.migrations.versions.0008_one_form").regrouped
LOBBY = {
    **dict.fromkeys(["id", "guild_id", "channel_id", "host", "evening"], 1),
    "language": "en",
    "setup": json.loads(write_setup(Setup(CLASSIC))),
    "seats": [{"name": "set_aside", "user_id": 1}],
    "touched_at": 50,
}
CHOSEN = {"code": "CODE", "dealer": 2, "seats": 3}


def migrated(**stored):
    return read_table(json.dumps(regrouped(json.loads(json.dumps(LOBBY | stored)))))


def test_the_old_words_are_replaced_but_not_in_a_name():
    table = migrated(
        ending="called_off",
        ended_by=1,
        proposal={"ending": "called_off", "until": 9, "agreed": [0]},
        notices=[{"number": 0, "news": it, "to": []} for it in ("set_aside", "not_called_off")],
    )
    assert table.end.how is table.end.proposal.ending is Ending.NO_RESULT
    assert [it.news for it in table.outbox.notices] == [News.ON_HOLD, News.NO_RESULT_REFUSED]
    assert (table.seats[0].name, table.end.by, table.origin.opened_at) == ("set_aside", 1, 50)


@pytest.mark.parametrize(
    ("stored", "purpose"),
    [
        ({"hinted": True}, Purpose.SHARED_DEAL),
        ({"chosen": CHOSEN}, Purpose.SHARED_DEAL),
        ({"chosen": CHOSEN, "purpose": "quick"}, Purpose.PRACTICE),
    ],
)
def test_a_table_that_did_not_count_still_does_not(stored, purpose):
    table = migrated(**stored)
    assert (table.origin.purpose, table.mode.counts) == (purpose, False)


def test_a_shared_deal_keeps_its_seats_or_else_gets_the_leaders():
    assert migrated(chosen=CHOSEN).origin.chosen == ChosenDeal("CODE", 2, 3, 0, 0)
    chosen = migrated(chosen=CHOSEN | {"sharer": 2, "seat": 1}).origin.chosen
    assert (chosen.sharer, chosen.host_seat) == (2, 1)


async def test_a_default_gets_its_sets_name_and_marks_their_words_and_damage_stays(tmp_path):
    path = shutil.copy(FOLDER / "a830acc" / "games.db", tmp_path)
    marks = "SELECT attendance FROM match_scores WHERE seat < 2 GROUP BY seat ORDER BY seat"
    with closing(sqlite3.connect(path)) as db, db:
        community, rules = db.execute("SELECT guild_id, rules FROM rule_sets").fetchone()
        default = Setup(read_rules(rules), 300)
        db.execute("UPDATE servers SET setup = ?", [write_setup(default)])
        db.execute("UPDATE match_scores SET attendance = iif(seat, 'gone', 'left')")
        db.execute("UPDATE tables SET snapshot = '{\"id\": 1'")
    database = await Database.open(f"sqlite:///{path}")
    assert await rule_sets.load_default(database, community) == replace(default, rule_set="Ours")
    await database.close()
    with closing(sqlite3.connect(path)) as db:
        assert db.execute(marks).fetchall() == [("forfeited",), ("left",)]
        assert db.execute("SELECT DISTINCT snapshot FROM tables").fetchall() == [('{"id": 1',)]
