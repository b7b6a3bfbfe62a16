"""What a hand says when a regional game does something unexpected."""

from tests.scenes import plain


async def test_pesten_says_why_a_pick_up_of_two_brought_three_cards(club):
    ann, bob = club.members("Ann", "Bob")
    club.rig(["2C 4H 5H", "9S 10S"], "6C 3D 4D 5D 6D 9D")
    await club.start(ann, bob, rules="pesten")
    await ann.tap("2C")
    await bob.tap("Draw 2")
    assert len(bob.hand.cards) == 5
    assert (
        "You picked up 3 of diamonds and 4 of diamonds. You then had an ordinary turn, to "
        "play or draw, and drew 5 of diamonds." in plain(bob.hand)
    )


async def test_switch_keeps_a_card_that_cannot_end_a_run_and_says_why(club):
    ann, bob = club.members("Ann", "Bob")
    club.rig(["6C 7C 8C", "9S 10S"], "4C 3D 4D 5D 6D 9D")
    await club.start(ann, bob, rules="switch")
    await ann.tap("6C")
    run = await ann.tap("7C")
    assert [(card, button["style"]) for card, button in run.cards] == [("8C", 2)]
    explained = await ann.tap("8C")
    assert "last card cannot be that action card" in explained.text
    assert "Play" in explained.labels
