"""A card's button, and the top card, show what it does at this table."""

import pytest

from bot.screens.kit.roles import ROLES

STOCK = "6C 9D 10D JD KD 3D 4H 5H"


def labels(member):
    return {card: button["label"] for card, button in member.hand.cards}


async def test_a_hand_of_action_says_what_each_card_does(club, sit_down):
    alice, bob, _ = await sit_down(["2C QC AD 8H 5S", "3S 4S", "5D 6D"], STOCK, "action")
    assert labels(alice) == {"2C": "2 +2", "QC": "Q ⛔", "AD": "A 🔄", "8H": "8 🌈", "5S": "5"}
    legend = alice.hand.text.splitlines()[-1].replace("\xa0", " ")
    assert {*legend.removeprefix("-# ").split(" · ")} == {
        "+2 Next player draws 2",
        "⛔ Skip",
        "🔄 Reverse",
        "🌈 Wild",
    }
    assert dict(alice.hand.cards)["QC"]["emoji"]["name"] == "queen_of_clubs"
    await alice.tap("2C")
    assert "2 of clubs on top (+2)" in club.table.text
    assert "2 of clubs on top (+2)" in bob.hand.text


async def test_a_hand_of_crates_says_who_draws(sit_down):
    alice, _, _ = await sit_down(["5C 7C KS", "3S 4S", "5D 6D"], "QC " + STOCK, "crates")
    legend = alice.hand.text.splitlines()[-1].replace("\xa0", " ")
    assert legend == "-# 💥 Everyone else draws · 🎯 The player after next draws"


async def test_in_words_a_role_is_named(sit_down):
    alice, _, _ = await sit_down(
        ["QC 5S AD", "3S 4S", "5D 6D"], "8C 9D", "action", wild_starter="own_suit"
    )
    await alice.slash("preferences")
    await alice.tap("Use words only")
    assert labels(alice) == {
        "QC": "queen of clubs (playable)",
        "AD": "ace of diamonds, Reverse",
        "5S": "5 of spades",
    }
    assert "Queen of clubs: Skip" in alice.hand.text
    assert "8 of clubs on top (Wild)" in alice.hand.text


@pytest.mark.parametrize(("rules", "label"), [("action", "A"), ("party", "A ⛔")])
async def test_with_two_players_a_reverse_shows_what_it_really_does(sit_down, rules, label):
    alice, _ = await sit_down(["AD 5S", "3S 4S"], STOCK, rules)
    assert labels(alice)["AD"] == label


async def test_in_a_countdown_the_wild_is_the_players_own(sit_down):
    alice, _ = await sit_down(["8D 3S QS", "3H 4S"], STOCK, "countdown", countdown=3)
    assert labels(alice) == {"8D": "8", "3S": "3 🌈", "QS": "Q +5"}


def test_no_two_roles_share_a_sign():
    assert len({it.sign for it in ROLES.values()}) == len(ROLES)
