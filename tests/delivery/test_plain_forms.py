"""A screen that cannot be drawn, or that Discord will not take, holds nobody up."""

from functools import partial

import pytest
import simcord

from bot.screens.kit.words import Words
from tests.delivery.test_errors import ANSWER, EDIT

EXCUSE = "I could not show everything here"


def fail(*_, **__):
    raise ZeroDivisionError


def forgive(logged_errors):
    assert {it.exc_info[0] for it in logged_errors} == {ZeroDivisionError}
    logged_errors.clear()


async def test_a_whole_match_is_played_and_rematched_while_no_screen_can_be_drawn(
    club, monkeypatch, logged_errors
):
    for broken in ("among", "name", "label"):
        monkeypatch.setattr(Words, broken, fail)
    monkeypatch.setattr("bot.screens.setup.host_panel.host_panel", fail)
    alice, bob = club.members("Alice", "Bob")
    club.rig(["8C 2H 3H", "9C 4H 5S"], "KC KD KH KS")
    await club.start(alice, bob, length="1 hand")
    assert EXCUSE in club.table.text
    await alice.tap("8 → hearts")
    assert "suit changed to hearts" in club.table.text
    assert "9 of clubs" in bob.last.text
    assert not any("9 of clubs" in seen.text for seen in club.public())
    for player, card in [(bob, "4H"), (alice, "2H"), (bob, "Draw")]:
        await player.tap(card)
    await club.play_out(alice, bob)
    assert ["The hand is over" in it.text for it in club.public()].count(True) == 1
    await bob.tap("Rematch")
    assert club.state.host == bob.id
    forgive(logged_errors)


async def test_a_quick_game_is_played_to_its_end_in_plain_form(club, monkeypatch, logged_errors):
    monkeypatch.setattr("bot.screens.play.narration.latest_turns", fail)
    alice = club.member("Alice")
    club.rig(["2C", "9C 3C"], "KC KD KH KS")
    assert "King of clubs on top" in (await alice.slash("eights quick")).text
    await alice.tap("2C")
    assert "The match is over" in alice.last.text
    assert len(club.bot.services.tables) == 0
    forgive(logged_errors)


async def test_a_name_that_cannot_be_drawn_is_left_out_and_the_rest_is_kept(
    club, under_way, monkeypatch, logged_errors
):
    alice, _ = await under_way()
    name = Words.name
    monkeypatch.setattr(Words, "name", lambda w, *who: name(w, *who) if w.nameless else fail())
    await alice.move()
    assert "A player #1 played" in club.table.text
    forgive(logged_errors)


@pytest.mark.parametrize(
    ("broken", "plain"),
    [
        ("bot.delivery.updates.endings.match_ending", True),
        ("bot.delivery.updates.endings.newly_earned", False),
        ("bot.delivery.updates.endings.podium_of", False),
    ],
)
async def test_a_result_is_posted_though_its_data_cannot_be_gathered(
    club, monkeypatch, logged_errors, broken, plain
):
    async def fail_to_gather(*_):
        fail()

    monkeypatch.setattr(broken, fail_to_gather)
    alice, bob = club.members("Alice", "Bob")
    club.rig(["2C 3C", "4C 5C 6C"], "KC KD")
    await club.start(alice, bob, rules="family", length="2 hands")
    await club.play_out(alice, bob)
    result = club.public()[-1]
    assert ("Rematch" in result.labels, EXCUSE in result.text) == (True, plain)
    forgive(logged_errors)


async def test_a_notice_that_cannot_be_drawn_keeps_its_buttons(
    club, under_way, monkeypatch, logged_errors
):
    (alice,) = await under_way(1)
    monkeypatch.setattr("bot.screens.play.notices._sentence", fail)
    bob = club.member("Bob")
    await bob.tap("Join")
    await alice.tap("Let them in")
    assert bob.id in club.state.present
    forgive(logged_errors)


async def test_a_tournament_whose_post_cannot_be_drawn_can_be_entered(
    club, monkeypatch, logged_errors
):
    monkeypatch.setattr("bot.tournaments.screens.post.post", fail)
    olga = club.member("Olga", manage_guild=True, manage_events=True)
    await olga.slash("tournament create", name="Cup")
    assert "Withdraw" in (await club.member("Ann").tap("Sign up")).labels
    forgive(logged_errors)


async def test_a_reply_that_cannot_be_drawn_is_an_apology(club, monkeypatch, logged_errors):
    monkeypatch.setattr("cogs.settings.server_settings.settings_screen", fail)
    olga = club.member("Olga", manage_guild=True)
    assert "Sorry" in (await olga.slash("eights-settings")).text
    forgive(logged_errors)


@pytest.mark.parametrize("code", [20031, 200000, 240000, 50035])
async def test_a_table_whose_words_are_refused_is_shown_without_names(club, under_way, code):
    alice, _ = await under_way()
    club.env.inject_error(*EDIT, status=400, code=code, times=2 if code == 50035 else 1)
    await alice.move()
    assert "A player #1 played" in club.table.text


async def test_a_hand_that_is_refused_in_every_form_comes_plain(club, under_way):
    alice, _ = await under_way()
    club.env.inject_error(*ANSWER, status=400, code=50035, times=3)
    assert EXCUSE in (await alice.tap("2C")).text


async def test_a_result_that_always_gets_a_500_is_posted_plain(club, under_way, monkeypatch):
    alice, bob = await under_way(length="1 hand")

    def choke_on_the_result(write, *args, **message):
        if "wins the match" in str((args, message)):
            raise simcord.BackendError(500, 0, "Internal Server Error")
        return write(*args, **message)

    for name in ("prepare_message", "edit_message"):
        choking = partial(choke_on_the_result, getattr(club.env.backend, name))
        monkeypatch.setattr(club.env.backend, name, choking)
    await club.play_out(alice, bob)
    await club.wait(2)
    assert EXCUSE in club.public()[-1].text


async def test_a_passing_500_changes_no_screen(club, under_way):
    alice, _ = await under_way()
    club.env.inject_error(*EDIT, status=500, times=2)
    await alice.move()
    await club.wait(2)
    assert "Alice played <:" in club.table.text
