"""One attempt for each person and day, wherever and however it ends."""

import asyncio
from datetime import date

from bot.computer import pool
from bot.daily import days
from bot.scoring.daily import Finished, Status
from storage import daily
from storage.shards import Shards
from tests.daily.scenes import LOSS, WIN, begin, deal, held, play, until_midnight
from tests.scenes import abroad, plain, ranking, without_bot_user


async def attempt_of(club, member, day):
    return await club.bot.services.database.read(daily.attempt, member.id, day)


async def test_help_leads_to_a_private_hand_that_ends_beside_par(club, today, alice):
    await alice.slash("help")
    offer = await alice.tap("Today's deal")
    assert "one attempt" in offer.text
    hand = await alice.tap("Play", offer)
    assert "Hint" not in hand.labels
    assert "Daily deal · Classic · pile" in hand.text
    for card in WIN:
        await alice.tap(card)
    result = plain(alice.last)
    assert [seen.id for seen in alice.sees()] == [offer.id]
    for words in ("You won: +95", "Par is +17", "🟩🟩🟩🟩🏆", "Streak: 1 day"):
        assert words in result
    assert club.public() == []
    assert len(club.bot.services.tables) == 0

    again = await alice.send_id(alice.last, f"daily-play:{today.day}")
    assert (held(again), again.labels) == ([], ["Share", "Leaderboard"])
    assert ranking(await alice.slash("leaderboard", by="solo")) == []


async def test_share_posts_symbols_and_no_card(club, today, alice):
    await play(alice, *LOSS)
    await alice.tap("Share")
    (shared,) = club.public()
    assert shared.text.startswith("**Alice** · Daily deal")
    assert shared.text.splitlines()[1:] == ["🟥❌", "\N{MINUS SIGN}15 (par +17)"]
    bob = club.member("Bob")
    assert "Play" in (await bob.tap("Today's deal", shared)).labels
    assert "no result" in (await bob.send_id(shared, f"daily-share:{today.day}")).text
    assert len(club.public()) == 1


async def test_a_result_is_shared_once_in_each_server(club, today, alice):
    result = await play(alice, *LOSS)
    await alice.tap("Share", result)
    await club.restart()
    assert "already shared" in (await alice.tap("Share", result)).text
    assert len(club.public()) == 1
    there = abroad(club, alice)
    await there.tap("Share", await there.slash("daily"))
    assert len(club.public(there.channel)) == 1


async def test_a_share_that_discord_refused_can_be_tried_again(club, today, alice):
    result = await play(alice, *LOSS)
    club.env.inject_error("POST", "/interactions/*/*/callback", status=403, code=50013)
    await alice.actor.click(result.handle, label="Share")
    assert club.public() == []
    await alice.tap("Share", result)
    assert len(club.public()) == 1


async def test_coming_every_afternoon_keeps_a_streak_eight_hours_west(club, today, alice):
    await until_midnight(club, -3600)  # 15:00 there.
    await play(alice, *LOSS)
    await club.env.advance_time(26 * 3600)  # 17:00, and a whole deal has gone by.
    await deal(club)
    assert "Streak: 2 days" in plain(await play(alice, *LOSS))
    await club.env.advance_time(22 * 3600)  # 15:00, and still the same deal.
    await alice.slash("daily")
    await club.env.advance_time(26 * 3600 + 60)
    await deal(club)
    assert "Streak: 3 days" in plain(await play(alice, *LOSS))
    await club.env.advance_time(49 * 3600 + 60)  # She has missed a day.
    await deal(club)
    assert "Streak: 1 day (best: 3)" in plain(await play(alice, *LOSS))


async def test_a_hand_that_outlasts_the_secret_of_its_cards_wins_nothing(club, today, alice):
    await play(alice, *WIN[:3])
    await club.bot.services.timekeeper.close()  # As if thousands were being closed before it.
    await until_midnight(club, days.GRACE + 5)
    assert "did not finish" in (await alice.tap("9C")).text
    board = await alice.slash("leaderboard", by="daily", period="all")
    assert ranking(board) == [("1", "Alice", "won 0 of 1 · 0 pts")]


async def test_a_made_up_share_of_the_calendars_first_day_is_refused(club, today, alice):
    told = await alice.send_id(await alice.slash("daily"), "daily-share:0001-01-01")
    assert "I do not know that button" in told.text


async def test_a_friend_without_the_app_can_reach_their_data_from_the_deal(club, today, alice):
    without_bot_user(club)
    await play(alice, *LOSS)
    shared, bob = await alice.tap("Share"), club.member("Bob")
    offer = await bob.tap("Today's deal", shared)
    assert "Privacy" in offer.labels
    await bob.tap("Play", offer)
    result = await bob.tap(*LOSS)
    assert "Delete…" in (await bob.tap("Privacy", result)).labels


async def test_two_taps_at_once_in_two_servers_make_one_attempt(club, today, alice):
    there = abroad(club, alice)
    offers = [await it.slash("daily") for it in (alice, there)]
    tap = f"daily-play:{today.day}"
    await asyncio.gather(alice.send_id(offers[0], tap), there.send_id(offers[1], tap))
    assert len(club.bot.services.tables) == 1


async def test_an_attempt_goes_on_after_a_restart_and_in_another_server(club, today, alice):
    await play(alice, "7H")
    await club.restart()
    there = abroad(club, alice)
    assert "your one attempt" in (await there.slash("daily")).text
    for card in WIN[1:]:
        await there.tap(card)
    assert "You won" in there.last.text
    assert "You won" in (await alice.slash("daily")).text


