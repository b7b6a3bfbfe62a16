"""Who is crowned, and what each table says that its result is worth."""

from tests.tournaments.scenes import BREAK, MINUTE

LONG_HANDS = ["2C 3C 4C 5C 6C 9C"] * 2


async def reach_the_final(club, night, hands=("7H", "2H")):
    """Ann and Ben win their first tables."""
    players = await night.start(format="knockout", seats=2)
    await night.play_round()
    night.rig(hands)
    await club.wait(BREAK)
    return players


async def test_cancelling_ends_the_tables_with_no_result(club, night):
    ann, *_ = await night.start(seats=2)
    before = (await ann.slash("history")).text
    await night.cancel()

    for table in ("Round 1, table 1", "Round 1, table 2"):
        assert night.result(table) == "This tournament was cancelled.\nThis match has no result."
    assert (await ann.slash("history")).text == before


async def test_a_leader_cannot_lose_their_place_after_their_last_match(night):
    ann, *_ = await night.start(seats=2, rounds=1)
    first, second = night.threads.values()
    await night.win_at(first)
    assert "**Tournament points:** Ann +3, Dev +1" in night.result("Round 1, table 1")
    assert "You keep your place" in (await night.tap(ann, "Withdraw")).text

    await night.win_at(second)
    assert "**Ann** is the champion!" in night.post.text


async def test_withdrawing_says_its_price_and_keeps_what_was_earned(club, night):
    ann, *_ = await night.start(5, seats=6, rounds=2)
    asked = await night.tap(ann, "Withdraw")
    assert "You forfeit your present match" in asked.text
    assert "Your table is in" in (await ann.tap("Back", asked)).text

    await night.play_round()
    assert "Your place: **1** of 5" in (await night.withdraw(ann)).text


async def test_nobody_has_a_place_before_the_first_result(night):
    ann, *_ = await night.start(seats=2)
    answer = (await night.withdraw(ann)).text
    assert "Your place" not in answer
    assert "• Ann · 0 pts · withdrawn" in answer


async def test_removing_the_leader_crowns_nobody_whom_they_beat(night):
    ann, *_ = await night.start(seats=2, rounds=1)
    first, second = night.threads.values()
    await night.win_at(first)
    asked = await night.slash(night.organiser, "remove", player=ann.actor)
    assert "there is no champion" in asked.text
    assert "removed" not in night.post.text

    await night.confirm(night.organiser, asked, "Remove")
    await night.win_at(second)
    assert "There is no champion" in night.post.text


async def test_whoever_withdraws_and_takes_their_seat_back_can_win(club, night):
    ann, *_ = await reach_the_final(club, night)
    club.settings["computer_pause_seconds"] = 2
    await club.restart()
    ann.channel = club.channel
    await ann.tap("Withdraw", await ann.tap("Withdraw", night.post))
    ann.channel = night.threads["Final · Cup"]
    await ann.tap("My hand")
    await ann.tap("7H")
    await club.wait(1)

    assert "**Ann** wins the final." in night.result("Final")
    assert "🥇 Ann\n" in night.post.text


async def test_finalists_who_never_come_leave_no_champion(club, night):
    await reach_the_final(club, night, LONG_HANDS)
    assert "**Ann** advances." in night.result("Round 1, table 1")

    await club.wait(6 * MINUTE)
    assert "There is no champion" in night.post.text
    assert "There is no champion" in night.result("Final")
    assert "wins" not in night.result("Final")


async def test_if_both_finalists_withdraw_no_loser_is_crowned(club, night):
    ann, ben, *_ = await reach_the_final(club, night, LONG_HANDS)
    await night.withdraw(ann)
    await night.withdraw(ben)

    assert "There is no champion" in night.post.text


async def test_a_table_does_not_name_a_no_show_as_its_winner(club, night):
    await night.open(seats=2, rounds=1)
    night.rig(["8H 8S", "7C 9C 9D 9S 9H KC KD KH KS QC QD QH"])
    await night.tap(night.organiser, "Start now")
    dev = night.players[3]
    dev.channel = night.threads["Round 1, table 1 · Cup"]
    await dev.tap("My hand")
    while "Tournament points" not in night.result("Round 1, table 1"):
        await (dev.move() if dev.on_turn else club.wait(30))
    await club.wait(6 * MINUTE)

    result = night.result("Round 1, table 1")
    assert "Dev wins the match" in result
    assert "**Tournament points:** Dev +3, Ann +0" in result
    assert "**Ann** · 0 pts" in result
    assert "**Dev** is the champion!" in night.post.text


async def test_a_tied_final_names_its_one_champion_and_why(club, night):
    ann, ben, *_ = await night.open(format="knockout", length="2")
    night.rig(["7H", "7H", "KH", "KS"])
    await night.tap(night.organiser, "Start now")
    night.rig(["7H 7S", "7H", "KH", "KS"])  # The second hand leaves Ann with 7 points too.
    for player in (ann, ann, ben):
        player.channel = night.threads["Final · Cup"]
        await player.tap("My hand", next(it for it in player.sees() if it.is_table()))
        await player.tap("7H")
        await club.wait(9)

    result = night.result("Final")
    assert "Ann wins the match" in result
    assert "The higher seed wins a tie." in result
    assert "**Ann** is the champion!" in night.post.text
