"""Pausing, leaving and ending by buttons, and who is told what."""

import asyncio

import pytest

from tests.scenes import STOCK, end, lead, leave, newest

HANDS = ["7H 2S 3S", "KH 2D 3D", "QH 2H 3H"]


@pytest.fixture
async def players(club):
    club.rig(HANDS, STOCK, dealer=1)
    players = club.members("Alice", "Bob")
    await club.start(*players, length="3")
    return players


def latest(club):
    return club.public()[-1].text


def pinged(club):
    return any("your turn" in seen.text for seen in club.public())


async def test_a_player_pauses_leaves_and_ends_without_typing(club, players):
    alice, bob = players
    await alice.tap("More")
    await alice.tap("Pause")
    assert latest(club) == "**Alice** paused the match. Any player can resume it."
    await alice.tap("Resume", newest(alice, "The match is paused"))
    assert (latest(club), alice.on_turn) == ("**Alice** resumed the match.", True)

    await alice.tap("More")
    assert "a win or a gain in rating will not" in (await alice.tap("Leave…")).text
    await alice.tap("Keep playing")
    assert alice.on_turn
    await alice.tap("More")
    await alice.tap("Leave…")
    await alice.tap("Leave the match")
    assert newest(bob, "host").text == "**Bob** is the host now."

    await bob.tap("More")
    assert "You are not ahead" in (await bob.tap("End…")).text
    await bob.tap("End the match")
    assert "**Bob** ended the match." in latest(club)


async def test_leaving_asks_again_if_the_price_has_changed(club, players):
    alice, bob = players
    await alice.slash("eights leave")
    await leave(bob)
    assert "finish the match at once" in (await alice.tap("Leave the match")).text
    assert club.state.playing == [alice.id]


async def test_of_two_who_leave_at_once_the_second_is_told_the_new_price(club, players):
    asked = [await player.slash("eights leave") for player in players]
    await asyncio.gather(
        *(
            player.send_id(seen, seen.buttons[0]["custom_id"])
            for player, seen in zip(players, asked, strict=True)
        )
    )
    (last,) = (player for player in players if player.id in club.state.playing)
    assert "Leave the match" in newest(last, "finish the match at once").labels


async def test_a_second_pause_resumes_nothing_and_resuming_gives_a_whole_turn(club, players):
    alice, bob = players
    await club.wait(59)
    assert pinged(club)
    await bob.slash("eights pause")
    assert not pinged(club)
    again = await alice.slash("eights pause")
    assert club.state.clock.pause
    await alice.tap("Resume", again)
    await club.wait(59)
    assert (club.state.clock.turn, pinged(club)) == (0, True)


async def test_both_sides_hear_of_a_proposal_and_of_its_refusal(club, players):
    alice, bob = players
    await end(bob)
    proposal = club.public()[-1]
    assert proposal.text.startswith(f"<@{alice.id}> · **Bob** asked to end the match.")
    assert "not playing" in (await club.member("Carol").tap("End the match", proposal)).text
    await alice.tap("Keep playing")
    assert (
        latest(club) == f"<@{bob.id}> · **Alice** does not want to end the match, so it continues."
    )
    assert not any("End the match" in seen.labels for seen in club.public())
    late = await alice.send_id(club.table, proposal.buttons[0]["custom_id"])
    assert "Nobody is asking" in late.text
    assert "ask again after five minutes" in (await bob.slash("eights end")).text
    assert "ask again" in (await bob.send_id(bob.last, f"end-confirmed:{club.state.id}")).text


async def test_a_button_agrees_only_to_the_ending_that_it_described(club, players):
    alice, bob = players
    await end(bob)
    played_out = club.public()[-1].buttons[0]["custom_id"]
    await end(alice, "End with no result")
    await bob.send_id(club.table, played_out)
    assert club.state.undecided == [bob.id]
    assert not any("End the match" in seen.labels for seen in club.public())


async def test_a_proposal_made_between_hands_stays_and_outlasts_a_restart(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["7H", "KH"], STOCK)
    await club.start(alice, bob, length="9")
    await alice.tap("7H")
    await end(bob)
    await club.wait(50)
    await club.restart()
    await club.wait(50)
    assert "**Bob** asked to end" in club.table.text
    await alice.tap("End the match", club.table)
    assert "**Bob** ended the match." in latest(club)


async def test_a_proposal_carries_at_once_when_the_last_who_could_object_leaves(club, players):
    alice, bob = players
    await end(bob)
    await leave(alice)
    assert "**Bob** ended the match." in latest(club)


