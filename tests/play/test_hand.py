"""What a player can do with their hand."""

import pytest

from bot.engine.cards import Card
from tests.scenes import plain


def blue(seen):
    return [card for card, button in seen.cards if button["style"] == 1]


async def test_cards_are_sorted_playable_ones_are_blue_and_a_grey_one_says_what_to_play(sit_down):
    alice, bob = await sit_down(["KS 6H 9C 8D 2C", "3S 4S"], "6C 2D")
    assert [card for card, _ in alice.hand.cards] == ["2C", "9C", "8D", "6H", "KS"]
    assert blue(alice.hand) == ["2C", "9C", "8D", "6H"]
    assert "6 of clubs on top · You\xa0(5), Bob\xa0(2)" in alice.hand.text
    assert not any(button.get("disabled") for button in alice.hand.buttons)
    assert (bob.hand.text.splitlines()[0], blue(bob.hand)) == ("**Your hand** · 2 cards", [])

    answer = await alice.tap("KS")

    assert answer.id == alice.hand.id
    assert "**clubs**, a 6, or an 8" in answer.text
    assert len(answer.cards) == 5


async def test_a_wild_is_two_taps_and_its_suit_is_posted_for_all(club, sit_down):
    alice, bob = await sit_down(["8S 3H 4H 4D", "QC 5H"], "6C 2D")
    before = club.state
    choice = await alice.tap("8S")
    assert choice.labels == ["Clubs (0)", "Diamonds (1)", "Hearts (2)", "Spades (0)", "Back"]
    await alice.tap("Back")
    assert club.state is before

    await alice.tap("8S")
    await alice.tap("Hearts (2)")

    assert "Hearts to follow" in club.table.text
    assert "<:hearts:" in club.table.text
    assert club.table.parts(11)[0]["description"] == "8 of spades, suit changed to hearts"
    announced = club.public()[-1].stored.content
    assert announced.startswith("Alice chose")
    assert announced.endswith("**hearts**.")
    assert blue(bob.hand) == ["5H"]


async def test_a_wild_that_goes_out_is_one_tap(club, sit_down):
    alice, _ = await sit_down(["8S", "QC 5H"], "6C 2D")
    await alice.tap("8S")
    assert "Alice wins hand 1" in club.public()[-1].text
    assert "out of cards" in alice.sees()[-2].text


async def test_the_dealer_looks_at_their_hand_and_names_the_suit_of_a_wild_starter(club, sit_down):
    alice, bob = await sit_down(["3D 4C", "3S 4S"], "8C 9D", "action")
    assert "choose a suit" in bob.hand.text
    assert "must choose a suit" in (await bob.tap("3S")).text
    await bob.tap("Diamonds (0)")
    assert blue(alice.hand) == ["3D"]
    assert club.public()[-1].text.startswith("Bob chose")


async def test_a_burst_adds_cards_in_order_and_is_one_move(club, sit_down):
    alice, bob = await sit_down(["7C 7H 7S 4D 9C", "3S 4H"], "6C 2D", bursts=True)
    await alice.tap("7C")
    assert [card for card, _ in alice.hand.cards] == ["7H", "7S"]
    await alice.tap("7S")
    await alice.tap("7H")
    assert club.state.match.deal.moves == ()
    await alice.tap("Play")
    assert club.state.match.deal.moves == ("7C 7S 7H",)
    assert blue(bob.hand) == ["4H"]


async def test_with_bursts_a_card_that_has_no_partner_is_still_one_tap(sit_down):
    alice, bob = await sit_down(["7C 7H 9C", "3S 4H"], "6C 2D", bursts=True)
    await alice.tap("9C")
    assert bob.on_turn


@pytest.mark.parametrize(("called", "held"), [(True, 1), (False, 3)])
async def test_last_card_is_called_before_the_play_or_costs_two(club, sit_down, called, held):
    alice, _ = await sit_down(["7C 4D", "3S 4S"], "6C 9D 10D", "action")
    hand, seven = alice.hand, dict(alice.hand.cards)["7C"]["custom_id"]
    if called:
        await alice.tap("Last card!")
        await alice.tap("Last card called")  # A double tap must not take it back.
        await club.restart()
    await alice.send_id(hand, seven)  # The button as it was drawn before the call.
    assert len(alice.hand.cards) == held
    assert ("Last card!" in club.table.text) is called
    assert ("Not calling last card cost 2 cards" in club.table.text) is not called


async def test_last_card_can_be_called_in_the_middle_of_a_burst_or_a_wild(club, sit_down):
    alice, bob = await sit_down(["7C 7H 4D", "8S 4S"], "6C 9D 10D", "action", bursts=True)
    for label in ("7C", "7H", "Last card!", "Play"):
        await alice.tap(label)
    for label in ("8S", "Last card!", "Spades (1)"):
        await bob.tap(label)
    assert club.state.match.deal.moves == ("7C 7H!", "8S=S!")


