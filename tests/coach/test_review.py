"""`Review`, under a finished hand."""

import asyncio
from concurrent.futures.process import BrokenProcessPool

import pytest

from bot.computer.pool import Computers
from bot.computer.review import review
from cogs.kit import rate_limits
from tests.scenes import HOSTILE, abroad, newest, plain, shows_hostile_name_as_text, win

STOCK = "6C KD QD JD 9H 10H JH QH KH 2S 3S 4S 5S 6S 7S 9S 10S JS"


@pytest.fixture
async def thrown_away(club):
    """Alice draws instead of winning, and Bob wins."""
    alice, bob = club.members("Alice", "Bob")
    club.rig(["5C", "3C"], STOCK)
    await club.start(alice, bob, rules="classic", length="2")
    for label in ("Draw", "5C"):
        await alice.tap(label)
    await bob.tap("3C")
    return alice, bob


@pytest.fixture
def in_process(club, monkeypatch):
    """Review without a worker. Each review waits until the event is set."""
    ready = asyncio.Event()
    ready.set()

    async def reviewed(_, *arguments):
        if not ready.is_set():
            await club.env.external_wait(ready.wait(), reason="a slow review")
        return review(*arguments)

    monkeypatch.setattr(Computers, "review", reviewed)
    return ready


async def test_a_review_shows_the_position_both_moves_a_reason_and_the_gain(club, thrown_away):
    alice, _ = thrown_away
    result, before = newest(alice, "wins hand 1"), len(club.public())
    assert result.labels == ["Ready", "Details"]
    shown = await alice.tap("Review", result)
    assert shown.private
    assert len(club.public()) == before
    assert "💡 Move 1\n-# 6 of clubs on top · Bob\xa0(1)\nYou held:" in plain(shown)
    assert "Your move: Draw\nBetter: 5 of clubs\n> It empties your hand. Worth about " in plain(
        shown
    )
    assert "cards were against you" not in shown.text

    replayed = await alice.tap("Move 1", shown)
    assert replayed.id != shown.id
    assert "move 1 of 3" in replayed.text
    assert (await alice.tap("Review", replayed)).text == shown.text


async def test_each_player_gets_their_own_and_an_onlooker_none(club, thrown_away, in_process):
    alice, bob = thrown_away
    assert "no real decision" in (await bob.tap("Review")).text
    carol = club.member("Carol")
    refused = await carol.tap("Review")
    assert (refused.private, refused.text) == (
        True,
        "Only those who played this hand get a review of it.",
    )
    assert "Review" not in (await carol.tap("Replay")).labels

    table = club.state.id
    await club.wait(8)
    assert (
        "cannot find that finished hand"
        in (await alice.send_id(alice.last, f"review:{table}:2")).text
    )
    there = abroad(club, alice)
    elsewhere = await there.send_id(await there.slash("leaderboard"), f"review:{table}:1")
    assert "cannot find that finished hand" in elsewhere.text


async def test_a_quick_game_that_was_lost_to_the_cards_says_so(club, in_process):
    alice = club.member("Alice")
    club.rig(["5C 9D", "3C"], STOCK)
    await alice.slash("eights quick", rules="family")
    await alice.tap("5C")
    result = newest(alice, "wins the hand")
    shown = await alice.tap("Review", result)
    assert "The cards were against you" in shown.text
    assert shown.labels == ["Replay"]
    assert "Again" in result.labels


async def test_the_best_decision_is_named(club, in_process):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["5C 8D", "3C 4S 9S"], STOCK)
    await club.start(alice, bob, rules="family", length="1")
    await alice.tap("5C")
    await bob.tap("3C")
    await alice.tap("8D")
    said = plain(await alice.tap("Review"))
    assert "Your best decision: move 1" in said
    assert "Your move: 5 of clubs\nInstead of: 8 of diamonds" in said
    assert "It keeps your 8 of diamonds for later." in said


async def test_a_move_by_the_clock_is_left_out(club, in_process):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["5C 8D", "8S"], STOCK)
    await club.start(alice, bob, rules="classic", length="1")
    await club.wait(club.state.setup.turn_seconds + 1)
    await bob.tap("8S")
    said = (await alice.tap("Review")).text
    assert "Moves that a computer made for you are left out." in said
    assert "Your move" not in said
    assert "cards were against you" not in said


async def test_a_second_tap_starts_no_second_review(club, thrown_away, in_process):
    alice, bob = thrown_away
    result = newest(alice, "wins hand 1")
    in_process.clear()
    waiting = await alice.tap("Review", result)
    assert waiting.text == "Reviewing your hand…"
    assert "still working" in (await alice.tap("Review", result)).text
    assert (await bob.tap("Review", result)).text == "Reviewing your hand…"
    in_process.set()
    await club.env.settle()
    assert [it.id for it in alice.sees() if "Review of hand" in it.text] == [waiting.id]


async def test_a_full_queue_turns_people_away(club, thrown_away, in_process, monkeypatch):
    monkeypatch.setattr(rate_limits, "MOST_REVIEWS_WAITING", 1)
    alice, bob = thrown_away
    in_process.clear()
    await alice.tap("Review")
    assert "Wait 30 seconds" in (await bob.tap("Review")).text
    in_process.set()
    await club.env.settle()
    assert "Review of hand" in (await bob.tap("Review")).text


async def test_a_review_comes_anew_if_the_wait_was_dismissed(club, thrown_away, in_process):
    alice, _ = thrown_away
    in_process.clear()
    waiting = await alice.tap("Review")
    del club.env.backend.messages[club.channel.id][waiting.id]
    in_process.set()
    await club.env.settle()
    assert alice.last.private
    assert "Review of hand" in alice.last.text


async def test_reviews_are_limited_for_each_person(club, in_process):
    alice, bob = club.members("Alice", "Bob")
    await win(club, alice, bob)
    for _ in range(rate_limits.REVIEWS_AT_ONCE):
        assert "Review of hand" in (await alice.tap("Review")).text
    assert "too fast" in (await alice.tap("Review")).text
    assert "Review of hand" in (await bob.tap("Review")).text
    await club.wait(rate_limits.REVIEW_SECONDS)
    assert "Review of hand" in (await alice.tap("Review")).text


async def test_a_failed_review_says_so_and_can_be_tried_again(
    club, thrown_away, monkeypatch, logged_errors
):
    async def broken(*_):
        raise BrokenProcessPool

    monkeypatch.setattr(Computers, "review", broken)
    alice, _ = thrown_away
    for _ in range(2):
        assert "Please try again" in (await alice.tap("Review")).text
        assert "review" in logged_errors.pop().getMessage()


async def test_a_rivals_name_stays_text(club, in_process):
    alice, bob = club.members("Alice", HOSTILE)
    club.rig(["5C", "3C"], STOCK)
    await club.start(alice, bob, rules="classic", length="1")
    for player, label in ((alice, "Draw"), (alice, "5C"), (bob, "3C")):
        await player.tap(label)
    assert shows_hostile_name_as_text(await alice.tap("Review"))


async def test_a_hint_gives_its_reason(club):
    alice = club.member("Alice")
    club.rig(["5C 8D", "3C 4S 9S"], STOCK)
    await club.start(alice, rules="family")
    await alice.tap("Hint")
    said = plain(await alice.tap("Hint"))
    assert "would play 5 of clubs.\nIt keeps your 8 of diamonds for later." in said
