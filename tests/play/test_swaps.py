"""Swapping and passing hands, and the cards that choose a suit without being plain wilds."""

import pytest

from bot.delivery.updates import viewer
from tests.scenes import plain

STOCK = "7C 3D 4D 5D 6D 9D 3S 4S 5S 6S 9S"
THREE = ["7H 4C 5C 6C", "KS", "9H KH"]


def cards(member):
    return sorted(card for card, _ in member.hand.cards)


def blue(seen):
    return [button["label"] for button in seen.buttons if button["style"] == 1]


@pytest.fixture
def mayhem(sit_down):
    return lambda hands: sit_down(hands, "3H " + STOCK, "mayhem")


async def test_a_swap_is_one_more_tap_and_the_other_player_is_told(mayhem):
    alice, bob, carol = await mayhem(THREE)
    assert blue(await alice.tap("7H")) == ["Swap with Bob (1)", "Swap with Carol (2)"]
    await alice.tap("Swap with Carol (2)")
    assert (cards(alice), cards(bob), cards(carol)) == (["9H", "KH"], ["KS"], ["4C", "5C", "6C"])
    assert "🔀 Alice swapped hands with Carol." in carol.hand.text
    assert "swapped" not in bob.hand.text


async def test_a_tap_meant_for_the_old_hand_plays_nothing(club, mayhem):
    alice, bob, _ = await mayhem(["7H 9H 4C", "9H KS", "3C KH"])
    old = dict(bob.hand.cards)["9H"]["custom_id"]
    await alice.tap("7H")
    await alice.tap("Swap with Bob (2)")
    assert bob.on_turn
    assert "9H" in cards(bob)
    assert "out of date" in (await bob.send_id(bob.hand, old)).text
    assert club.state.match.deal.moves == ("7H>1",)


async def test_passing_hands_redraws_every_hand_and_names_who_did_it(mayhem):
    alice, bob, carol = await mayhem(["10H 4C 5C", "KS 9S", "9H KH"])
    await alice.tap("10H")
    assert (cards(alice), cards(bob), cards(carol)) == (["9H", "KH"], ["4C", "5C"], ["9S", "KS"])
    assert "Alice played 10 of hearts. 🔀 Every hand passed" in plain(carol.hand)


async def test_whoever_draws_for_anothers_card_is_told_whose_it_was(sit_down):
    alice, _, carol = await sit_down(["KH 4C 5C", "KS 9S", "9H 3C"], "3H " + STOCK, "swap")
    await alice.tap("KH")
    assert cards(carol) == ["3C", "3D", "9H"]
    assert "Alice played king of hearts. 💥 Carol picked up 1 card." in plain(carol.hand)


async def test_an_ordinary_move_is_still_three_calls(club, mayhem):
    alice, *_ = await mayhem(["4H 7H 5C 6C", "KS 3S", "9H KH"])
    before = len(club.env.http_requests)
    await alice.tap("4H")
    assert len(club.env.http_requests) - before == 3


@pytest.mark.parametrize(
    ("rules", "card", "suits"),
    [
        ("mayhem", "JK", ["Clubs (2)", "Diamonds (0)", "Hearts (0)", "Spades (0)"]),
        ("crates", "9S", ["Clubs (2)", "Spades (0)"]),
    ],
)
async def test_a_card_offers_just_the_suits_that_it_can_name(club, sit_down, rules, card, suits):
    alice, _ = await sit_down([f"{card} 4C KC", "KS 3S"], "3H " + STOCK, rules)
    assert blue(await alice.tap(card)) == suits
    await alice.tap("Clubs (2)")
    assert club.state.match.deal.moves == (f"{card}=C",)


async def test_the_plain_hand_swaps_and_catches_too(club, mayhem, monkeypatch):
    monkeypatch.setattr(viewer, "hand_screen", None)
    monkeypatch.setattr("bot.delivery.calls.drawing.log.exception", lambda *_: None)
    alice, bob, carol = await mayhem(["7H 4C 5C 6C", "KH 3S", "9H KH"])
    await alice.tap("Swap with #3 (2) · 7")
    await bob.tap("king of hearts")
    await carol.tap("Catch!", carol.last)
    assert club.state.match.deal.moves == ("7H>2", "KH", "catch 1 by 2")


async def test_a_pick_up_that_comes_back_to_whoever_went_out_is_their_turn(club, sit_down):
    alice, bob = await sit_down(["2H", "AS 3S KD"], "3H " + STOCK, "crates")
    await alice.tap("2H")
    await bob.tap("AS")
    assert "### 💥 Pick up 3\n-# The count: 2 + 1 = 3" in club.table.text
    assert "**Your turn:** draw 3" in alice.hand.text
    await alice.tap("Draw 3")
    assert len(cards(alice)) == 3
