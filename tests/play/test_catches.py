"""Catching a missed last-card call."""

import pytest
from sqlalchemy import select

from storage import schema

STOCK = "3H 3D 4D 5D 6D 9D 3S 4S 5S 6S 9S KD"
HANDS = ["4H KC", "5H 6H 9C KS", "9H KH 3C 4C"]


@pytest.fixture
async def players(sit_down):
    return await sit_down(HANDS, STOCK, "mayhem")


def counts(club):
    return [len(hand) for hand in club.state.match.deal.position.hands]


def catch_on(seen):
    return next(it["custom_id"] for it in seen.buttons if it["label"] == "Catch!")


async def test_the_call_is_always_on_the_hand_and_nothing_prompts_for_it(club, players):
    alice, bob, _ = players
    assert all("Last card!" in it.hand.labels for it in players)
    assert "Last card!" not in alice.hand.text
    assert "Call on your turn" in (await bob.tap("Last card!")).text
    assert "Catch!" not in club.table.labels


async def test_a_missing_call_is_caught_off_turn_from_the_table(club, players):
    alice, bob, carol = players
    await alice.tap("4H")
    assert "Alice · 1 card" in club.table.text
    assert ["Catch!" in it.hand.labels for it in players] == [False, True, False]
    bobs_card, deadline = dict(bob.hand.cards)["5H"]["custom_id"], club.state.clock.since

    await carol.tap("Catch!", club.table)

    assert counts(club) == [3, 4, 4]
    assert "Carol caught Alice, who had not called and drew 2 cards." in club.table.text
    assert "Carol caught Alice" in alice.hand.text
    assert "Catch!" not in club.table.labels + bob.hand.labels
    assert club.state.clock.since == deadline
    assert [seat.turns for seat in club.state.seats] == [1, 0, 0]
    await bob.send_id(bob.hand, bobs_card)
    made = select(schema.moves.c["seat", "notation", "mover"]).order_by(schema.moves.c.number)
    assert await club.bot.services.database.read(lambda it: it.execute(made).all()) == [
        (0, "4H", "person"),
        (2, "catch 0 by 2", "person"),
        (1, "5H", "person"),
    ]


async def test_challenging_a_call_that_was_made_costs_a_card_and_not_the_turn(club, players):
    alice, bob, _ = players
    await alice.tap("Last card!")
    await alice.tap("4H")
    assert "**last card!**" in club.table.text
    assert "Alice: 🔔 Last card!" in bob.hand.text
    await bob.tap("Catch!", bob.hand)
    assert counts(club) == [1, 5, 4]
    assert "Alice had called, so the catch cost Bob 1 card." in club.table.text
    assert bob.on_turn
    assert "Draw" in bob.hand.labels


async def test_a_card_that_a_challenge_cost_is_not_told_as_last_turns(players):
    alice, bob, _ = players
    await alice.tap("Last card!")
    await alice.tap("4H")
    await bob.tap("Catch!", bob.hand)
    assert "You drew" in bob.hand.text
    assert "Last turn" not in bob.hand.text


async def test_a_challenge_that_is_too_late_or_not_allowed_costs_nothing(club, players):
    alice, bob, carol = players
    await alice.tap("4H")
    in_hand = catch_on(bob.hand)
    assert "Only a rival" in (await alice.tap("Catch!", club.table)).text
    assert "not playing" in (await club.member("Dev").tap("Catch!", club.table)).text
    await carol.tap("Catch!", club.table)
    assert "It cost you nothing." in (await bob.send_id(bob.hand, in_hand)).text
    assert counts(club) == [3, 4, 4]


async def test_an_old_button_does_not_challenge_a_later_call(club, sit_down):
    alice, bob = await sit_down(["4H KC", "5H 6H 9C KS"], "3H 9H 4D 5D", "mayhem")
    await alice.tap("4H")
    old = catch_on(club.table)
    await bob.tap("5H")
    for label in ("Draw", "Last card!", "9H"):
        await alice.tap(label)
    assert "Catch!" in club.table.labels
    assert "It cost you nothing." in (await bob.send_id(club.table, old)).text
    assert counts(club) == [1, 3]


async def test_each_of_two_open_seats_has_its_button(club, sit_down):
    alice, bob, carol = await sit_down(["4H KC", "5H KS", "9H KH 3C"], STOCK, "mayhem")
    await alice.tap("4H")
    await bob.tap("5H")
    await carol.tap("Catch! Bob", club.table)
    assert counts(club) == [1, 3, 3]


async def test_a_computer_leaves_people_a_few_seconds_and_then_catches(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["4H KC", "5H 6H 9C KS", "9H KH 3C 4C"], STOCK)
    await club.start(alice, bob, rules="mayhem", computers=1, level="hard")
    await alice.tap("4H")
    await club.wait(3)
    assert club.state.match.deal.moves == ("4H",)
    await club.wait(2)
    assert club.state.match.deal.moves[1] == "catch 0 by 1"
    assert bob.on_turn
    assert [seat.turns for seat in club.state.seats] == [1, 1, 0]
