"""No tap and no wait that decides nothing."""

import pytest


@pytest.mark.parametrize(
    ("stock", "moves"),
    [
        ("2D 3C 4C", ("draw", "draw")),
        ("2D 3D 4D 5C", ("draw", "draw", "draw", "pass")),
        ("2D 3D", ("draw", "draw", "pass")),
    ],
)
async def test_one_tap_draws_until_a_card_is_playable_or_no_more_may_be_drawn(club, stock, moves):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["KS QS", "3S 4S"], f"6C {stock}")
    await club.start(alice, bob)
    await alice.tap("Draw")
    assert club.state.match.deal.moves == moves
    assert f"Alice drew {moves.count('draw')} cards" in club.table.text


async def test_a_draw_by_choice_takes_one_card(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["KC QS", "3S 4S"], "6C 2D 3D")
    await club.start(alice, bob)
    await alice.tap("Draw")
    assert club.state.match.deal.moves == ("draw",)


@pytest.fixture
async def between_hands(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["7C", "3S 4S"], "6C 2D")
    await club.start(alice, bob)
    await alice.tap("7C")
    return alice, bob


async def test_the_next_hand_is_dealt_once_everyone_is_ready(club, between_hands):
    alice, bob = between_hands
    await alice.tap("Ready")
    await alice.tap("Waiting for the others")
    assert club.state.deal_number == 1
    await bob.tap("Ready")
    assert club.state.deal_number == 2
    assert min(alice.hand.id, bob.hand.id) > club.table.id
    await alice.tap("7C")
    await bob.tap("Ready")
    assert club.state.deal_number == 2


async def test_a_player_who_is_not_ready_gets_only_the_usual_wait(club, between_hands):
    alice, _ = between_hands
    ready = alice.sees()[-2].buttons[0]["custom_id"]
    await alice.tap("Ready")
    await club.wait(8)
    assert club.state.deal_number == 2
    assert (await alice.send_id(alice.hand, ready)).cards
    assert not club.state.seats[0].ready


async def test_being_ready_does_not_end_a_pause(club, between_hands):
    alice, bob = between_hands
    await alice.tap("Ready")
    ready = next(it["custom_id"] for it in bob.hand.buttons if it["label"] == "Ready")
    await alice.slash("eights pause")
    assert "paused" in (await bob.send_id(bob.hand, ready)).text
    assert club.state.deal_number == 1