async def test_an_attempt_that_another_process_runs_is_pointed_to(club, today, alice, monkeypatch):
    await begin(alice)
    monkeypatch.setattr(Shards, "serves", lambda self, community: community != club.guild.id)
    told = await abroad(club, alice).slash("daily")
    assert "somewhere else" in told.text
    assert told.buttons[0]["url"].endswith(str(club.guild.id))


async def test_a_kill_before_the_table_was_stored_does_not_cost_the_attempt(club, today, alice):
    await club.bot.services.database.write(daily.claim, alice.id, today.day, club.guild.id, 77, 0)
    assert len(held(await alice.slash("daily"))) == 4
    assert 77 in club.bot.services.tables


async def test_a_quick_game_and_the_daily_deal_do_not_block_each_other(club, today, alice):
    await play(alice, "7H")
    assert len(held(await alice.slash("eights hand"))) == 3
    assert len(held(await alice.slash("eights quick"))) == 4
    assert len(held(await alice.slash("daily"))) == 3


async def test_ending_it_one_card_from_a_win_gives_no_win_and_no_streak(club, today, alice):
    await play(alice, *WIN[:3])
    await alice.slash("eights end")
    await alice.tap("End this game")
    assert "did not finish" in alice.last.text
    assert "Streak" not in alice.last.text
    assert alice.last.labels == ["Leaderboard"]
    assert ranking(await alice.slash("leaderboard", by="daily")) == [("1", "Alice", "not finished")]
    assert "Ended early: Alice and" in (await alice.slash("history")).text
    assert "no win" in (await alice.tap("Open")).text


async def test_a_hand_begun_before_midnight_counts_for_its_own_day(club, today, alice):
    await until_midnight(club, -60)
    await play(alice, "7H")
    await club.wait(120)
    tomorrow = await deal(club)
    assert len(held(await alice.send_id(alice.last, f"daily-play:{tomorrow.day}"))) == 3
    assert "stays secret" in (await alice.send_id(alice.last, f"daily-past:{today.day}")).text
    for card in WIN[1:]:
        await alice.tap(card)
    assert (await attempt_of(club, alice, today.day)).status is Status.WON
    assert "Previous deal" in (await alice.tap("Today's deal")).labels
    assert "Streak: 2 days" in plain(await play(alice, *LOSS))


async def test_a_hand_left_overnight_is_played_out(club, today, alice):
    await play(alice, *WIN[:3])
    await club.restart()
    await until_midnight(club, days.GRACE + 5)
    assert "did not finish" in (await alice.tap("9C")).text
    assert (await attempt_of(club, alice, today.day)).status is Status.UNFINISHED


async def test_yesterdays_play_button_only_offers_todays_game(club, today, alice):
    offer = await alice.slash("daily")
    await until_midnight(club, 5)
    await deal(club)
    assert "Play" in (await alice.tap("Play", offer)).labels
    assert len(club.bot.services.tables) == 0


async def test_the_opponent_waits_for_a_failed_search_and_never_plays_weaker(
    club, today, alice, monkeypatch, logged_errors
):
    computers, levels = club.bot.services.computers, []

    async def run(function, level, view, low_priority=False):
        levels.append(level)
        if len(levels) == 1:
            raise OSError("no worker")
        return function(level, view)

    monkeypatch.setattr(pool.SEARCHERS, "run", run)
    club.rig(["7H 4D 9C", "3H 5H 3S"], "7C 2D")
    await play(alice, "7H")
    assert not alice.on_turn
    assert "no worker" in str(logged_errors.pop().exc_info[1])
    await club.wait(6)
    assert alice.on_turn
    assert (levels, computers.fell_back) == (["hard", "hard"], 0)


async def test_the_same_moves_get_the_same_reply_from_one_search(club, today, monkeypatch):
    searched = []

    async def run(function, level, view, low_priority=False):
        searched.append(view)
        return function(level, view)

    monkeypatch.setattr(pool.SEARCHERS, "run", run)
    club.rig(["7H 7S 4D 9C", "3H 5H 3S 5S"], "7C 2D")
    alice, bob, carol = club.members("Alice", "Bob", "Carol")
    for member, card in ((alice, "7H"), (bob, "7H"), (carol, "7S")):
        await play(member, card)
        assert member.on_turn
    assert [view.public.top for view in searched] == ["7H", "7S"]


async def test_attempts_left_overnight_cost_the_same_few_writes_each(club, today, monkeypatch):
    members = club.members(*"ABCDEFGH")
    for member in members:
        await begin(member)
    await club.restart()
    await until_midnight(club, 60)
    database, waiting, most, writes = club.bot.services.database, [], [], []

    def watched(name):
        async def call(*args, **kwargs):
            waiting.append(name)
            most.append(waiting.count("save"))
            writes.append(name)
            try:
                return await getattr(type(database), name)(database, *args, **kwargs)
            finally:
                waiting.remove(name)

        return call

    for name in ("save", "write"):
        monkeypatch.setattr(database, name, watched(name))
    await club.wait(days.GRACE)
    assert ranking(await members[0].slash("leaderboard", by="daily", period="all")) == [
        ("1", it.name, "won 0 of 1 · 0 pts") for it in members
    ]
    assert max(most) == 1  # So a move never waits behind more.
    assert writes.count("save") == 2 * len(members)  # Closed, and played out.
    assert writes.count("write") <= len(members) + 2  # Scored, and the deal revealed.


def test_a_streak_outlasts_the_day_on_which_the_clocks_go_back():
    saturday = Finished(date(2026, 10, 31), begun_at=0, seen_at=0)  # Just after their midnight.
    assert saturday.leads_to(date(2026, 11, 2), 48.9 * 3600)  # Late on their Sunday.
    assert not saturday.leads_to(date(2026, 11, 2), 49.1 * 3600)
