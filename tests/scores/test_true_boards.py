"""Boards, stats and history say only what is true for whoever reads them."""

from datetime import UTC, datetime

import pytest
from sqlalchemy import update

from storage import schema
from storage.scores import removals
from tests.scenes import DAY, abroad, ranking, seat, store, strangers, win
from tests.storage.scenes import EASY, HARD

TAKE_OFF, PUT_BACK = "Remove someone", "Restore someone"
MONDAY = datetime(2031, 3, 17, tzinfo=UTC).timestamp()


@pytest.fixture(autouse=True)
def on_monday(club):
    club.bot.services.tables.clock = lambda: MONDAY


async def names_on(member, **options):
    return [name for _, name, _ in ranking(await member.slash("leaderboard", **options))]


async def hide(member, label="Hide me"):
    await member.slash("privacy")
    await member.tap(label)


async def test_a_posted_board_is_dated_and_gives_nobody_the_callers_rank(club):
    ann, bob = club.members("Ann", "Bob")
    await store(club, seat(ann), seat(bob))
    board = await ann.slash("leaderboard")
    assert "You" not in board.text
    assert "As of <t:" in board.text
    assert "Your rank: **2**" in (await bob.tap("My rank", board)).text


async def test_somebody_who_is_not_on_a_board_is_told_the_real_reason(club):
    ann, bob = club.members("Ann", "Bob")
    await store(club, seat(ann), seat(bob), at=MONDAY - 1)
    club.bot.services.tables.clock = lambda: MONDAY + DAY
    await hide(bob)
    for _ in ("an empty board", "a board with others on it"):
        board = await ann.slash("leaderboard", by="rating", period="week")
        assert "get a rating" not in board.text
        assert "not on this week's leaderboard" in (await ann.tap("My rank", board)).text
        hidden = await bob.tap("My rank", board)
        assert "You are hidden" in hidden.text
        assert "Finish" not in hidden.text
        await store(club, *strangers(2))


async def test_a_medal_takes_something_won(club):
    ann, bob = club.members("Ann", "Bob")
    await store(club, HARD, seat(ann))
    for by, score in (("solo", "won 0 of 1"), ("wins", "0 wins"), ("points", "0 pts")):
        assert ranking(await ann.slash("leaderboard", by=by)) == [("1", "Ann", f"{score} †")]

    await store(club, seat(bob), seat(ann))
    await hide(bob)
    assert ranking(await ann.slash("leaderboard")) == [("1", "Ann", "984 †")]
    assert ranking(await ann.tap("Week")) == [("1", "Ann", "-16, now 984 †")]
    await store(club, seat(ann), EASY)
    assert ranking(await ann.slash("leaderboard", by="solo")) == [("🥇", "Ann", "won 1 of 2 †")]


async def test_a_weeks_change_is_the_sum_of_the_changes_that_its_results_showed(club):
    ann, bob = club.members("Ann", "Bob")
    for week, order in enumerate("AABABBBAABAA"):
        at = MONDAY + 7 * DAY * week
        club.bot.services.tables.clock = lambda at=at: at
        await store(club, *map(seat, (ann, bob) if order == "A" else (bob, ann)))
        board = await ann.slash("leaderboard", period="week")
        change = {name: score.partition(",")[0] for _, name, score in ranking(board)}["Ann"]
        assert (await ann.slash("history")).text.splitlines()[2].endswith(f"rating {change}")


async def test_the_best_rating_is_the_peak_of_the_chart(club):
    ann, bob = club.members("Ann", "Bob")
    for _ in range(5):
        await store(club, seat(bob), seat(ann))
    stats = await ann.slash("stats")
    assert "best 1000" in stats.text
    assert "highest 1000" in stats.parts(12)[0]["items"][0]["description"]


async def test_head_to_head_has_a_rated_match_that_the_first_release_ended_early(club):
    ann, bob = club.members("Ann", "Bob")
    await store(club, seat(ann), seat(bob))
    early = update(schema.matches).values(ended_early=True)
    await club.bot.services.database.write(lambda connection: connection.execute(early))
    assert "You ahead 0 · Ann ahead 1" in (await bob.slash("stats", player=ann.actor)).text


