"""Boards, ratings and stats, as players see them."""

from datetime import UTC, datetime

import pytest

from bot.delivery.painter import PAINTERS
from storage import people
from tests.scenes import (
    DAY,
    HOSTILE,
    STOCK,
    abroad,
    channel_without_files,
    newest,
    ranking,
    seat,
    shows_hostile_name_as_text,
    store,
    strangers,
    win,
)
from tests.storage.scenes import EASY, HARD


async def ratings(member, **options):
    board = await member.slash("leaderboard", by="rating", **options)
    return {name: score.removesuffix(" †") for _, name, score in ranking(board)}


async def test_a_match_is_rated_shown_to_all_and_outlives_a_restart(club):
    ann, bob = club.members("Ann", "Bob")
    await win(club, ann, bob, computers=1)
    result = newest(bob, "wins the match").text
    assert "**Ann** · 0 pts\n-# Rating 1016 (+16)" in result
    assert "**Bob** · 3 pts\n-# Rating 984 (-16)" in result
    assert result.count("Rating") == 2  # The computer has none.

    await club.restart()
    board = await bob.slash("leaderboard")
    assert not board.private
    assert ranking(board) == [("🥇", "Ann", "1016 †"), ("🥈", "Bob", "984 †")]
    assert "Won 1 match, 1 hand, 5 pts" in board.text
    assert "Your rank: **2**" in (await bob.tap("My rank")).text
    assert "provisional: under 5 rated matches" in board.text


async def test_empty_boards_say_how_to_get_on_and_a_solo_win_opens_on_wins(club):
    ann = club.member("Ann")
    assert "finish a hand" in (await ann.slash("leaderboard")).text
    assert "computers only" in (await ann.slash("leaderboard", by="solo")).text
    assert "no scores" in (await ann.slash("stats")).text

    await win(club, ann, computers=1, level="easy")
    assert ranking(await ann.slash("leaderboard")) == [("🥇", "Ann", "1 win †")]
    assert "hard 0 · normal 0 · easy 1" in (await ann.pick("Leaderboard", "Against computers")).text
    assert ranking(await ann.pick("Leaderboard", "Points won")) == [("🥇", "Ann", "2 pts †")]
    assert "against another person" in (await ann.pick("Leaderboard", "Rating")).text


async def test_a_hand_counts_as_soon_as_it_ends_and_the_match_ends_with_a_chart(club):
    ann, bob = club.members("Ann", "Bob")
    club.rig(["7H", "7S"], STOCK)
    await club.start(ann, bob, length="2")
    await ann.tap("7H")
    board = await bob.slash("leaderboard")
    assert "**Ann** · 0 wins †\n-# Won 0 matches, 1 hand, 7 pts" in board.text

    await club.play_out(ann, bob)
    (gallery,) = newest(bob, "the match").parts(12)
    assert "totals after each hand" in gallery["items"][0]["description"]
    assert "Ann" in gallery["items"][0]["description"]


async def test_a_long_board_is_paged_with_ties_and_each_tapper_sees_their_own_rank(club):
    ann, bob = club.members("Ann", "Bob")
    *guests, last = strangers(12)
    for winner in [*guests, *[seat(bob)] * 5]:
        await store(club, winner, seat(ann))
    await store(club, seat(bob), last)

    board = await ann.slash("leaderboard", by="wins")
    posted = board.text
    assert [place for place, _, _ in ranking(board)] == ["🥇", *["🥈"] * 9, "13"]
    assert ranking(board)[0] == ("🥇", "Bob", "6 wins")
    assert ranking(board)[-1] == ("13", "Ann", "0 wins")

    second = await bob.tap("Next", board)
    assert second.private
    assert board.text == posted
    assert [place for place, _, _ in ranking(second)] == ["🥈", "🥈", "13", "13", "🥇"]
    assert "Your rank: **1**" in second.text
    assert (await bob.tap("Previous", second)).id == second.id
    assert "Page 1" in second.text
    assert "Page 2" in (await ann.tap("My rank", board)).text
    assert "Page 1" in (await ann.send_id(board, "board:wins:all:7")).text
    for made_up in ("board:wins:all:-1", f"board:wins:all:{2**62}", "board:luck:all:0"):
        assert "do not know that button" in (await ann.send_id(board, made_up)).text


async def test_weeks_and_months_follow_the_utc_calendar_and_rank_by_change(club):
    ann, bob = club.members("Ann", "Bob")
    tables = club.bot.services.tables
    monday = datetime(2031, 3, 17, tzinfo=UTC).timestamp()
    for at in (monday - 16 * DAY - 1, monday - 1):
        await store(club, seat(ann), seat(bob), at=at)
    await store(club, seat(bob), seat(ann), at=monday)
    tables.clock = lambda: monday + DAY

    assert await ratings(ann) == {"Ann": "1012", "Bob": "988"}
    assert [*(await ratings(ann, period="week")).items()] == [
        ("Bob", "+19, now 988"),
        ("Ann", "-19, now 1012"),
    ]
    assert ranking(await ann.tap("Month"))[0] == ("🥇", "Bob", "+4, now 988 †")
    tables.clock = lambda: monday + 7 * DAY
    assert "Nobody is on this leaderboard" in (await ann.tap("Week")).text


