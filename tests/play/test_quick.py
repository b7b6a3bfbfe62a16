"""`/eights quick`: one hand against a computer, in one private message."""

import asyncio

import discord
import pytest

from bot.engine.cards import Card
from bot.engine.presets import Preset
from bot.tables.live import tables
from tests.scenes import STOCK, abroad, call_and_move


@pytest.fixture
def alice(club):
    return club.member("Alice")


def held(seen):
    return [card for card, _ in seen.cards]


@pytest.mark.parametrize("rules", Preset)
async def test_a_whole_game_is_one_private_message_that_ends_with_again(club, alice, rules):
    club.rig(["9H KH 9D", "10H KS QS"], "9H 10H KH 10D " * 20)  # Enough for a countdown.
    first = await alice.slash("eights quick", rules=rules)
    while "Again" not in alice.last.labels:
        await call_and_move(alice)
    await club.wait(2 * 3600)
    assert [seen.id for seen in alice.sees()] == [first.id]
    assert "the hand" in alice.last.text
    assert club.public() == []
    assert len(club.bot.services.tables) == 0


async def test_the_player_sees_their_card_land_and_then_all_that_the_computer_did(club, alice):
    await club.restart(computer_pause_seconds=1.5)
    club.rig(["7H 4D 9D", "QH 5H 3S"], "7C 2D")
    await alice.slash("eights quick", rules="action")
    assert "Maple** to play" in (await alice.tap("7H")).text
    await club.wait(1.6)
    assert "queen of hearts" in alice.last.text
    await club.wait(1.6)
    for words in ("7 of hearts", "queen of hearts", "skipped", "5 of hearts", "last card!"):
        assert words in alice.last.text
    assert alice.on_turn


async def test_again_keeps_the_rules_and_the_level(club, alice):
    club.rig(["7H", "2H"], STOCK)
    await alice.slash("eights quick", rules="party", level="easy")
    result = await alice.tap("7H")
    assert "Alice wins" in result.text
    await club.restart()
    again = await alice.tap("Again")
    assert (again.id, held(again)) == (result.id, ["7H"])
    assert "Party" in again.text
    await alice.tap("7H")
    board = (await alice.slash("leaderboard", by="solo")).text
    assert "2 of 2" in board
    assert "easy" in board


async def test_it_works_beside_a_table_and_where_the_bot_may_not_post(club, under_way):
    alice, bob = await under_way()
    table, public = club.state, [seen.text for seen in club.public()]
    await bob.slash("eights quick", rules="family")
    await bob.tap("2C")
    assert "Bob played" in bob.last.text
    assert (club.state, [seen.text for seen in club.public()]) == (table, public)

    silent = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    alice.channel = club.guild.create_text_channel("silent", overwrites=silent)
    await alice.slash("eights quick")
    assert "Alice played" in (await alice.tap("2C")).text


async def test_the_command_brings_back_an_unfinished_game_in_any_channel(club, alice):
    club.rig(["7H 4D 9H", "3H 5S 3S"], STOCK)
    await alice.slash("eights quick")
    await alice.tap("7H")
    again = await alice.slash("eights quick", rules="party")
    assert [seen.id for seen in alice.sees()] == [again.id]
    assert "have not finished" in again.text
    await club.restart()
    alice.channel = club.guild.create_text_channel("elsewhere")
    assert held(await alice.slash("eights quick")) == ["4D", "9H"]
    assert held(await alice.tap("9H")) == ["4D"]
    assert len(held(await abroad(club, alice).slash("eights quick"))) == 3


async def test_two_requests_at_once_deal_one_game(club, alice):
    shown = await alice.slash("rules")
    await asyncio.gather(alice.send_id(shown, "solo"), alice.send_id(shown, "solo"))
    assert len(club.bot.services.tables) == 1


@pytest.mark.parametrize("by", ["tap", "command"])
async def test_a_loss_during_a_restart_counts_and_is_shown_on_return(club, alice, by):
    await club.restart(computer_pause_seconds=1.5)
    club.rig(["7H 4D", "3H"], STOCK)
    await alice.slash("eights quick")
    await alice.tap("7H")
    await club.restart()
    await club.wait(2)
    shown = await (alice.tap("4D") if by == "tap" else alice.slash("eights quick"))
    assert "Again" in shown.labels
    assert "wins the hand" in shown.text
    assert "Alice wins" not in shown.text
    assert "Maple" in (await alice.slash("history")).text


