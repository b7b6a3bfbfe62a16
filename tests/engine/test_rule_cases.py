"""The worked cases of the rules, each a hand record and what its replay must show."""

import json
from pathlib import Path

import pytest

from bot.engine.facing import SkipThreat
from bot.engine.legality import offer
from bot.engine.records import read_record
from bot.engine.replay import replay

CASES = [
    case
    for file in ("rule-cases.json", "game-cases.json", "party-cases.json")
    for case in json.loads(Path(__file__).with_name(file).read_bytes())["cases"]
]


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_a_worked_case_replays_as_the_rules_say(case):
    played = replay(read_record(json.dumps(case["record"])))
    last = played.positions[-1]
    offered, outcome = offer(last), last.outcome
    seen = {
        "turn": last.turn,
        "direction": last.direction,
        "top": last.top,
        "suit": last.suit,
        "owed": last.owed,
        "skip_threat": last.threat == SkipThreat(),
        "levels": [*last.levels],
        "stock": len(last.stock),
        "open": [it.seat for it in last.open],
        "hands": [sorted(hand) for hand in last.hands],
        "counts": [len(hand) for hand in last.hands],
        "playable": sorted(offered.playable),
        "can_draw": offered.can_draw,
        "can_pass": offered.can_pass,
        "result": outcome and {"winners": [*outcome.winners], "penalties": [*outcome.penalties]},
        "refused": len(played.positions) - 1 if played.refused else None,
    }
    expected = {"refused": None, **case["expect"]}
    if "playable" in expected:
        expected["playable"] = sorted(expected["playable"])
    assert {name: seen[name] for name in expected} == expected