async def test_the_call_lasts_only_for_the_turn(club, sit_down):
    alice, bob = await sit_down(
        ["7C 4D", "3C 4S 5S"], "6C 9C 10D JD", "party", last_card="called", free_draw=True
    )
    await alice.tap("Last card!")
    await alice.tap("Draw")
    await alice.tap("Pass")
    await bob.tap("3C")
    assert not club.state.seats[0].armed


async def test_the_main_button_says_how_many_to_pick_up(club, sit_down):
    alice, bob = await sit_down(["2C 3H 4D", "2H 5C 6S"], "6C 9D 10D JD KD", "action")
    await alice.tap("2C")
    assert "draw 2 or play a 2" in bob.hand.text
    assert "You must pick up 2 cards. Draw them, or answer with a 2." in (await bob.tap("5C")).text
    await bob.tap("2H")
    assert "### 💥 Pick up 4\n**Alice** to play" in club.table.text
    await alice.tap("Draw 4")
    assert len(alice.hand.cards) == 6
    assert "\n💥 **Alice picked up 4 cards.**" in club.table.text


async def test_the_table_passes_for_a_player_whose_draw_leaves_nothing_else(club, sit_down):
    alice, bob = await sit_down(["KD 3D", "3S 4S"], "6C 9H 5D", "family")
    await alice.tap("Draw")
    assert "9 of hearts" in alice.hand.text
    assert "Alice drew 1 card and passed." in club.table.text
    assert bob.on_turn


async def test_a_round_of_passes_blocks_the_hand(club, sit_down):
    alice, bob = await sit_down(["KD 3D", "3S 10S"], "6C", "family")
    await alice.tap("Pass")
    await bob.tap("Pass")
    assert "Alice and Bob share hand 1\nNobody could finish" in club.public()[-1].text


async def test_skips_reverses_and_reshuffles_are_told_on_the_table(club, sit_down):
    alice, bob, carol = await sit_down(["QC 3D 4D", "3S 4S", "AC 5S 6S"], "6C", "action")
    assert "**Alice** to play\n-# then Bob" in club.table.text
    await alice.tap("QC")
    assert "\n⛔ **Bob was skipped.**" in club.table.text
    await carol.tap("AC")
    assert "\n🔄 **Play changed direction.**" in club.table.text
    assert "**Bob** to play\n-# then Alice" in club.table.text
    await bob.tap("Draw")
    assert "shuffled into a new draw pile. Bob drew 1 card." in club.table.text


async def test_a_pick_up_reaches_the_hand_of_a_player_whose_turn_it_takes(sit_down):
    alice, bob, _ = await sit_down(["2C 3D 4D", "3S 4S", "5S 6S"], "6C 9D 10D", "party")
    await alice.tap("2C")
    assert [card for card, _ in bob.hand.cards] == ["9D", "10D", "3S", "4S"]
    assert "10 of diamonds" in bob.hand.text


async def test_a_hand_of_forty_cards_pages_with_the_playable_cards_first(club, sit_down):
    forty = [card for card in Card if card.suit != "C" and card.rank] + ["9C"]
    alice, bob = await sit_down([" ".join(forty), "3C 4C"], "6C 2C")
    first = [card for card, _ in alice.hand.cards]
    assert first[:7] == blue(alice.hand) == ["9C", "6D", "8D", "6H", "8H", "6S", "8S"]
    later = [card for _ in range(2) for card, _ in (await alice.tap("Next")).cards]
    assert sorted(first + later) == sorted(forty)
    assert "Page 3 of 3" in alice.hand.text
    await alice.tap("Previous")
    await alice.tap("Previous")
    await alice.tap("6S")
    assert "Alice · 39\n" in plain(club.table)
    assert bob.on_turn


async def test_equal_cards_from_two_packs_each_have_a_button(sit_down):
    alice, _ = await sit_down(["7C 7C 4D", "3S 4S"], "6C 2D")
    await alice.press(alice.hand, alice.hand.cards[1][1])
    assert [card for card, _ in alice.hand.cards] == ["7C", "4D"]


async def test_a_double_tap_on_one_of_two_equal_cards_plays_one(club, sit_down):
    alice, _ = await sit_down(["QC QC 4D 5D", "3S 4S"], "6C 2D", "action")
    hand, queen = alice.hand, dict(alice.hand.cards)["QC"]["custom_id"]
    await alice.send_id(hand, queen)
    assert alice.on_turn
    await alice.send_id(hand, queen)
    assert club.state.match.deal.moves == ("QC",)


