"""Hands that nobody can win end soon, and those of the first release still replay."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from bot.computer.levels import Level
from bot.computer.players import choose
from bot.engine.match import Match
from bot.engine.moves import read_move
from bot.engine.options import with_options
from bot.engine.position import Limit, Outcome
from bot.engine.presets import Preset
from bot.engine.records import Record, RecordError, read_record, write_record
from bot.engine.replay import replay
from bot.engine.rules import PRESETS
from bot.engine.views import SeatView
from bot.tables.state.snapshots import Unreadable, read_table, write_table

RELEASED = Path(__file__).with_name("released")  # Written by a830acc: one hand, live and ended.
RECORD = (RELEASED / "cycling-record.json").read_text()
MIGRATION = import_module("storage.migrations.versions.0008_one_form")
STORED = json.loads((RELEASED / "cycling-table.json").read_text())
TABLE = json.dumps(MIGRATION.regrouped(STORED), separators=(",", ":"))
CYCLING = with_options(PRESETS[Preset.PARTY], {"pickups": dict.fromkeys("2345", 5)})
RESULT = Outcome((0,), (319, 509), blocked=True, stopped_by=Limit.MOVES)


def test_a_cycling_hand_is_stopped_at_its_fifteenth_reshuffle_and_replays_so():
    match = Match.begin("0", CYCLING, 2)
    while not match.deal.position.outcome:
        assert len(match.deal.position.reshuffles) < 15
        match = match.after(choose(Level.NORMAL, SeatView.of(match, match.deal.position.turn)))
    end = match.deal.position
    assert (end.outcome.stopped_by, len(end.reshuffles)) == (Limit.RESHUFFLES, 15)
    assert end.moves < 100
    assert replay(read_record(write_record(Record.of(match.deal)))).positions[-1] == end


@pytest.mark.parametrize("preset", Preset)
def test_only_the_party_games_have_a_limit_on_reshuffles_and_none_a_warning_for_four(preset):
    party_game = preset in ("swap", "mayhem", "crates")
    assert PRESETS[preset].reshuffle_limit == (15 if party_game else None)
    assert not PRESETS[preset].heavy_pickups(4)


def test_a_released_record_of_the_same_hand_replays_to_its_two_thousandth_move():
    played = replay(read_record(RECORD))
    assert (played.refused, played.positions[-1].outcome) == (None, RESULT)


def test_a_released_live_hand_plays_on_to_the_same_end_and_only_the_next_is_limited():
    table, moves = read_table(TABLE), json.loads(RECORD)["moves"]
    match = table.match
    assert list(match.deal.moves) == moves[:400]
    assert read_table(write_table(table)) == table
    for move in moves[400:]:
        match = match.after(read_move(move))
    assert match.deal.position.outcome == RESULT
    assert json.loads(write_record(Record.of(match.deal))) == json.loads(RECORD)
    assert match.next_deal().deal.position.reshuffle_limit == 15


def test_a_move_adds_only_its_notation_to_a_snapshot():
    assert len(write_table(read_table(TABLE))) < 1500 + 400 * len('"10H=C",')


def test_a_snapshot_with_an_illegal_move_is_unreadable():
    with pytest.raises(Unreadable, match="move 0 of its deal is illegal"):
        read_table(TABLE.replace('"moves":["', '"moves":["pass","'))


@pytest.mark.parametrize("limit", [0, "15", True])
def test_a_limit_that_is_no_number_of_reshuffles_is_refused(limit):
    with pytest.raises(RecordError, match="reshuffle_limit"):
        read_record(json.dumps(json.loads(RECORD) | {"reshuffle_limit": limit}))
