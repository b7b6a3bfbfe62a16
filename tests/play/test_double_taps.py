"""Taps that come too soon, twice, or on an old hand."""

import asyncio

import pytest

from tests.scenes import STOCK


@pytest.fixture
def sit_down(club):
    async def sit_down(*hands, seconds=0.4, **options):
        await club.restart(double_tap_seconds=seconds)
        players = club.members("Alice", "Bob")
        club.rig(hands, STOCK)
        await club.start(*players, **options)
        return players

    return sit_down


async def at_once(player, *labels):
    hand = player.hand
    buttons = dict(hand.cards) | {button["label"]: button for button in hand.buttons}
    await asyncio.gather(*(player.send_id(hand, buttons[it]["custom_id"]) for it in labels))


async def test_a_double_tap_on_an_eight_names_no_suit_and_does_not_prolong_the_wait(club, sit_down):
    alice, _ = await sit_down("8S 3H 4H", "QC 5H")
    await alice.tap("8S")
    await club.wait(0.3)
    await alice.tap("Clubs (0)")
    assert club.state.match.deal.moves == ()
    await club.wait(0.11)
    await alice.tap("Hearts (2)")
    assert club.state.match.deal.moves == ("8S=H",)


async def test_a_double_tap_on_draw_takes_one_card(club, sit_down):
    alice, _ = await sit_down("9C 3H", "QC 5H")
    await alice.tap("Draw")
    await alice.tap("Draw (2 left)")
    assert len(alice.hand.cards) == 3


async def test_a_player_may_answer_anothers_move_at_once(club, sit_down):
    alice, bob = await sit_down("9C 3H", "QC 5H")
    await alice.tap("9C")
    await bob.tap("QC")
    assert club.state.match.deal.moves == ("9C", "QC")


async def test_a_tap_on_another_button_before_the_redraw_is_deliberate(club, sit_down):
    alice, _ = await sit_down("9C 3H", "QC 5H", rules="action")
    await at_once(alice, "Last card!", "9C")
    assert club.state.match.deal.moves == ("9C!",)


@pytest.mark.parametrize("seconds", [0, 0.4])
async def test_an_explanation_outlives_a_second_tap(sit_down, seconds):
    alice, _ = await sit_down("9C 3H", "QC 5H", seconds=seconds)
    await at_once(alice, "3H", "3H")
    assert "💡" in alice.hand.text


async def test_a_tap_on_an_old_hand_above_the_table_is_explained_below_it(club, sit_down):
    alice, bob = await sit_down("9C 3H", "QC 5H")
    old = alice.hand
    await club.restart()
    await bob.slash("eights table")
    await alice.tap("3H", old)
    assert alice.hand.id > club.table.id
    assert "💡" in alice.hand.text


async def test_a_double_tap_on_the_winning_card_is_told_nothing(club, sit_down):
    alice, _ = await sit_down("9C", "QC 5H", length="1")
    hand, nine = alice.hand, dict(alice.hand.cards)["9C"]["custom_id"]
    await alice.send_id(hand, nine)
    await alice.send_id(alice.last, nine)
    assert [seen for seen in alice.sees() if seen.private] == []
    await club.wait(1)
    assert "That match is over" in (await alice.send_id(alice.last, nine)).text