async def test_a_double_tap_on_the_last_card_plays_it_once_and_says_so(club, sit_down):
    alice, _ = await sit_down(["7C", "3S 4S"], "6C 2D")
    hand, seven = alice.hand, dict(alice.hand.cards)["7C"]["custom_id"]
    await alice.send_id(hand, seven)
    again = await alice.send_id(hand, seven)
    assert club.state.match.deal.moves == ("7C",)
    assert "out of cards" in again.text
    assert "out of date" in again.text


async def test_a_hand_that_was_drawn_off_turn_can_still_be_played(club, sit_down):
    alice, bob = await sit_down(["7C 4D 5D", "3C 4S"], "6C 2D")
    three = dict(bob.hand.cards)["3C"]["custom_id"]
    await alice.tap("7C")
    await bob.send_id(bob.hand, three)
    assert club.state.match.deal.moves == ("7C", "3C")


async def test_somebody_elses_button_does_nothing_and_shows_nothing(club, sit_down):
    alice, bob = await sit_down(["7C 4D", "3C 4S"], "6C 2D")
    before, seven = club.state, dict(alice.hand.cards)["7C"]["custom_id"]
    for intruder in (bob, club.member("Spectator")):
        answer = await intruder.send_id(club.table, seven)
        assert answer.private
        assert not answer.cards
    assert club.state is before


async def test_a_hands_button_on_the_public_table_never_puts_the_hand_there(club, sit_down):
    alice, _ = await sit_down(["7C 4D 9D", "3C 4S"], "6C 2D")
    answer = await alice.send_id(club.table, dict(alice.hand.cards)["7C"]["custom_id"])
    assert answer.private
    assert not club.table.cards


MADE_UP = [
    "",
    "nonsense",
    "card",
    "card:{id}:0:1:0:ZZ:0",
    "card:{id}:0:1:0::0",
    "card:{id}:9:1:0:7C:0",
    "card:{id}:-1:1:0:7C:0",
    "card:{id}:0:1:0:3C:0",
    "play:{id}:0:1:0:7C,7C",
    "play:{id}:0:1:0:7C,4D",
    "wild:{id}:0:1:0:7C:H",
    "name:{id}:0:1:0:H",
    "call:{id}:0:1:0:KS",
    "page:{id}:0:1:0:99999",
    "hint:{id}:0:1:0",
    "draw:{id}:0:1:0:extra",
    "draw:99999999999999999999999:0:1:0",
    "time:{id}:5",
    "level:{id}:Maple:hard",
    "aside:{id}:3 hands:99999999:x:m²",
    "thread:::x:",
    "rematch:1",
    "deal:'; DROP TABLE tables; --",
]


async def test_a_made_up_button_changes_nothing_and_is_answered(club, sit_down):
    alice, _ = await sit_down(["7C 4D", "3C 4S"], "6C 2D")
    before = club.state
    for made_up in MADE_UP:
        answer = await alice.send_id(alice.hand, made_up.format(id=before.id))
        assert answer.private, made_up
        assert club.state == before, made_up


async def test_a_button_of_a_table_in_another_channel_is_refused(club, sit_down):
    alice, _ = await sit_down(["7C 4D", "3C 4S"], "6C 2D")
    before, seven = club.state, dict(alice.hand.cards)["7C"]["custom_id"]
    alice.channel = club.guild.create_text_channel("elsewhere")
    await alice.send_id(await alice.slash("eights hand"), seven)
    assert club.state is before


async def test_a_hint_shows_the_hard_computers_move_once_its_price_is_said(club):
    alice = club.member("Alice")
    club.rig(["7C 4D", "3C 4S"], "6C 2D")
    await club.start(alice, rules="family")
    assert "will not count for the leaderboard" in (await alice.tap("Hint")).text
    answer = await alice.tap("Hint")
    assert "The hard computer would play" in answer.text
    assert "**7 of clubs**" in answer.text
    assert "would play" in (await alice.tap("Hint")).text
    assert club.state.match.deal.moves == ()


async def test_there_are_no_hints_among_people(sit_down):
    alice, _ = await sit_down(["7C 4D", "3C 4S"], "6C 2D")
    assert "Hint" not in alice.hand.labels


async def test_a_card_from_an_earlier_turn_is_not_told_as_just_drawn(sit_down):
    alice, bob = await sit_down(["KD 3D", "3C 4S"], "6C 9H 5D", "family")
    assert "You drew" in (await alice.tap("Draw")).text
    await bob.tap("3C")
    assert "Last turn you drew" in alice.hand.text


async def test_a_burst_of_reverses_is_told_once(club, sit_down):
    alice, *_ = await sit_down(["AC AH 4D 5D", "3S 4S", "5S 6S"], "6C 2D", "action", bursts=True)
    for label in ("AC", "AH", "Play"):
        await alice.tap(label)
    assert club.table.text.count("direction") == 1
    assert "Play changed direction 2 times." in club.table.text
