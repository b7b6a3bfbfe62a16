"""Reading hand records: as people write them, and what is no record."""

import json

import pytest

from bot.engine.legality import Fault
from bot.engine.records import RecordError, read_record, write_record
from bot.engine.replay import replay

RECORD = {
    "format": 1,
    "rules": "action",
    "options": {"bursts": True},
    "dealer": 1,
    "hands": [["7H", "7S", "8C", "2C"], ["KS", "9D", "4C"]],
    "stock": ["7C", "3D", "9H"],
    "moves": ["7H 7S", "KS", "8C=C!", "4C!", "2C"],
}
SEVEN_TO_KING = dict.fromkeys(["7", "8", "9", "10", "J", "K"], 1)


def replayed(**changes):
    return replay(read_record(json.dumps(RECORD | changes)))


@pytest.mark.parametrize(
    "save",
    [
        str.lower,
        lambda text: text.replace("action", " Action ").replace("8C=C!", " 8c = c ! "),
        lambda text: b"\xef\xbb\xbf\r\n" + text.replace(", ", ",\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace(": 1", ": 1.0"),
        lambda text: text.replace("7H", "\uff17\uff28"),  # As a Japanese keyboard types it.
        lambda text: text.replace('"bursts": true', '"Bursts": "TRUE"'),
    ],
)
def test_a_record_reads_the_same_however_it_was_typed_or_saved(save):
    played = replay(read_record(save(json.dumps(RECORD))))
    assert played == replayed()
    assert played.positions[-1].outcome.penalties == (0, 9)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2}, "reads format 1"),
        ({"format": True}, "reads format 1"),
        ({"format": "1"}, "without quotes"),
        ({"rules": "poker"}, "is not one of"),
        ({"stock": None}, '"stock" is missing'),
        ({"extra": 1}, '"extra" is not a field'),
        ({"Dealer": 1}, '"dealer" is given twice'),
        ({"dealer": 2}, "seat from 0 to 1"),
        ({"dealer": True}, "seat from 0 to 1"),
        ({"hands": [["7H"]]}, "seats 2 to 8, not 1"),
        ({"hands": [["7H"]] * 9}, "seats 2 to 8, not 9"),
        ({"hands": [["7H"], []]}, "seat 1 is empty"),
        ({"hands": [["7H"], ["1X"]]}, 'seat 1 holds "1X", which is not a card'),
        ({"hands": "7H"}, '"hands" must be a list'),
        ({"stock": ["7C"] * 500}, "more than 500 cards"),
        ({"stock": []}, "no card that can be the starter"),
        ({"rules": "family", "stock": ["8C", "8D", "JK"]}, "no card that can be the starter"),
        ({"options": []}, "must be an object"),
        ({"options": {"colour": 1}}, 'no option "colour"'),
        ({"options": {"draws": 3}}, "needs draws to be 1"),
        ({"options": {"draws": True}}, "option draws"),
        ({"options": {"deal": 9}}, "option deal"),
        ({"options": {"wild": "Q"}}, "Q cannot be both wild and skip"),
        ({"options": {"skip": "A"}}, "A cannot be both skip and reverse"),
        ({"options": {"pickups": {"A": 1}}}, "A cannot be both reverse and pickup"),
        ({"options": {"pickups": {"8S": 1}}}, "8 cannot be both wild and pickup"),
        ({"options": {"pickups": {"JK": 1}}}, "needs jokers to be true"),
        ({"options": {"pickups": {"2": 8}}}, "option pickups"),
        ({"options": {"pickups": ["2"]}}, "option pickups"),
        ({"options": {"deal": 2}}, "option deal"),
        ({"options": {"pack": 32}}, "rank 2 has a role, but is not in a pack of 32"),
        ({"rules": "prsi", "options": {"cancel": ["6H"]}}, "card 6H has a role, but is not in"),
        ({"options": {"again": "Q"}}, "Q cannot be both skip and playagain"),
        ({"options": {"cancel": ["8H"]}}, "8 cannot be both wild and cancel"),
        ({"options": {"cancel": ["JK"]}}, "option cancel"),
        ({"options": {"cancel": ["JH", "jh"]}}, "given twice"),
        ({"rules": "switch", "options": {"cancel": ["JS"]}}, "JS cannot be both pickup and cancel"),
        ({"rules": "party", "options": {"cancel": ["JH"]}}, "needs pass_on_pickups to be true"),
        ({"options": {"runs": True}}, "runs needs bursts to be true"),
        ({"rules": "classic", "options": {"after_draw": "drawn_only"}}, "needs draws to be 1"),
        ({"rules": "family", "options": {"countdown": 5}}, "needs reshuffle to be true"),
        ({"rules": "prsi", "options": {"countdown": 5}}, "needs pack to be 52"),
        ({"options": {"values": {"J": 101}}}, "0 to 100 points"),
        ({"options": {"values": {"JH": 1}}}, "option values"),
        ({"options": {"call_penalty": 0}}, "option call_penalty"),
        ({"rules": "prsi", "options": {"pickups": SEVEN_TO_KING}}, "no plain card"),
        ({"options": {"length": {"hands": 21}}}, "1 to 20 hands"),
        ({"options": {"length": {"points": 49}}}, "50 to 1000 points"),
        ({"options": {"length": 3}}, "option length"),
        ({"stock": ["7C"], "moves": ["8C=H", "draw"]}, "reshuffle 1 is needed"),
        ({"stock": ["7C"], "moves": ["8C=H", "draw"], "reshuffles": [["8C"]]}, "exactly .*: 7C"),
    ],
)
def test_what_is_no_record_is_refused_with_the_cause(changes, cause):
    with pytest.raises(RecordError, match=cause):
        replayed(**changes)


