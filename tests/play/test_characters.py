"""Computers have faces, levels and remarks; people who share a name have numbers."""

import re

import pytest

from tests.scenes import plain, ranking, win


async def remarks_of_a_hand(club, alice):
    """Play a hand against three computers. Return the remarks seen."""
    said = set()

    async def listen(_):
        said.update(re.findall(r"^> (\w+): “(.+)”$", plain(club.table), re.MULTILINE))

    await club.start(alice, rules="party", length="1", computers=3)
    await club.play_out(alice, each_step=listen)
    return said


async def test_each_computer_has_its_own_face_and_shows_its_level(club):
    await club.start(club.member("Alice"), computers=2, level="easy")
    seats = club.table.parts(10)[1]["content"]
    assert re.findall(r"<:(computer_\w+):\d+> (\w+ \(\w+\))", seats) == [
        ("computer_maple", "Maple (easy)"),
        ("computer_birch", "Birch (easy)"),
    ]


@pytest.mark.parametrize("quiet", [False, True])
async def test_computers_remark_on_the_table_unless_the_server_wants_quiet(club, quiet):
    alice = club.member("Alice", manage_guild=True)
    if quiet:
        await alice.slash("eights-settings")
        await alice.pick("Remarks", "Computers keep quiet")
    said = await remarks_of_a_hand(club, alice)
    assert bool(said) is not quiet
    assert {name for name, _ in said} <= {"Maple", "Birch", "Cedar"}
    assert not [seen for seen in club.public() if "“" in seen.text]


async def test_a_server_that_has_asked_for_quiet_gets_it_in_a_rematch_too(club):
    alice = club.member("Alice", manage_guild=True)
    await win(club, alice, computers=1)
    await alice.slash("eights-settings")
    await alice.pick("Remarks", "Computers keep quiet")
    await alice.tap("Rematch")
    assert not club.state.setup.remarks


async def test_two_people_with_one_name_are_told_apart_in_the_lobby_and_at_the_table(club):
    first, second, third = club.members("Sam", "sam", "Sam #1")
    club.rig(["7C 4D 5D", "3S 4S", "5S 6S"], "6C 2D")
    await club.lobby(second, first, third)
    assert "sam #3 · host\n👤 Sam #2\n👤 Sam \\#1" in club.public()[0].text
    await second.tap("Start")
    await second.tap("7C")
    assert "**Sam #2** to play" in club.table.text
    assert "sam #3 played" in club.table.text
    assert "You, Sam #2" in first.hand.text


async def test_two_people_with_one_name_are_told_apart_on_the_board_and_in_a_replay(club):
    first, second = club.members("Sam", "Sam")
    await win(club, second, first)
    board = await first.slash("leaderboard")
    assert [name for _, name, _ in ranking(board)] == ["Sam #2", "Sam #1"]
    assert "Sam #1 dealt" in (await first.tap("Replay")).text
