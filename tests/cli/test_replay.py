"""`crazy-eights replay`: its sentences, its JSON and its exit status."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs" / "records.md"
RECORD = {
    "format": 1,
    "rules": "action",
    "options": {"bursts": True},
    "dealer": 1,
    "hands": [["7H", "7S", "8C", "2C"], ["KS", "9D", "4C"]],
    "stock": ["7C", "3D", "9H"],
    "moves": ["7H 7S", "KS", "8C=C!", "4C!", "2C"],
}


def saved(name="hand.json", **changes):
    Path(name).write_text(json.dumps(RECORD | changes))
    return name


def test_a_whole_hand_gives_the_position_before_each_move_and_the_result(command):
    ran = command("replay", "--json", saved())
    told = json.loads(ran.out)
    assert (ran.status, len(told["positions"]), told["refused"]) == (0, 5, None)
    assert told["result"] == {"winners": [0], "penalties": [0, 9]}
    first = told["positions"][0]
    assert sorted(first.pop("playable")) == ["2C", "7H", "7S", "8C"]
    assert [sorted(hand) for hand in first.pop("hands")] == [sorted(it) for it in RECORD["hands"]]
    assert first == {
        "turn": 0,
        "direction": 1,
        "top": "7C",
        "suit": "C",
        "owed": 0,
        "skip_threat": False,
        "levels": None,
        "stock": 2,
        "can_draw": False,
        "can_pass": False,
        "open": [],
    }


def test_the_docs_show_what_replay_prints(command):
    record, shown = re.findall(r"```(?:json|text)\n(.*?)```", DOCS.read_text(), re.DOTALL)[:2]
    Path("hand.json").write_text(record)
    assert command("replay", "hand.json").out.strip() == shown.strip()


@pytest.mark.parametrize(
    ("moves", "number", "positions", "reason"),
    [
        (["7H", "KS", "4C"], 1, 2, "cannot be played"),
        (["jump"], 0, 1, "not a move"),
        ([*RECORD["moves"], "draw"], 5, 5, "hand is over"),
    ],
)
def test_the_first_illegal_move_ends_a_replay(command, moves, number, positions, reason):
    ran = command("replay", "--json", saved(moves=moves))
    told = json.loads(ran.out)
    assert (ran.status, told["refused"]["move"], len(told["positions"])) == (1, number, positions)
    assert reason in told["refused"]["reason"]
    assert f"Move {number + 1}, " in command("replay", "hand.json").out


def test_a_bad_file_outranks_an_illegal_move_and_stops_no_other(command):
    files = saved("illegal", moves=["KS"]), "missing", saved("odd", dealer=7), ".", saved()
    ran = command("replay", "--json", *files)
    lines = [json.loads(line) for line in ran.out.splitlines()]
    assert ran.status == 2
    assert ["error" in line for line in lines] == [False, True, True, True, False]
    assert 'odd is no hand record: "dealer" must be a seat' in ran.err


def test_a_file_may_be_one_mebibyte_and_no_more(command):
    Path("full").write_text(json.dumps(RECORD).ljust(1024 * 1024))
    Path("over").write_text(json.dumps(RECORD).ljust(1024 * 1024 + 1))
    assert command("replay", "full").status == 0
    ran = command("replay", "over")
    assert (ran.status, "1 MiB" in ran.err) == (2, True)


def test_a_record_saved_on_windows_is_the_same_record(command):
    Path("windows").write_text(json.dumps(RECORD, indent=1), encoding="utf-8-sig", newline="\r\n")
    assert command("replay", "--json", "windows") == command("replay", "--json", saved())


def test_names_and_moves_are_printed_as_text(command):
    ran = command("replay", saved("[bold]a\x1b[2J", moves=["[/red]\x1b[2J"]), "[/b]\n")
    assert ran.out.startswith("[bold]a\\x1b[2J\n")
    assert "[/red]" in ran.out
    assert "\x1b" not in ran.out
    assert ran.err.startswith("[/b]\\n is no hand record")


@pytest.mark.parametrize("level", ["easy", "Normal", "HARD"])
def test_a_suggestion_is_a_legal_next_move_until_the_hand_is_over(command, level):
    ran = command("replay", "--json", "--suggest", level, saved("open", moves=[]), saved())
    move, none = (json.loads(line)["suggestion"] for line in ran.out.splitlines())
    assert none is None
    assert command("replay", saved(moves=[move])).status == 0
    assert f"({level.lower()}): {move}" in command("replay", "--suggest", level, "open").out


def test_replay_loads_neither_discord_nor_the_database():
    arguments = [sys.executable, "-X", "importtime", "-m", "bot", "replay", saved()]
    ran = subprocess.run(arguments, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "bot.engine.play" in loaded
    assert not loaded & {"discord", "sqlalchemy", "pydantic_settings", "PIL"}


def test_a_hand_that_a_limit_stopped_says_so(command):
    file = saved(stock=["7C"], moves=["8C=H", "draw"], reshuffles=[["7C"]], reshuffle_limit=1)
    assert "stopped after too many reshuffles" in command("replay", file).out


THROWN_AWAY = {
    "rules": "classic",
    "options": {},
    "hands": [["5C"], ["3C"]],
    "stock": ["6C", "KD", "QD", "JD", "9H", "10H"],
    "moves": ["draw", "5C", "3C"],
}


def test_a_review_gives_the_index_both_moves_and_the_gain(command):
    one_hand = THROWN_AWAY | {"options": {"length": {"hands": 1}}}  # The gain is then a chance.
    ran = command("replay", "--json", "--review", "0", saved(**one_hand))
    told = json.loads(ran.out)
    (moment,) = told["review"]
    assert moment.pop("gain") > 0.2
    assert moment == {"move": 0, "played": "draw", "better": "5C"}
    assert (ran.status, told["lost_to_the_cards"]) == (0, False)
    assert json.loads(command("replay", "--json", "--review", "1", "hand.json").out)["review"] == []


def test_a_review_in_sentences_gives_the_reason(command):
    said = re.sub(r"\n +", " ", command("replay", "--review", "0", saved(**THROWN_AWAY)).out)
    assert "Move 1, with 5C on 6C: Your move: Draw Better: 5 of clubs It empties your hand." in said


def test_a_review_goes_as_far_as_an_illegal_move(command):
    file = saved(**THROWN_AWAY | {"moves": ["draw", "nonsense"]})
    ran = command("replay", "--json", "--review", "0", file)
    assert (ran.status, [it["move"] for it in json.loads(ran.out)["review"]]) == (1, [0])


def test_a_review_of_a_seat_that_is_not_there_is_refused(command):
    ran = command("replay", "--json", "--review", "2", saved())
    assert (ran.status, json.loads(ran.out)) == (2, {"error": "its seats are 0 to 1"})
    assert command("replay", "--review", "-1", "hand.json").status == 2


@pytest.mark.parametrize("file", sorted(DOCS.parents[1].glob("tests/releases/*/records/*.json")))
def test_a_record_of_an_earlier_release_can_be_reviewed(command, monkeypatch, file):
    few = {"MOST_DECISIONS": 2, "MOST_BATCHES": 2, "SURVEY_GUESSES": (24, 24), "BATCH": 24}
    for name, value in few.items():
        monkeypatch.setattr(f"bot.computer.review.{name}", value)
    ran = command("replay", "--review", "0", str(file))
    assert ran.status == 0
    assert re.search(
        r"Review of seat 1 \(--review 0\)\. (Here is|I found no|This hand was lost)", ran.out
    )
