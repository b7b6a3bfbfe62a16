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
async def test_one_tap_draws_until_a_card_goes_or_no_more_may_be_drawn(club, stock, moves):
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
