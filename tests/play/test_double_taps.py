"""Taps that come too soon, twice, or on an old hand."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.delivery.surfaces.channel import ChannelSurface
from tests.scenes import STOCK


@pytest.fixture
def sit_down(club):
    async def sit_down(*hands, seconds=0.4, **options):
        await club.restart(double_tap_seconds=seconds)
        players = club.members("Alice", "Bob")
        club.rig(hands, STOCK)
        await club.lobby(*players, **options)
        await players[0].tap("Start")
        await club.wait(seconds + 0.01)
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


@asynccontextmanager
async def slow_post(club, player, label):
    """Have a table's posts come long after the answer, and wait until this button is up."""
    post = ChannelSurface.post

    async def late(*arguments):
        await asyncio.sleep(1)
        return await post(*arguments)

    with club.monkeypatch.context() as patch:
        patch.setattr(ChannelSurface, "post", late)
        yield
        await club.wait(0.5)
        assert not any(label in seen.labels for seen in player.sees())
        for _ in range(20):
            if any(label in seen.labels for seen in player.sees()):
                break
            await club.wait(0.25)


async def test_a_double_tap_on_start_plays_no_card_however_late_the_hand_comes(club):
    await club.restart(double_tap_seconds=0.4)
    alice, bob = club.members("Alice", "Bob")
    club.rig(["9C 3H", "QC 5H"], STOCK)
    await club.lobby(alice, bob)
    async with slow_post(club, alice, "Draw"):
        await alice.tap("Start")
    await alice.tap("9C")
    assert club.state.match.deal.moves == ()
    await club.wait(0.4)
    await alice.tap("9C")
    assert club.state.match.deal.moves == ("9C",)


async def test_a_late_result_ignores_only_the_winners_next_tap(club, sit_down):
    alice, bob = await sit_down("9C", "QC 5H", length="1")
    async with slow_post(club, alice, "Rematch"):
        await alice.tap("9C")
    await alice.tap("Rematch")
    assert club.state is None
    await bob.tap("Rematch")
    assert club.state.playing == [bob.id]


async def test_a_slow_table_does_not_hold_up_the_next_tap_on_a_hand(club, sit_down, monkeypatch):
    alice, _ = await sit_down("9C 3H", "QC 5H")
    monkeypatch.setattr(ChannelSurface, "edit", lambda *_: asyncio.sleep(3))
    await alice.tap("Draw")
    await club.wait(0.5)
    await alice.tap("9C")
    assert club.state.match.deal.moves[-1] == "9C"


async def test_a_double_tap_on_rematch_does_not_deal(club, sit_down):
    alice, bob = await sit_down("9C", "QC 5H", length="1")
    await alice.tap("9C")
    await club.wait(0.5)
    await alice.tap("Rematch")
    await bob.tap("Accept")
    await alice.tap("Start")
    assert club.state.match is None


async def test_a_double_tap_on_delete_does_not_confirm_it(club, sit_down):
    alice, _ = await sit_down("9C 3H", "QC 5H")
    await alice.slash("privacy")
    await alice.tap("Delete…")
    await alice.tap("Delete forever")
    assert alice.id in club.state.playing


async def test_a_replay_can_be_stepped_through_as_fast_as_one_taps(club, sit_down):
    alice, bob = await sit_down("9C 9H", "QC 9S", length="1")
    for player, card in (alice, "9C"), (bob, "9S"), (alice, "9H"):
        await club.wait(0.5)
        await player.tap(card)
    await alice.slash("history")
    await alice.tap("Open")
    await alice.tap("Replay")
    pages = {(await alice.tap("Next")).text for _ in range(3)}
    assert len(pages) == 3
