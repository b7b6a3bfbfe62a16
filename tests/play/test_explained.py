"""What a hand says when a regional game does something unexpected."""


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
