"""Sharing a deal: whose cards the friend gets, and who is compared with whom."""

import re

import pytest

from tests.scenes import STOCK, abroad, code_on, newest

HANDS = ["KS", "7H", "QS", "JH"]  # Only the second can go out, so it wins whoever leads.


def cards(member):
    return [card for card, _ in member.hand.cards]


def compared(member):
    text = re.sub(r"<:\w+:\d+> ", "", newest(member, "first attempt").text)
    return text.split("**From ", 1)[1].split("\n-#")[0].splitlines()


async def first_playing(club, *people, hands=HANDS, dealer=None):
    club.rig(hands, STOCK, dealer)
    await club.start(*people, length="1", rules="family", computers=len(hands) - len(people))
    await club.play_out(*people)
    return code_on(await people[0].tap("Details"))


async def attempt(club, member, code, card="7H"):
    await club.start(member, deal=code)
    await member.tap(card, member.hand)
    await club.play_out(member)


@pytest.mark.parametrize("dealer", range(4))
async def test_the_friend_gets_the_sharers_cards_whoever_led(club, dealer):
    ann, bob = club.members("Ann", "Bob")
    await first_playing(club, ann, hands=["KS QS", "7H 7D", "4H 5H", "6H 9H"], dealer=dealer)
    await bob.tap("Play this deal")
    await bob.tap("Start")
    assert {"KS", "QS"} <= {*cards(bob)}


async def test_of_several_people_the_winner_shares_unless_the_code_names_a_seat(club):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    code = await first_playing(club, ann, bob, hands=["KS", "QS", "JH", "7H"])
    own = re.search(
        r"To share this deal from the seat of Ann: `(.+)`", (await ann.tap("Replay")).text
    )[1]
    assert own == f"{code}-1"
    assert "To share" not in (await cy.tap("Replay")).text

    for member, written, seat in ((cy, code, 3), (cy, own.lower(), 0), (ann, code, 0)):
        await club.lobby(member, deal=written)
        assert f"from seat {seat + 1}" in club.public()[-1].text
        await member.tap("Start")
        assert club.state.seat_of(member.id) == seat
        await club.play_out(member)
    for wrong in (f"{code}-5", f"{code}-0", f"{code}-x"):
        assert "code" in (await cy.slash("eights play", deal=wrong)).text
        assert club.state is None


async def test_the_host_is_offered_the_other_seats_and_the_sharer_stays_in_the_result(club):
    ann, bob = club.members("Ann", "Bob")
    code = await first_playing(club, ann)
    await club.lobby(bob, deal=code)
    panel = await bob.pick("Your seat", "Seat 2")
    assert "Seat 1, as shared" in str(panel.parts(3))
    await club.restart()
    await bob.tap("Start")
    assert cards(bob) == ["7H"]
    await club.play_out(bob)
    assert compared(bob) == [
        "the same seat**",
        "**1.** Bob won 33 pts",
        "Maple won 33 pts · against other opponents",
        "**From other seats**",
        "Seat 1: Ann was left with 13 pts",
    ]


async def test_only_first_attempts_are_compared_with_the_sharer_and_the_reader(club):
    ann, bob, *others = club.members("Ann", "Bob", "C", "D", "E", "F", "G")
    club.rig(["9C KC", "9S"], STOCK)  # Leading the king wins, and the nine loses.
    await club.start(ann, length="1", rules="family")
    await ann.tap("9C")
    await club.play_out(ann)
    code = code_on(await ann.tap("Details"))
    for member in others:
        await attempt(club, member, code, "KC")
    await attempt(club, bob, code, "9C")
    await attempt(club, bob, code, "KC")
    assert compared(bob)[1:] == [
        *(f"**1.** {it.name} won 12 pts" for it in others),
        "**6.** Ann was left with 10 pts",
        "**6.** Bob was left with 10 pts",
    ]


async def test_a_sharer_who_is_hidden_or_in_another_server_is_compared_without_a_name(club):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    code = await first_playing(club, ann, hands=["7H", "7S"])
    await attempt(club, bob, code)
    there = abroad(club, cy)
    await there.slash("eights play", deal=code)
    await there.tap("Start")
    await there.tap("7H")
    expected = ["**1.** The player who shared it won 7 pts", "**1.** Cy won 7 pts"]
    assert compared(there)[1:] == expected

    for member in (ann, bob, cy):
        await member.slash("privacy")
        await member.tap("Hide me")
    await attempt(club, cy, code)
    assert compared(cy)[1:] == expected


async def test_the_name_that_the_sharer_has_in_one_server_is_not_shown_in_another(club):
    ann = club.member("Ann")
    code = await first_playing(club, ann, hands=["7H", "7S"])
    there = abroad(club, ann)
    await there.slash("eights play", deal=code)
    await there.tap("Start")
    await there.tap("7H")
    assert compared(there)[1:] == ["**1.** The player who shared it won 7 pts"]


async def test_the_friend_meets_the_same_computers_and_other_opponents_are_not_ranked(club):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    club.rig(["7H", "7S"], STOCK)
    await club.start(ann, length="1", level="easy")
    await ann.tap("7H")
    code = code_on(await ann.tap("Details"))
    await attempt(club, bob, code)
    assert compared(bob)[1:] == ["**1.** Ann won 7 pts", "**1.** Bob won 7 pts"]
    await club.start(cy, deal=code, level="normal")
    await cy.tap("7H")
    assert compared(cy)[1:] == ["**1.** Cy won 7 pts", "Ann won 7 pts · against other opponents"]


async def test_a_computers_moves_are_told_and_not_ranked(club):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    club.rig(["7H", "7S"], STOCK)
    await club.start(ann, bob, length="1")
    await club.wait(61)
    await club.start(cy, bob, deal=code_on(await ann.tap("Details")))
    await cy.tap("7H")
    assert compared(cy)[1:3] == ["**1.** Cy won 7 pts", "Ann won 7 pts · a computer moved for them"]


async def test_a_hint_is_not_blamed_where_no_win_would_have_counted(club):
    ann, bob = club.members("Ann", "Bob")
    code = await first_playing(club, ann, hands=["7H 7S", "KS QS"])
    await club.start(bob, deal=code)
    await bob.tap("Hint")
    await club.play_out(bob)
    result = newest(bob, "Bob wins the match").text
    assert "does not count for the leaderboard" in result
    assert "so no win" not in result


async def test_a_hint_is_told_as_a_hint_and_not_ranked_whether_it_won_or_lost(club):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    club.rig(["9C KC", "9S"], STOCK)  # Leading the king wins, and the nine loses.
    await club.start(ann, length="1", rules="family")
    await ann.tap("Hint")
    await ann.press(ann.last, next(it for it in ann.last.buttons if "hint" in it["custom_id"]))
    await ann.tap("KC")
    await club.play_out(ann)
    code = code_on(await ann.tap("Details"))
    await club.start(bob, deal=code)
    await bob.tap("Hint")
    await bob.tap("9C")
    await club.play_out(bob)
    assert compared(bob)[1:] == [
        "Ann won 12 pts · took a hint",
        "Bob was left with 10 pts · took a hint",
    ]
    await attempt(club, cy, code, "9C")
    assert compared(cy)[1:] == ["**1.** Cy was left with 10 pts", "Ann won 12 pts · took a hint"]