async def test_back_from_a_replay_keeps_the_page_and_whose_history_it_is(club):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    await win(club, ann, bob)
    for number, guest in enumerate(strangers(5)):
        await store(club, seat(ann), guest, at=MONDAY + 1 + number)
    await cy.slash("history", player=ann.actor)
    await cy.tap("Older")
    await cy.tap("Open")
    await cy.pick("Replay a hand", "Hand 1")
    await cy.tap("Next")
    await cy.pick("Jump to", "As dealt")
    await cy.tap("Back to match")
    listed = await cy.tap("Back")
    assert listed.text.startswith("### Matches of Ann\n**Ann** beat Bob")
    assert "Page 2" in listed.text


async def test_a_moderator_takes_a_departed_member_off_the_boards_and_puts_them_back(club):
    ann, mod = club.member("Ann"), club.member("Mod", manage_messages=True)
    (gone,) = strangers(1)
    await store(club, gone, seat(ann))
    assert "Moderate" not in (await ann.slash("leaderboard")).labels
    board = await mod.slash("leaderboard")
    assert "needs **Manage Messages**" in (await ann.tap("Moderate", board)).text
    forged = await ann.send_id(board, "board-take-off:wins:all:0", values=[str(gone.user_id)])
    assert "needs **Manage Messages**" in forged.text

    await mod.tap("Moderate", board)
    assert (
        "**Guest 0** is removed from the leaderboards" in (await mod.pick(TAKE_OFF, "Guest 0")).text
    )
    assert ranking(await mod.tap("Back")) == [("1", "Ann", "984 †")]
    assert await names_on(ann, by="points", period="month") == ["Ann"]
    await club.restart()
    assert await names_on(ann) == ["Ann"]

    await mod.tap("Moderate")
    assert "**Guest 0** is back" in (await mod.pick(PUT_BACK, "Guest 0")).text
    assert ranking(await mod.tap("Back"))[0] == ("🥇", "Guest 0", "1016 †")
    unknown = await mod.send_id(board, "board-take-off:wins:all:0", values=["12345"])
    assert "no scores" in unknown.text


async def test_being_taken_off_holds_in_one_server_and_apart_from_hiding(club):
    ann, bob, mod = *club.members("Ann", "Bob"), club.member("Mod", manage_guild=True)
    there = abroad(club, ann)
    there.actor.guild.add_member(bob.actor.user)
    await store(club, seat(ann), seat(bob), at=0)
    await store(club, seat(ann), seat(bob), community=there.actor.guild.id)
    await mod.slash("leaderboard")
    await mod.tap("Moderate")
    await mod.pick(TAKE_OFF, "Ann")

    await hide(ann)
    await hide(ann, "Unhide me")
    await store(club, seat(ann), seat(bob))
    assert await names_on(ann, period="week") == await names_on(ann) == ["Bob"]
    assert "A moderator has removed you from" in (await ann.tap("My rank")).text
    assert await names_on(there) == ["Ann", "Bob"]

    await hide(ann)
    assert "has chosen to hide" in (await mod.pick(PUT_BACK, "Ann")).text
    assert await names_on(bob) == ["Bob"]
    await hide(ann, "Unhide me")
    assert await names_on(bob) == ["Ann", "Bob"]


async def test_everyone_of_many_who_were_taken_off_can_be_put_back(club):
    mod = club.member("Mod", manage_messages=True)
    guests = strangers(26)
    await store(club, *guests)
    for guest in guests:
        await club.bot.services.database.write(
            removals.take_off, club.guild.id, guest.user_id, MONDAY
        )
    await mod.slash("leaderboard")
    await mod.tap("Moderate")
    await mod.tap("More to restore")
    await mod.pick(PUT_BACK, "Guest 25")
    assert await names_on(mod) == ["Guest 25"]
