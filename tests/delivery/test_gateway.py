"""Events are read whole, but for the edits that the bot hears of and never looks at."""

import json

import pytest

from bot.delivery.calls.gateway import read_json

MESSAGE = {"id": "1453796582019235840", "content": "Łucja " * 40}


@pytest.mark.parametrize("separators", [(",", ":"), (", ", ": ")])
@pytest.mark.parametrize("number", [7, 123_456_789_012])
def test_an_edit_keeps_its_number_for_a_resume_and_loses_its_message(separators, number):
    event = {"t": "MESSAGE_UPDATE", "s": number, "op": 0, "d": MESSAGE}
    read = read_json(json.dumps(event, separators=separators))
    assert (read["t"], read["s"], read["op"]) == ("MESSAGE_UPDATE", number, 0)
    assert "content" not in read["d"]


@pytest.mark.parametrize(
    "sent",
    [
        {"t": "MESSAGE_UPDATE", "d": MESSAGE, "s": 7, "op": 0},
        {"t": "MESSAGE_UPDATE", "op": 0, "padding": "x" * 25, "s": 123_456_789, "d": MESSAGE},
        {"t": "MESSAGE_CREATE", "s": 7, "op": 0, "d": {"content": "MESSAGE_UPDATE" * 20}},
        {"content": "MESSAGE_UPDATE", "author": MESSAGE},
        [{"name": "MESSAGE_UPDATE"}, MESSAGE],
    ],
)
def test_anything_else_is_read_whole(sent):
    assert read_json(json.dumps(sent)) == sent