async def test_help_starts_the_rules_that_it_taught(club):
    ann = club.member("Ann", manage_guild=True)
    await ann.slash("eights-settings")
    await ann.pick("Default rules", "Party rules")
    (roles,) = (await ann.slash("help")).parts(12)
    assert "skip" in roles["items"][0]["description"]  # Classic has no such card.
    assert "Party" in (await ann.tap("Play a computer")).text
    assert club.public() == []


async def test_nobody_else_can_join_a_quick_game_or_tap_its_cards(club, alice):
    club.rig(["7H 4D", "3H 5S"], STOCK)
    seven = dict((await alice.slash("eights quick")).cards)["7H"]["custom_id"]
    table_id = int(seven.split(":")[1])
    before, bob = club.bot.services.tables.peek(table_id), club.member("Bob")
    own = await bob.slash("rules")
    for custom_id in (seven, f"join:{table_id}:0", f"hand:{table_id}:0", f"quick-end:{table_id}"):
        assert not (await bob.send_id(own, custom_id)).cards
    assert club.bot.services.tables.peek(table_id) is before


async def test_quick_games_use_up_none_of_a_servers_tables(club, alice, monkeypatch):
    monkeypatch.setattr(tables, "MOST_TABLES_PER_SERVER", 1)
    await alice.slash("eights quick")
    assert "You are the host" in (await alice.slash("eights play")).text
    assert (await club.member("Bob").slash("eights quick")).cards


async def test_a_double_tap_on_the_winning_card_does_not_land_on_again(club):
    await club.restart(double_tap_seconds=0.4)
    alice = club.member("Alice")
    club.rig(["7H", "2H"], STOCK)
    await alice.slash("eights quick")
    await alice.tap("7H")
    await alice.tap("Again")
    assert "Alice wins" in alice.last.text


async def test_a_full_middle_page_of_cards_fits_under_the_table(club, alice):
    club.rig([" ".join([*Card][:45]), "3S 4S"], STOCK)
    await alice.slash("eights quick")
    assert {"Previous", "Next"} <= {*(await alice.tap("Next")).labels}
    assert {"Next", "End this game"} <= {*(await alice.slash("eights quick")).labels}


@pytest.mark.parametrize("how", ["ending it", "staying away"])
async def test_giving_up_a_lost_game_does_not_wipe_it(club, alice, how):
    club.rig(["7H 4D KD", "3H"], STOCK)
    await alice.slash("eights quick")
    if how == "ending it":
        assert "a loss still counts" in (await alice.slash("eights quick")).text
        await alice.tap("End this game")
        assert "Maple wins the hand\n**Alice** · 14 pts" in alice.last.text
    else:
        await club.wait(8 * 24 * 3600)
    club.rig(["7H", "3H"], STOCK)
    await (alice.tap("Again") if how == "ending it" else alice.slash("eights quick"))
    await alice.tap("7H")
    assert "1 of 2" in (await alice.slash("leaderboard", by="solo")).text


async def test_a_hint_can_be_had_and_nothing_leads_to_a_public_table(club, alice):
    club.rig(["7H 4D", "3H 5S"], STOCK)
    assert (await alice.slash("eights quick")).labels == ["4", "7", "Draw", "Hint", "Rules"]
    assert "Take a hint?" in (await alice.tap("Hint")).text
    assert "The hard computer would" in (await alice.tap("Hint")).text


async def test_rules_are_the_games_own_and_leave_the_hand_in_place(club, alice):
    club.rig(["7H 4D 5D", "3H 5S"], STOCK)
    game = await alice.slash("eights quick", rules="action")
    rules = await alice.tap("Rules")
    assert "Action rules" in rules.text
    assert [seen.id for seen in alice.sees()] == [game.id, rules.id]
    assert alice.on_turn


@pytest.mark.parametrize("ended", [False, True])
async def test_a_replay_leaves_the_result_and_its_again(club, alice, ended):
    club.rig(["7H", "2H"], STOCK)
    await alice.slash("eights quick")
    if ended:
        await alice.slash("eights end")
    await alice.tap("End this game" if ended else "7H")
    assert "Download" in (await alice.tap("Replay")).labels
    assert held(await alice.tap("Again")) == ["7H"]


async def test_the_commands_of_a_table_reach_a_quick_game(club, alice):
    club.rig(["7H 4D", "3H 5S"], STOCK)
    await alice.slash("eights quick")
    assert held(await alice.slash("eights table")) == ["4D", "7H"]
    await club.lobby(club.member("Bob"))
    assert held(await alice.slash("eights hand")) == ["4D", "7H"]
    for command in ("eights leave", "eights end"):
        assert "End this game" in (await alice.slash(command)).labels
    await alice.tap("Join")
    assert "left the table" in (await alice.slash("eights leave")).text