async def test_a_kicked_player_is_rated_and_a_latecomer_is_not(club):
    ann, bob, cy, dee = club.members("Ann", "Bob", "Cy", "Dee")
    club.rig(["7H", "7S", "7D"], STOCK)
    await club.start(ann, bob, cy, length="2")
    await club.member("Mod", manage_messages=True).slash("eights kick", player=cy.actor)
    await dee.tap("Join", club.table)
    await ann.tap("7H")
    club.rig(["7H", "7S", "7D", "8H"], STOCK)
    await club.play_out(ann, bob, dee)
    result = newest(ann, "the match").text
    assert "Dee" in result
    assert "**Rating** · Ann\xa0+16, Bob\xa0-8, Cy\xa0-8\n" in result
    assert {*await ratings(ann)} == {"Ann", "Bob", "Cy"}


async def test_each_server_has_boards_of_its_own(club):
    ann, bob = club.members("Ann", "Bob")
    await store(club, seat(ann), seat(bob))
    there = abroad(club, ann)
    assert ranking(await there.slash("leaderboard")) == []
    assert "no scores" in (await there.slash("stats")).text


async def test_stats_show_the_whole_record_a_chart_and_the_head_to_head(club):
    ann, bob = club.members("Ann", "Bob")
    a, b = seat(ann), seat(bob)
    for order in [(a, b), (a, b), (a, EASY), (b, a), (HARD, a), (a, HARD)]:
        await store(club, *order)

    stats = await bob.slash("stats", player=ann.actor)
    for line in (
        "Rating **1012** · provisional, 3 of 5",
        "**Matches** won 4 of 6 (67%)",
        "**Hands** won 4 of 6 (67%)",
        "**Points won** 40",
        "**Average penalty** 3.3 a hand",
        "**Winning streak** 1 now, best 3",
        "Easy: won 1 of 1 (100%)\nHard: won 1 of 2 (50%)",
        "You ahead 1 · Ann ahead 2 · tied 0",
    ):
        assert line in stats.text
    (gallery,) = stats.parts(12)
    assert "from 1000 to 1012, lowest 1000, highest 1031" in gallery["items"][0]["description"]
    assert "Matches of Ann" in (await bob.tap("History")).text


@pytest.mark.parametrize("obstacle", ["words only", "no Attach Files", "refused", "drawing fails"])
async def test_stats_come_in_words_when_there_can_be_no_chart(club, monkeypatch, obstacle):
    async def fail(*_):
        raise RuntimeError("no fonts")

    ann, bob = club.members("Ann", "Bob")
    for _ in range(2):
        await store(club, seat(ann), seat(bob))
    if obstacle == "words only":
        await club.bot.services.database.write(people.change_preferences, ann.id, words_only=True)
    elif obstacle == "no Attach Files":
        ann.channel = channel_without_files(club)
    elif obstacle == "refused":
        club.env.inject_error("PATCH", "/webhooks/*", status=403, code=50013)
    else:
        monkeypatch.setattr(PAINTERS, "run", fail)
    stats = await ann.slash("stats")
    assert not stats.parts(12)
    assert "After the latest matches: 1016, 1031" in stats.text
    assert "Your matches" in (await ann.tap("History")).text


async def test_stats_show_before_their_chart_is_drawn_and_can_be_left_once_it_is(club, monkeypatch):
    ann, bob = club.members("Ann", "Bob")
    meanwhile = []

    async def paint(*_):
        meanwhile.append((ann.last.text, [it.get("disabled") for it in ann.last.buttons]))
        return b"chart"

    await store(club, seat(ann), seat(bob))
    monkeypatch.setattr(PAINTERS, "run", paint)
    stats = await ann.slash("stats")
    ((text, disabled),) = meanwhile
    assert "Rating **1016**" in text
    assert disabled == [True, True]
    assert stats.parts(12)
    assert not any(it.get("disabled") for it in stats.buttons)


async def test_a_hostile_name_is_only_text_wherever_the_past_is_shown(club):
    eve, bob = club.members(HOSTILE, "Bob")
    await win(club, eve, bob)
    assert shows_hostile_name_as_text(await bob.slash("leaderboard"))
    assert shows_hostile_name_as_text(await bob.slash("stats", player=eve.actor))
    assert shows_hostile_name_as_text(await bob.slash("history", player=eve.actor))
    assert shows_hostile_name_as_text(await bob.tap("Open"))
    assert shows_hostile_name_as_text(await bob.pick("Replay a hand", "Hand 1"))
