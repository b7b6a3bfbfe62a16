"""The regional games and their mechanics, played by taps."""

import pytest

from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.screens.kit.words import Words
from tests.scenes import call_and_move, end, newest, plain

STOCK = "9C 9D 10D KD 3D 4H 5H 6D 4S 3H 10S 6S"


def blue(seen):
    return [card for card, button in seen.cards if button["style"] == 1]


@pytest.mark.parametrize("crowded", [False, True], ids=["two seats", "a full table"])
@pytest.mark.parametrize("preset", [*Preset][4:12])
async def test_a_match_of_each_game_is_played_to_its_end_under_its_own_name(club, preset, crowded):
    alice, name = club.member("Alice"), Words().preset(preset)
    computers = PRESETS[preset].most_seats - 1 if crowded else 1
    club.deal_few(4)
    await club.lobby(alice, rules=preset, length="1", computers=computers, level="easy")
    if preset is Preset.COUNTDOWN:
        await club.set_options(alice, {"countdown": 3})
    await alice.tap("Start")
    assert f"-# {name} · " in club.table.text

    async def move(_):
        assert "💡" not in alice.hand.text, "a blue or main button was refused"
        await call_and_move(alice)
        return True

    await club.play_out(alice, each_step=move)

    *_, hand, match = club.public()
    assert hand.labels == ["Details"]
    assert f"-# {name} · lowest total wins" in match.text
    assert "Rematch" in match.labels


async def test_a_card_that_plays_again_says_so_on_the_table_and_in_the_hand(club, sit_down):
    alice, _ = await sit_down(["AC 7D 10C 6H", "6S 9S"], STOCK, "tschau-sepp")
    await alice.tap("AC")
    assert "🔂 **Alice plays again.**" in club.table.text
    assert "🔂 You play again." in alice.hand.text
    assert blue(alice.hand) == ["10C"]


async def test_a_skip_that_threatens_is_answered_or_taken_with_one_tap(club, sit_down):
    alice, bob = await sit_down(["AC 7D 9H", "AS 9S 8S"], "9C 9D 10D KD", "prsi")
    await alice.tap("AC")
    assert club.table.text.startswith("### ⛔ Answer the skip\n**Bob** to play")
    assert "Bob is being skipped" in alice.hand.text
    assert "pass, or answer the skip with an ace" in bob.hand.text
    assert "Pass, or answer with an ace.\n" in (await bob.tap("9S")).text
    await bob.tap("AS")
    assert "you are skipped, so pass" in alice.hand.text
    assert "Draw" not in alice.hand.labels
    await alice.tap("Pass")
    assert "⛔ **Alice was skipped.**" in club.table.text


async def test_a_red_jack_cancels_a_pick_up(club, sit_down):
    alice, bob = await sit_down(["JC 7D 4H", "JH 9S 5S"], STOCK, "switch")
    await alice.tap("JC")
    assert "🛡️ Jack of hearts cancels the pick-up." in bob.hand.text
    await bob.tap("JH")
    assert "🛡️ **That cancelled the pick-up of 5 cards.**" in club.table.text
    assert "Hearts to follow" in club.table.text


async def test_a_joker_is_picked_up_and_whoever_paid_may_play_any_card(club, sit_down):
    alice, bob = await sit_down(["JK 6H 4H", "9S 5S"], STOCK, "pesten")
    await alice.tap("JK")
    assert club.table.text.startswith("### 💥 Pick up 5\n**Bob** to play\n-# time is up")
    await bob.tap("Draw 5")
    assert "Bob may still play." in club.table.text
    assert "**Your turn:** play any card" in bob.hand.text
    assert ", and may still play." in bob.hand.text
    assert len(blue(bob.hand)) == 7


async def test_a_run_is_built_tap_by_tap_and_survives_a_grey_card(club, sit_down):
    alice, _ = await sit_down(["4C 5C 5D 6D 9H 10S", "3S 7S"], STOCK, "switch")
    assert blue(await alice.tap("4C")) == ["5C"]
    refused = await alice.tap("9H")
    assert plain(refused).startswith("Playing 4 of clubs.")
    assert "💡 Each card of a run" in refused.text
    assert blue(await alice.tap("5C")) == ["5D"]
    assert blue(await alice.tap("Undo")) == ["5C"]
    for label in ("5C", "5D", "6D", "Play"):
        await alice.tap(label)
    assert club.state.match.deal.moves == ("4C 5C 5D 6D",)


