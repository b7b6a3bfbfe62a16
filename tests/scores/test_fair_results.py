"""Ways in which a loser might dodge a loss or spoil a win. Alice has the winning cards."""

import asyncio
import re
from dataclasses import replace

import pytest

from bot.computer import finish
from bot.computer.pool import Computers
from bot.engine.match import Deal
from tests.daily.scenes import now
from tests.scenes import DAY, STOCK, end, lead, leave, newest, ranking, seat, store, win


@pytest.fixture(autouse=True)
def play_out_in_this_process(monkeypatch):
    """A worker process would not know of the stacked pack."""

    async def here(computers, match):
        return finish.finish_deal(match)

    monkeypatch.setattr(Computers, "finish_deal", here)


@pytest.fixture
def players(club):
    return club.members("Alice", "Bob")


def result(club):
    (found,) = (seen for seen in club.public() if "Rematch" in seen.labels)
    return found.text


def standing(club):
    """Each person's medal and change of rating, as the result shows them."""
    lines = re.findall(r"(🥇|🥈|🥉) \*\*(.+?)\*\*.*(?:\n-# Rating \d+ \((.+?)\))?", result(club))
    return {name: (medal, int(change) if change else None) for medal, name, change in lines}


async def record(member):
    """Return (won, played) of matches, and then of hands."""
    text = (await member.slash("stats")).text
    found = (re.search(rf"{it}\*\* won (\d+) of (\d+)", text) for it in ("Matches", "Hands"))
    return [it and (int(it[1]), int(it[2])) for it in found]


async def delete_data(member):
    await member.slash("privacy")
    asked = await member.tap("Delete…")
    await member.press(asked, next(it for it in asked.buttons if it["style"] == 4))


async def lose_to_a_computer(club, player, **options):
    """Begin a match whose every hand the computer wins, with the player to move."""
    club.rig(["KH", "7H"], STOCK)
    await club.start(player, **{"length": "2", "computers": 1} | options)


FAIR = {"Alice": ("🥇", 16), "Bob": ("🥈", -16)}
NO_GAIN = FAIR | {"Alice": ("🥇", 0)}


async def test_a_leader_who_once_left_and_came_back_wins_a_match_that_is_ended(club, players):
    alice, bob = players
    await lead(club, alice, bob, length="3")
    await alice.tap("7H")
    await leave(alice)
    await alice.tap("My hand")
    await end(bob)
    await alice.tap("End the match")
    assert standing(club) == FAIR
    assert "**Bob** ended the match. Computers took over at hand 3, move 1." in result(club)
    assert "Totals at that point: Alice 0, Bob 20" in result(club)
    assert await record(alice) == [(1, 1), (2, 2)]
    assert await record(bob) == [(0, 1), (0, 2)]


async def test_the_first_to_leave_cannot_come_back_to_an_empty_table_and_win(club, players):
    alice, bob = players
    await lead(club, alice, bob)
    table = club.table
    await leave(bob)
    assert "end the match instead" in (await alice.slash("eights leave")).text
    await alice.tap("Leave the match")
    assert standing(club) == {"Alice": ("🥇", 0), "Bob": ("🥈", -16)}
    assert "Absent, so no win on the leaderboard" in result(club)
    assert "closed" in (await bob.send_id(bob.last, table.buttons[0]["custom_id"])).text


async def test_a_loser_who_goes_silent_loses_once_the_proposal_has_waited_a_turn(club, players):
    alice, bob = players
    club.rig(["7H 7S", "KD"], STOCK)
    await club.start(alice, bob, length="1")
    await alice.tap("7H")
    await club.wait(30)
    await end(alice)
    await club.wait(59)
    assert club.state.end.proposal
    await club.wait(2)
    assert standing(club) == NO_GAIN  # She asked before any hand was finished.


async def lead_that_computers_lose(club, leader, loser):
    """The leader has won the first of three hands by 10, and will lose the last by 30."""
    await lead(club, leader, loser, length="3")
    club.rig(["KC QC JC", "7H"], STOCK, dealer=0)
    club.monkeypatch.setattr(finish.Match, "next_deal", led_by_the_second_seat)


def led_by_the_second_seat(match, latecomers=0):
    deal = Deal.begin("0" * 16, match.rules, 2, 0)
    return replace(match, deal=deal, number=match.number + 1)


async def test_a_moderator_only_asks_at_their_own_table_and_the_leader_wins(club):
    alice, bob = club.member("Alice"), club.member("Bob", manage_messages=True)
    await lead(club, alice, bob, length="5")
    assert "others are asked first" in (await bob.slash("eights end")).text
    await bob.tap("End the match")
    assert club.state.undecided == [alice.id]
    await alice.tap("End the match")
    assert standing(club) == FAIR
    assert "no win" not in result(club)
    assert await record(alice) == [(1, 1), (1, 1)]
    assert await record(bob) == [(0, 1), (0, 1)]


