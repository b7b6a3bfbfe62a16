"""The hand and the table advise only what can be done."""

from bot.engine.cards import Card
from tests.scenes import plain


async def test_a_pick_up_is_not_said_to_pass_on_with_the_card_on_the_pile(sit_down):
    hands = ["QS 3H 4D", "5C 6S 7S"]
    alice, bob = await sit_down(hands, "6S 9D 10D JD KD 3D", "action", pickups={"QS": 5})
    await alice.tap("QS")
    assert (await bob.tap("5C")).text.endswith("You must pick up 5 cards. Draw instead.")


async def test_a_grey_card_advises_a_draw_when_nothing_is_playable(sit_down):
    alice, _ = await sit_down(["KD 3D", "3S 4S"], "6C 9H 5D")
    assert (await alice.tap("KD")).text.endswith("That card cannot be played now. Draw instead.")


async def test_a_hint_includes_the_last_card_call(club):
    alice = club.member("Alice")
    club.rig(["7C 4D", "3C 4S"], "6C 2D")
    await club.start(alice, rules="action")
    await alice.tap("Hint")
    assert "7 of clubs. It would call last card first." in plain(await alice.tap("Hint"))


async def test_the_call_is_offered_only_on_turn_and_with_a_playable_card(sit_down):
    alice, bob = await sit_down(["7C 4D", "3S 4S"], "6C 9D 10D JD", "action")
    assert "Tap **Last card!** before you play, or you draw 2 cards." in alice.hand.text
    assert "Last card!" not in bob.hand.labels
    await alice.tap("7C")
    assert bob.on_turn
    assert "Last card!" not in bob.hand.labels


async def test_the_hand_says_why_a_missed_call_brought_cards(sit_down):
    alice, _ = await sit_down(["7C 4D", "3S 4S"], "6C 9D 10D JD", "action")
    said = plain(await alice.tap("7C"))
    assert "You did not call last card, so you drew 9 of diamonds and 10 of diamonds." in said


async def test_draw_is_gone_after_the_last_draw(sit_down):
    alice, _ = await sit_down(["KD 3D", "3S 4S"], "6C 9H 5D 7C 2D")
    await alice.tap("Draw")
    assert alice.on_turn
    assert not [label for label in alice.hand.labels if "Draw" in label]


async def test_between_hands_the_table_does_not_say_what_to_follow(club, sit_down):
    alice, _ = await sit_down(["7C", "3S 4S"], "6C 2D")
    await alice.tap("7C")
    assert club.table.text.startswith("### The hand is over\nThe next one starts soon.")
    assert "follow" not in club.table.text


async def test_a_grey_tap_keeps_the_page(sit_down):
    forty = [card for card in Card if card.suit != "C" and card.rank] + ["9C"]
    alice, _ = await sit_down([" ".join(forty), "3C 4C"], "6C 2C")
    second = await alice.tap("Next")
    cards = second.cards
    answer = await alice.press(second, cards[0][1])
    assert "cannot be played" in answer.text
    assert answer.cards == cards


async def test_a_refusal_off_turn_names_no_colour(sit_down):
    _, bob = await sit_down(["7C 4D", "3S 4S"], "6C 2D")
    assert (await bob.tap("3S")).text.endswith("Your hand will say when it is.")