async def test_a_run_too_long_to_spell_out_in_a_button_is_played_whole(club, sit_down):
    ranks = ["3", "4", "5", "6", "7", "8", "9", "10"]
    run = [it + suit for suit, way in zip("CDH", (1, -1, 1), strict=True) for it in ranks[::way]]
    alice, _ = await sit_down([" ".join([*run, "KS", "QS"]), "3S 7S"], STOCK, "switch")
    for label in (*run, "Play"):
        await alice.tap(label)
    assert club.state.match.deal.moves == (" ".join(run),)


async def test_a_card_that_is_only_barred_from_being_last_says_so(sit_down):
    alice, bob = await sit_down(["7C 8C", "KC"], STOCK, "switch")
    assert "Last card!" in alice.hand.labels
    await alice.tap("Last card!")
    await alice.tap("7C")
    assert "you cannot finish with that card, so draw" in bob.hand.text
    assert "last card cannot be that action card. Draw instead." in (await bob.tap("KC")).text


async def test_the_call_uses_the_games_own_word(club, sit_down):
    alice, _ = await sit_down(["10C 7D", "9S 8S"], "9C 9D 10D", "mau-mau", call_penalty=1)
    assert "Tap **Mau!** before you play, or you draw 1 card." in alice.hand.text
    assert "Called Mau!" in (await alice.tap("Mau!")).labels
    await alice.tap("10C")
    assert "🔔 **Mau!**" in club.table.text


async def test_going_out_on_a_jack_shows_the_doubled_penalty(sit_down):
    alice, _ = await sit_down(["JC", "9S AS"], "9C 9D 10D", "mau-mau")
    await alice.tap("JC")
    result = plain(newest(alice, "wins hand 1"))
    assert "A wild doubles the penalties." in result
    assert "(11 + 9) \N{MULTIPLICATION SIGN} 2 = 40" in plain(await alice.tap("Details"))


async def test_a_countdown_shows_each_seats_level_and_each_hands_wild(club, sit_down):
    alice, bob = await sit_down(["5C", "9S 4S"], "9C 5D 5H 6D 7D KD QD", "countdown", countdown=3)
    await alice.tap("5C")
    assert "Alice · level 2 · 2\n▶️ Bob · level 3 · 2" in plain(club.table)
    assert "Level 2: **twos** are wild for you." in alice.hand.text
    assert "Level 3: **threes** are wild for you." in bob.hand.text


async def first_move_replayed(player):
    await player.slash("history")
    await player.tap("Open")
    await player.pick("Replay a hand", "Hand 1")
    return plain(await player.tap("Next"))


async def test_a_replay_uses_the_games_own_call(sit_down):
    alice, bob = await sit_down(["10C KC", "KS"], "9C 9D 10D", "mau-mau", length={"hands": 1})
    for label in ("Mau!", "10C"):
        await alice.tap(label)
    await bob.tap("Draw")
    await alice.tap("KC")
    assert "Mau!" in await first_move_replayed(alice)


async def test_a_replay_shows_a_skip_that_threatens_and_each_seats_level(club, sit_down):
    stock = "9C 2D 2H AD 3D 4D 5D 6D 7D"
    alice, _ = await sit_down(["JC", "KS"], stock, "countdown", countdown=3, answer_skips=True)
    await alice.tap("JC")
    await end(club.member("Max", manage_messages=True))
    replayed = await first_move_replayed(alice)
    assert "a skip to answer" in replayed
    assert "Alice · level 2 · 2 cards" in replayed


async def test_a_hand_that_owes_is_offered_only_what_answers(sit_down):
    alice, bob = await sit_down(["JK 6H 4H", "JK 9S 5S"], STOCK, "pesten")
    await alice.tap("JK")
    assert "draw 5 or play a joker\n-# Joker on top (+5) · You" in plain(bob.hand)