async def test_a_loser_who_stops_loses_though_the_computers_turn_it_round(club, players):
    alice, bob = players
    await lead_that_computers_lose(club, alice, bob)
    await end(bob)
    await alice.tap("End the match")
    assert standing(club) == {"Bob": ("🥇", -16), "Alice": ("🥈", 0)}
    assert "while not ahead, so no win" in result(club)
    assert "Was ahead when play stopped, so no rating is lost" in result(club)
    assert "while not ahead, so no win" in (await bob.slash("history")).text


async def test_the_loser_of_the_only_hand_gets_no_win_because_the_leader_asked(club, players):
    alice, bob = players
    await lead_that_computers_lose(club, alice, bob)
    await end(alice)
    await bob.tap("End the match")
    assert standing(club) == {"Bob": ("🥇", 0), "Alice": ("🥈", -16)}
    assert "Was behind when play stopped" in result(club)
    assert "First win" not in result(club)
    assert (await record(bob))[0] == (0, 1)


async def test_a_moderator_who_kicks_the_leader_and_ends_gains_nothing(club):
    alice, bob = club.member("Alice"), club.member("Bob", manage_messages=True)
    await lead_that_computers_lose(club, alice, bob)
    asked = await bob.slash("eights kick", player=alice.actor)
    assert "a win or a gain in rating will not" in asked.text
    assert alice.id in club.state.present
    assert (await bob.tap("Kick")).text == "**Alice** is no longer at the table."
    await end(bob)
    assert standing(club) == {"Bob": ("🥇", -16), "Alice": ("🥈", 0)}


async def test_a_pause_holds_a_request_to_end_until_a_turn_after_it(club, players):
    alice, bob = players
    await lead(club, alice, bob)
    await alice.slash("eights pause")
    await end(bob)
    assert "While it is paused" in club.public()[-1].text
    await club.wait(90)
    await alice.tap("Resume", club.table)
    await club.wait(55)
    assert club.state.end.proposal
    await club.wait(10)
    assert standing(club) == FAIR


async def test_someone_who_has_left_cannot_ask_to_end_and_leaving_takes_a_request_back(club):
    alice, bob = club.member("Alice"), club.member("Bob", manage_messages=True)
    await lead(club, alice, bob)
    await end(bob)
    await leave(bob)
    assert "A computer is playing for you" in (await bob.slash("eights end")).text
    await bob.send_id(bob.last, f"end-confirmed:{club.state.id}")
    await club.wait(70)
    assert (club.state.end.proposal, club.state.end.how) == (None, None)


async def test_nobody_gains_from_a_match_in_which_nobody_moved(club, players):
    club.rig(["7H", "KH"], STOCK)
    await club.start(*players, length="2")
    await end(club.member("Mo", manage_messages=True))
    assert standing(club) == NO_GAIN
    assert "Made no move" in result(club)
    assert (await record(players[0]))[0] == (0, 1)


async def test_a_quick_game_says_why_a_win_does_not_count(club, players):
    alice, _ = players
    club.rig(["7H", "KH"], STOCK)
    await alice.slash("eights quick")
    await alice.slash("eights end")
    await alice.tap("End this game")
    assert "while not ahead, so no win" in alice.last.text
    await alice.tap("Again")
    await alice.tap("Hint")
    await alice.tap("Hint")
    assert "Took a hint, so no win" in (await alice.tap("7H")).text


async def test_twelve_wins_over_one_account_count_for_less_until_the_next_day(club, players):
    alice, bob = players
    for _ in range(11):
        await store(club, seat(alice), seat(bob), at=now(club))
    await win(club, alice, bob)
    assert "Many wins over the same people today" in result(club)
    assert "Rating 1055 (+0)" in result(club)
    assert (await record(alice))[0] == (5, 12)
    await club.wait(2 * DAY)
    await win(club, alice, bob)
    assert "Rating 1067 (+12)" in club.public()[-1].text


async def test_friends_who_trade_wins_all_evening_get_every_one(club, players):
    alice, bob = map(seat, players)
    for pair in [(alice, bob), (alice, bob), (bob, alice)] * 7:
        await store(club, *pair)
    assert [(await record(it))[0] for it in players] == [(14, 21), (7, 21)]