def test_the_four_basic_roles_may_fill_a_whole_pack():
    pickups = dict.fromkeys(["2", "3", "4", "5", "6", "7", "9", "10", "J", "K"], 1)
    assert replayed(options={"pickups": pickups}, moves=[]).positions[0].owed == 1
    with pytest.raises(RecordError, match="no plain card"):
        replayed(options={"pickups": pickups, "starter": "plain"})


def test_a_record_may_hold_five_hundred_cards():
    assert len(replayed(stock=["7C"] * 493).positions[0].stock) == 492


def test_a_pick_up_starter_that_empties_the_stock_takes_what_there_is():
    start = replayed(rules="party", stock=["2D", "3D"], moves=[]).positions[0]
    assert (len(start.hands[0]), start.turn) == (5, 1)


@pytest.mark.parametrize("text", ["", "[]", "[" * 100_000, b"\xff\x00\xfe"], ids=range(4))
def test_what_is_no_json_object_is_refused(text):
    with pytest.raises(RecordError, match="JSON"):
        read_record(text)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"moves": ["7X"]}, Fault.UNREADABLE),
        ({"moves": [""]}, Fault.UNREADABLE),
        ({"moves": [7]}, Fault.UNREADABLE),
        ({"moves": ["=H!"]}, Fault.UNREADABLE),
        ({"moves": ["=H"]}, Fault.NOTHING_TO_NAME),
        ({"moves": ["KS"]}, Fault.NOT_HELD),
        ({"moves": ["7H 7H"]}, Fault.NOT_HELD),
        ({"moves": ["7H=H"]}, Fault.NOT_WILD),
        ({"moves": ["7H 2C"]}, Fault.BAD_BURST),
        ({"moves": ["7H 7S"], "options": {}}, Fault.NO_BURSTS),
        ({"moves": ["pass"]}, Fault.MUST_PLAY),
        ({"moves": ["7H", "pass"]}, Fault.MUST_DRAW),
        ({"moves": ["2C", "pass"]}, Fault.CARDS_OWED),
        ({"moves": ["draw"], "stock": ["8D", "3D"]}, Fault.NAME_FIRST),
        ({"moves": ["draw"], "stock": ["7C"]}, Fault.NOTHING_TO_DRAW),
        ({"moves": [*RECORD["moves"], "draw"]}, Fault.DEAL_OVER),
    ],
)
def test_an_illegal_move_stops_the_replay_with_its_reason(changes, fault):
    played = replayed(**changes)
    assert (played.refused, len(played.positions)) == (fault, len(changes["moves"]))


def test_a_record_is_written_with_the_fields_that_the_rules_name():
    written = write_record(read_record(json.dumps(RECORD)))
    assert json.loads(written) == RECORD | {"reshuffles": []}