async def test_a_button_that_is_not_known_leads_to_the_hand(club, players):
    alice, _ = players
    told = await alice.send_id(club.table, f"agree:{club.state.id}:{club.state.posting.number}")
    assert "I do not know that button" in told.text
    assert (await alice.tap("My hand", told)).cards
    assert club.state.end.proposal is None


async def test_a_kicked_player_is_told_and_their_solo_table_frees_the_channel(club):
    alice, moderator = club.member("Alice"), club.member("Mo", manage_messages=True)
    await lead(club, alice, computers=1)
    await moderator.slash("eights kick", player=alice.actor)
    told = newest(alice, "You were kicked").text
    assert told == f"<@{alice.id}> · You were kicked from the table by <@{moderator.id}>."
    assert club.state is None


async def test_a_solo_table_whose_player_deletes_their_data_frees_the_channel(club):
    alice = club.member("Alice")
    await lead(club, alice, computers=1)
    await alice.send_id(await alice.slash("privacy"), "forget-confirmed")
    assert club.state is None
    assert "A former player wins" in latest(club)


async def test_a_latecomer_is_told_when_the_last_player_leaves_and_can_open_a_table(club, players):
    carol = club.member("Carol")
    await carol.tap("Join")
    for player in players:
        await leave(player)
    assert newest(carol, "before you were dealt in").text.startswith(f"<@{carol.id}>")
    await carol.slash("eights play")
    assert club.state.host == carol.id


async def test_a_latecomer_can_put_on_hold_a_table_whose_players_are_all_away(club, players):
    carol = club.member("Carol")
    await carol.tap("Join")
    await club.wait(250)
    await carol.slash("eights play")
    await carol.tap("Put it on hold")
    assert club.state.host == carol.id


async def test_a_run_of_rule_changes_is_told_once_and_again_at_the_start(club):
    alice, bob = club.members("Alice", "Bob")
    await club.lobby(alice, bob)

    def told():
        return [seen.text for seen in club.public() if "The host changed" in seen.text]

    for draws in (1, "until", 1):
        await club.set_options(alice, {"draws": draws})
    assert len(told()) == 1
    await alice.tap("Start")
    assert [("house rules" in it, f"<@{bob.id}>" in it) for it in told()] == [(True, True)] * 2


async def test_every_hand_says_that_the_match_is_paused_for_as_long_as_it_is(club, players):
    alice, bob = players
    await alice.tap("More")
    await alice.tap("Pause")
    for player in players:
        assert "paused" in player.hand.text
        assert player.hand.labels[-2:] == ["Resume", "More"]
    assert "Keep playing" not in (await bob.tap("More")).labels  # It would not resume.
    await bob.tap("Back")
    await bob.tap("Resume", bob.hand)
    assert not any("paused" in seen.text for seen in alice.sees() + bob.sees() if seen.private)


@pytest.mark.parametrize(
    ("taps", "not_shown"),
    [(["Leave…", "Leave the match"], "left"), (["Keep playing", "7H"], "played")],
)
async def test_a_double_tap_in_the_menu_neither_confirms_nor_plays(club, players, taps, not_shown):
    await club.restart(double_tap_seconds=0.4)
    alice, _ = players
    await alice.tap("More")
    await club.wait(0.5)
    for label in taps:
        await alice.tap(label)
    assert not_shown not in club.table.text


async def test_nobody_who_has_a_seat_or_waits_for_one_is_told_to_join(club, players):
    _, bob = players
    carol, dev = club.members("Carol", "Dev")
    await carol.tap("Join")
    assert "from the next hand" in (await carol.slash("eights pause")).text
    await carol.slash("eights leave")
    await leave(bob)
    for command in ("eights pause", "eights leave"):
        assert "is playing for you" in (await bob.slash(command)).text
    await dev.tap("Join")
    assert "You have asked to join" in (await dev.tap("My hand")).text


async def test_players_are_told_that_their_match_is_put_on_hold_and_can_leave_it(club, players):
    alice, bob = players
    await alice.slash("eights pause")
    await club.wait(600)
    carol = club.member("Carol")
    await carol.slash("eights play")
    await carol.tap("Put it on hold")
    assert newest(bob, "put your match on hold").text.startswith(f"<@{alice.id}> <@{bob.id}>")
    await leave(bob)
    await end(alice)
    assert "**Alice** ended the match." in latest(club)
    assert club.state.host == carol.id


async def test_an_away_player_is_not_told_that_ending_would_keep_their_chance(club, players):
    await club.wait(250)
    price = (await players[0].slash("eights leave")).text
    assert price.endswith("a win or a gain in rating will not.")