async def test_a_moderator_who_kicks_the_leader_still_loses_to_that_seat(club):
    alice, bob = club.member("Alice"), club.member("Bob", manage_messages=True)
    await lead(club, alice, bob, length="3")
    await alice.tap("7H")
    await bob.slash("eights kick", player=alice.actor)
    await bob.tap("Kick")
    assert "End with no result" not in (await bob.slash("eights end")).labels
    assert (
        "To end with no result" in (await bob.send_id(bob.last, f"call-off:{club.state.id}")).text
    )
    await bob.tap("My hand")
    await club.play_out(bob)
    assert standing(club) == FAIR
    assert "**Alice** · 0 pts · kicked" in result(club)
    assert (await record(alice))[0] == (1, 1)


@pytest.mark.parametrize("how", ["End the match", "End with no result"])
async def test_two_trailing_players_cannot_end_a_match_over_the_leaders_head(club, players, how):
    alice, bob, carol = *players, club.member("Carol")
    await lead(club, alice, bob, carol)
    await end(bob, how)
    await carol.tap(how)
    assert club.state.end.proposal
    await alice.tap("Keep playing")
    await club.play_out(alice, bob, carol)
    assert standing(club)["Alice"] == ("🥇", 16)
    assert "took over" not in result(club)


async def test_silence_does_not_cancel_a_result_but_everyones_agreement_does(club, players):
    alice, bob = players
    await lead(club, alice, bob, length="9")
    await end(bob, "End with no result")
    await club.wait(61)
    assert newest(bob, "Not everyone agreed").text.startswith(f"<@{bob.id}>")
    await end(alice, "End with no result")
    await bob.tap("End with no result")
    assert "agreed to end the match with no result" in club.public()[-1].text
    assert "No finished matches" in (await alice.slash("history")).text


async def test_a_solo_match_counts_as_lost_though_it_is_ended_left_or_hinted(club, players):
    _, bob = players
    await lose_to_a_computer(club, bob)
    assert "End with no result" not in (await bob.slash("eights end")).labels
    await bob.tap("End the match")
    await lose_to_a_computer(club, bob)
    await leave(bob)
    await lose_to_a_computer(club, bob)
    assert "Losing still will" in (await bob.tap("Hint")).text
    assert "would draw" in (await bob.tap("Hint")).text
    await club.play_out(bob)
    await lead(club, bob, computers=1)
    await club.play_out(bob)
    assert ranking(await bob.slash("leaderboard", by="solo"))[0][2].startswith("won 1 of 4")
    assert await record(bob) == [(1, 4), (2, 3)]


async def test_a_solo_leader_who_ends_the_match_wins_but_not_after_a_hint(club, players):
    alice, _ = players
    await lead(club, alice, computers=1, length="3")
    await end(alice)
    assert "no win" not in result(club)
    await lead(club, alice, computers=1)
    await alice.tap("Hint")
    await alice.tap("Back")
    assert not club.state.seats[0].hinted
    await alice.tap("Hint")
    await alice.tap("Hint")
    await alice.tap("7H")
    assert "Took a hint" in club.public()[-1].text
    assert await record(alice) == [(1, 2), (2, 2)]


async def test_deleting_my_data_while_losing_leaves_the_winner_the_same_gain(club, players):
    alice, bob = players
    await lead(club, bob, alice)
    await club.play_out(alice, bob)
    await lead(club, alice, bob)
    await delete_data(bob)
    await club.play_out(alice)
    assert "Rating 1001 (+17)" in club.public()[-1].text  # Against his 1016, not a newcomer's 1000.


async def test_deleting_my_data_lifts_no_kick(club, players):
    alice, bob = players
    await club.lobby(alice, bob)
    await alice.slash("eights kick", player=bob.actor)
    await delete_data(bob)
    assert bob.id not in club.state.people
    assert "You were removed" in (await bob.tap("Join")).text


async def test_a_second_account_that_joins_and_leaves_hands_the_host_nothing(club, players):
    host, second = players
    club.rig(["KH", "7H"], STOCK)
    await club.start(host, second, length="1")
    await leave(second)
    await end(host)
    assert standing(club) == {"Bob": ("🥇", 0), "Alice": ("🥈", -16)}


async def test_after_a_long_pause_the_other_player_is_pinged_and_has_time_to_return(club, players):
    alice, bob = players
    club.rig(["7H", "KH"], STOCK)
    await club.start(alice, bob, length="1")
    await bob.slash("eights pause")
    await club.wait(8 * 3600)
    await bob.tap("Resume", club.table)
    assert newest(alice, "after a break").text.startswith(f"<@{alice.id}>")
    await club.wait(10 * 60)
    await alice.tap("My hand")
    await alice.tap("7H")
    assert standing(club) == FAIR


async def test_a_leaver_who_returns_hours_later_cannot_time_the_other_out(club, players):
    alice, bob = players
    club.rig(["7H", "KH"], STOCK)
    await club.start(alice, bob, length="1")
    await leave(bob)
    await club.wait(8 * 3600)
    await bob.tap("My hand")
    await club.wait(10 * 60)
    assert newest(alice, "after a break").text.startswith(f"<@{alice.id}>")
    assert club.state.clock.turn == 0


