"""Earning achievements at a table, and looking at them."""

import json
import re

from bot.scoring.achievements import ACHIEVEMENTS
from bot.screens.kit.words import Words
from bot.screens.play.results import match_result
from bot.tables.state.end import PlayOut
from tests.kit.extremes import NAMES, SEATS, Crowd
from tests.scenes import (
    HOSTILE,
    STOCK,
    abroad,
    code_on,
    end,
    file_of,
    plain,
    seat,
    shows_hostile_name_as_text,
    store,
    win,
)


def starred(seen):
    """Return the lines that have a star, without it or a date."""
    return re.findall(r"^⭐ (.+?)(?: · <t:.*)?$", plain(seen), re.MULTILINE)


def result(club):
    return club.public()[-1]


async def test_a_big_tables_result_names_achievements_in_a_line_a_player(club):
    six = club.members("Alice", "Bob", "Carol", "Dev", "Emma", "Farid")
    club.rig(["7H", "KS", "QC", "QS", "KH", "KC"], STOCK)
    await club.start(*six, length="1")
    await six[0].tap("7H")
    assert starred(result(club)) == ["Alice · First win, Big table, No extra cards"]


async def test_a_first_win_is_told_in_the_result_once_and_costs_no_message(club):
    alice, bob = club.members("Alice", "Bob")
    await win(club, alice, bob)
    first, posted = result(club), len(club.public())
    assert "Alice wins the match" in plain(first)
    assert starred(first) == ["Alice · First win", "Alice · No extra cards"]
    assert "-# Win a match." in first.text

    await club.restart()
    await win(club, alice, bob)
    assert len(club.public()) == 2 * posted
    assert (starred(result(club)), "Achievements" in result(club).labels) == ([], False)

    own = await alice.tap("Achievements", first)
    assert own.private
    assert starred(own) == ["First win"]
    assert "Achievements 2 of 30" in plain(own)
    assert "Ten wins · 2/10" in plain(own)
    assert "Three in a row · 2/3" in plain(own)
    assert starred(await alice.tap("Hands", own)) == ["No extra cards"]
    assert "Achievements 0 of 30" in plain(await bob.tap("Achievements", first))


async def test_a_loser_gets_the_feat_of_an_earlier_hand_when_the_match_ends(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["8H", "7H"], STOCK)
    await club.start(alice, bob, rules="family", length="2")
    await alice.tap("8H")
    assert "0 of 30" in plain(await alice.slash("achievements"))
    await club.restart()
    await club.wait(8)
    await bob.tap("My hand")
    await bob.tap("7H")
    assert "Bob wins the match" in plain(result(club))
    assert {"Alice · Wild finish", "Bob · First win"} <= {*starred(result(club))}


async def test_a_card_that_the_clock_plays_earns_nothing(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["2C 8H", "3C KH"], STOCK)
    await club.start(alice, bob, rules="family", length="1")
    await alice.tap("2C")
    await bob.tap("3C")
    await club.wait(65)
    assert starred(result(club)) == ["Alice · First win"]


async def test_a_match_with_no_result_and_a_shared_deal_earn_nothing(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["8H", "7H"], STOCK)
    await club.start(alice, bob, rules="family", length="2")
    await alice.tap("8H")
    code = code_on(await alice.tap("Details"))
    await end(alice, "End with no result")
    await bob.tap("End with no result")
    assert club.state is None

    await club.start(alice, bob, deal=code)
    await alice.tap("8H")
    assert "Alice wins the match" in plain(result(club))
    assert "0 of 30" in plain(await alice.slash("achievements"))


async def test_a_hidden_players_achievements_are_shown_only_to_them(club):
    alice, bob = club.members("Alice", "Bob")
    await store(club, seat(bob), seat(alice))
    opened_before = await bob.slash("achievements", player=alice.actor)
    await alice.slash("privacy")
    await alice.tap("Hide me")
    await win(club, alice, bob)
    assert starred(result(club)) == []
    assert "are private" in (await bob.slash("achievements", player=alice.actor)).text
    assert "are private" in (await bob.tap("Hands", opened_before)).text
    own = await alice.slash("achievements")
    assert starred(own) == ["First win"]
    assert "only you can see this" in own.text

    club.rig(["8H", "KH"], STOCK)
    await alice.slash("eights quick", rules="family")
    quick = await alice.tap("8H")
    assert quick.private
    assert starred(quick) == ["Wild finish"]


async def test_anyone_can_look_at_a_players_list_here_but_not_from_another_server(club):
    alice, bob, carol = club.members(HOSTILE, "Bob", "Carol")
    await win(club, alice, bob, rules="mau-mau")
    assert shows_hostile_name_as_text(result(club))
    await bob.slash("stats", player=alice.actor)
    hers = await bob.tap("Achievements")
    assert shows_hostile_name_as_text(hers)
    assert "World tour · 1/8" in plain(hers)
    assert "Still to win: Prší, " in hers.text
    assert "no scores here" in (await bob.slash("achievements", player=carol.actor)).text
    assert "0 of 30" in plain(await abroad(club, alice).slash("achievements"))


async def test_achievements_are_exported_and_deleted(club):
    alice, bob = club.members("Alice", "Bob")
    await win(club, alice, bob)
    await alice.slash("privacy")
    exported = json.loads(file_of(club, await alice.tap("Export"))[1])["achievements"]
    assert {it["key"] for it in exported if it["earned_at"]} == {"first_win", "no_draw"}
    await alice.tap("Delete…")
    await alice.tap("Delete forever")
    gone = await alice.slash("achievements")
    assert "0 of 30" in plain(gone)
    assert "0/10" in gone.text


def test_what_sixteen_players_earn_is_counted_and_not_listed():
    crowd = Crowd("Alexandria Winterbottom")
    earned = {it.user_id: [it.key for it in ACHIEVEMENTS] for it in crowd.seats}
    shown = str(match_result(Words(), crowd.table(), crowd.match(1), None, earned).components)
    assert f"{SEATS * len(ACHIEVEMENTS)} new achievements" in shown
    assert "First win" not in shown

    crowd = Crowd(NAMES["markup"])
    stopped = crowd.table(play_out=PlayOut(99, 999, (999,) * SEATS))
    screen = match_result(Words(), stopped, crowd.match(SEATS), None, earned)
    assert screen.fits
    assert f"{SEATS * len(ACHIEVEMENTS)} new achievements" in str(screen.components)


async def test_help_leads_to_the_list(club):
    alice = club.member("Alice")
    await alice.slash("help")
    assert "</achievements:" in (await alice.tap("More")).text


async def test_a_fault_in_an_achievement_fails_neither_the_move_nor_later_awards(
    club, logged_errors
):
    ann, bob = club.members("Ann", "Bob")
    with club.monkeypatch.context() as patch:
        patch.setattr("bot.scoring.awarding.advance", lambda *_: 1 / 0)
        await win(club, ann, bob)
    assert "Ann wins the match" in club.public()[-1].text
    assert "Rating 1016" in club.public()[-1].text
    assert "goes without its achievements" in logged_errors.pop().getMessage()
    await win(club, bob, ann)
    assert "First win" in club.public()[-1].text
