"""Turns that Discord fails to show, and changes made while a call is failing."""

import asyncio

import pytest

from bot.delivery.calls.errors import ErrorKind, Undelivered
from bot.delivery.surfaces.channel import ChannelSurface


def break_discord(club, status=503, routes=("/channels/*", "/webhooks/*")):
    for route in routes:
        club.env.inject_error("*", route, status=status, code=0, times=None)


def mend_discord(club):
    club.env.backend.faults.clear()


async def test_a_turn_that_was_never_shown_waits_and_then_gets_its_whole_time(club, under_way):
    alice, bob = await under_way()
    break_discord(club)
    await alice.move()
    await club.wait(299.9)
    assert not bob.on_turn
    mend_discord(club)
    await club.wait(60)
    assert "Alice played" in club.table.text
    assert club.state.clock.turn == 1
    await club.wait(0.2)
    assert club.state.clock.timed_out == 1


@pytest.mark.parametrize("route", ["/channels/*", "/webhooks/*"])
async def test_a_turn_shown_on_either_the_hand_or_the_table_runs_out(club, under_way, route):
    alice, _ = await under_way()
    break_discord(club, routes=[route])
    await alice.move()
    await club.wait(60.1)
    assert club.state.clock.timed_out == 1


@pytest.mark.parametrize("status", [503, 400])
async def test_a_long_outage_pauses_the_table_and_a_tap_brings_it_back(club, under_way, status):
    alice, bob = await under_way()
    break_discord(club, status)
    await alice.move()
    await club.wait(3600)
    mend_discord(club)
    await bob.tap("My hand")
    assert "I could not reach Discord" in club.table.text
    await bob.tap("Resume")
    await club.wait(59)
    await bob.tap("2C")
    assert club.state.match.deal.moves == ("2C", "2C")
    assert club.state.seats[1].missed == 0


async def test_a_table_catches_up_by_itself_after_an_outage_of_hours(club, under_way):
    (alice,) = await under_way(1)
    break_discord(club, routes=["/channels/*"])
    await alice.move()
    await club.wait(3 * 3600)
    mend_discord(club)
    await club.wait(300)
    assert "Alice played" in club.table.text


async def test_a_player_whose_tap_got_no_answer_has_the_whole_time_again(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["7C 2C", "9C 3C"], "KC KD KH KS")
    await club.start(alice, bob)  # Classic, where a draw leaves the turn with her.
    await club.wait(50)
    club.env.inject_error("POST", "/interactions/*", status=503, times=2)
    await alice.actor.click(alice.hand.handle, label="Draw")
    await club.wait(59)
    assert club.state.clock.turn == 0
    await club.wait(2)
    assert club.state.clock.timed_out == 0


async def test_a_resumed_turn_does_not_run_out_until_it_is_shown_again(club, under_way):
    alice, bob = await under_way()
    await bob.slash("eights pause")
    break_discord(club)
    await bob.tap("Resume")
    await club.wait(200)
    assert not alice.on_turn
    assert club.state.clock.turn == 0


async def test_a_move_made_while_a_refused_edit_is_in_flight_is_shown(club, under_way, monkeypatch):
    alice, bob = await under_way()

    async def refuse_slowly(*_):
        await asyncio.sleep(2)
        raise Undelivered(ErrorKind.REFUSED, "status 400")

    with monkeypatch.context() as slow:
        slow.setattr(ChannelSurface, "edit", refuse_slowly)
        await alice.move()
    await bob.move()
    assert "Bob played" not in club.table.text
    await club.wait(2.1)
    assert "Bob played" in club.table.text