async def test_a_guest_hears_of_a_slower_clock_and_can_end_a_match_that_the_host_stalls(
    club, players
):
    alice, bob = players
    club.rig(["KH", "7H"], STOCK)
    await club.lobby(bob, alice, length="1")
    await bob.pick("Turn time", "1 day a turn")
    told = club.public()[-1].text
    assert told.startswith(f"<@{alice.id}>")
    assert "**1 day a turn**" in told
    await bob.tap("Start")
    await club.wait(60)
    await end(alice)
    await club.wait(DAY + 5)
    assert standing(club) == NO_GAIN


async def test_a_stranger_cannot_start_a_solo_players_clock_or_take_their_solo_win(club, players):
    alice, bob = players
    await lead(club, alice, computers=1, length="3")
    assert "I have asked" in (await bob.tap("Join")).text
    await bob.tap("Let them in")
    await club.wait(300)
    assert alice.on_turn
    assert not club.state.has_clock
    await alice.tap("Play alone")
    assert newest(bob, "prefers to play alone").text.startswith(f"<@{bob.id}>")
    await club.play_out(alice)
    assert ranking(await alice.slash("leaderboard", by="solo"))[0][2].startswith("won 1 of 1")


async def test_a_guest_is_no_way_out_of_a_solo_loss(club, players):
    alice, bob = players
    club.rig(["KH", "7H", "QH"], STOCK, dealer=1)
    await club.start(bob, length="3", computers=1)
    await alice.tap("Join")
    await bob.tap("Let them in")
    assert "in from the next hand" in newest(alice, "worst total").text
    while len(club.state.seats) < 3:
        await (bob.move() if bob.on_turn else club.wait(8))
    assert "End with no result" not in (await bob.slash("eights end")).labels
    await club.play_out(alice, bob)
    ((_, name, score),) = ranking(await bob.slash("leaderboard", by="solo"))
    assert (name, score.startswith("won 0 of 1")) == ("Bob", True)


async def test_an_away_player_is_told_the_price_and_keeps_the_place_of_their_total(club, players):
    alice, bob = players
    club.rig(["7H 7S 7C", "KD"], STOCK)
    await club.start(alice, bob, length="1")
    while club.state.seats[0].present:
        await (bob.move() if bob.on_turn else club.wait(10))
    assert "a loss counts but a win does not" in newest(alice, "is playing for you").text
    await club.play_out(bob)
    assert standing(club) == {"Alice": ("🥇", 0), "Bob": ("🥈", -16)}
    assert "**Alice** · 0 pts · timed out" in result(club)


async def test_a_match_that_the_clock_finished_for_both_has_its_winner(club, players):
    club.rig(["7H", "KH"], STOCK)
    await club.start(*players, length="2")
    await club.wait(300)
    await club.wait(8 * DAY)
    assert result(club).startswith("### 🏆 Alice wins the match")
    assert standing(club) == {"Alice": ("🥇", 0), "Bob": ("🥈", -16)}


async def test_a_match_that_is_put_on_hold_and_forgotten_is_played_out(club, players):
    _, bob = players
    await lose_to_a_computer(club, bob)
    await bob.slash("eights play")
    await bob.tap("Put it on hold")
    await club.wait(8 * DAY)
    assert "Nobody moved for a week." in result(club)
    assert (await record(bob))[0] == (0, 1)


async def test_deleting_the_channel_dodges_no_loss(club, players):
    alice, bob = players
    elsewhere = club.guild.create_text_channel("general")
    await lead(club, alice, bob)
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    bob.channel = elsewhere
    assert "Rating **984**" in (await bob.slash("stats")).text
    assert len(club.bot.services.tables) == 0


async def test_a_restart_in_the_middle_of_playing_out_gives_one_result(club, players, monkeypatch):
    alice, bob = players
    await lead(club, alice, bob, length="4")
    finish_deal = Computers.finish_deal

    async def stall_in_the_third(computers, match):
        await asyncio.sleep(3600 * (len(match.sheet) == 2))
        return await finish_deal(computers, match)

    await leave(bob)
    with monkeypatch.context() as patch:
        patch.setattr(Computers, "finish_deal", stall_in_the_third)
        await end(alice)
        assert "No finished matches" in (await alice.slash("history")).text
    await club.restart()
    await club.wait(5)
    assert standing(club) == FAIR
    await alice.slash("history")
    opened = await alice.tap("Open")
    assert "4 hands" in opened.text
    assert "finished by computers from hand 2" in opened.text
    await alice.pick("Replay a hand", "Hand 4")
    assert "computer" in (await alice.tap("Last")).text
