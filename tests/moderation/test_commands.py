"""`/eights-moderate` and the `Moderate` button, as moderators and their members meet them."""

import csv
import io
import zipfile

import pytest

from bot.moderation import members, spreadsheets
from bot.moderation.screens.tools import Tools
from bot.screens.kit.words import Words
from bot.screens.scores.history import InHistory
from tests import scenes
from tests.scenes import DAY, HOSTILE, plain, ranking, seat, shows_hostile_name_as_text, win
from tests.storage.exports import exported
from tests.storage.scenes import everything

BANNED = "A moderator has banned you"


@pytest.fixture
def mod(club):
    return club.member("Mo", manage_messages=True)


@pytest.fixture
def admin(club):
    return club.member("Ada", manage_messages=True, manage_guild=True)


async def store(club, *occupants, **fields):
    await scenes.store(club, *occupants, **{"at": club.env.now().timestamp()} | fields)


async def names_on_board(member, **options):
    return [name for _, name, _ in ranking(await member.slash("leaderboard", **options))]


async def test_a_banned_member_has_no_way_into_a_game_until_the_ban_runs_out(club, mod):
    alice, cheat = club.members("Alice", "Cheat")
    organiser = club.member("Olga", manage_events=True)
    await win(club, cheat, alice)
    await mod.slash("eights-moderate ban", player=cheat.actor)
    assert "is banned from playing here until" in (await mod.tap("Ban for 1 day")).text

    answers = [await cheat.tap("Rematch")]
    answers += [await cheat.slash(it) for it in ("eights play", "eights quick", "daily")]
    answers.append(await cheat.slash("eights challenge", player=alice.actor))
    assert "cannot play" in (await alice.slash("eights challenge", player=cheat.actor)).text
    await club.lobby(alice)
    answers.append(await cheat.tap("Join"))
    await organiser.slash("tournament create", name="Cup")
    answers.append(await cheat.tap("Sign up"))
    assert [it.private and BANNED in it.text for it in answers] == [True] * 7
    assert club.state.people == {alice.id}

    await club.wait(DAY)
    assert BANNED not in (await cheat.slash("eights quick")).text


async def test_a_ban_outlasts_deleted_data_and_ends_with_unban(club, mod):
    alice, cheat = club.members("Alice", "Cheat")
    await win(club, cheat, alice)
    await mod.slash("eights-moderate ban", player=cheat.actor)
    await mod.tap("Ban for good")
    mine = await exported(club.bot.services.database, seat(cheat))
    logged = [(it["deed"], it["role"], it["amount"]) for it in mine["moderation"]]
    assert logged == [("ban", "player", None)]
    assert len(mine["bans"]) == 1
    assert str(mod.id) not in str(mine)

    await cheat.slash("privacy")
    assert "A ban from playing is not deleted" in (await cheat.tap("Delete…")).text
    await cheat.tap("Delete forever")
    assert BANNED in (await cheat.slash("eights play")).text
    assert "Banned A former player for good" in plain(await mod.slash("eights-moderate log"))

    assert "may play here" in (await mod.slash("eights-moderate unban", player=cheat.actor)).text
    await cheat.slash("eights play")
    assert club.state.host == cheat.id


async def test_voiding_a_cheats_matches_shows_the_change_first_and_can_be_undone(club, mod):
    alice, cheat = club.members("Alice", HOSTILE)
    await win(club, cheat, alice)
    before = ranking(await alice.slash("leaderboard"))

    asked = await mod.slash("eights-moderate void", player=cheat.actor)
    assert "Alice\nRating 984 → 1000 · Matches 1 → 0" in plain(asked).replace("\xa0", " ")
    assert "Loses First win" in asked.text
    assert shows_hostile_name_as_text(asked)
    assert ranking(await alice.slash("leaderboard")) == before
    await club.wait(5)
    await store(club, seat(alice), seat(cheat))  # Mo has not seen this one.
    await mod.tap("Void 1 match")

    assert "The scores are up to date" in asked.text
    assert "1016" in ranking(await alice.slash("leaderboard"))[0][2]
    assert "voided by a moderator" in (await alice.slash("history")).text
    await mod.slash("eights-moderate log")
    sent_before = len(club.env.http_requests)
    undone = (await mod.tap("Undo")).text
    assert "I am counting" in str(club.env.http_requests[sent_before].json)
    assert undone.startswith("Undid #1\n~~Voided 1 match")
    assert "undone" in undone
    assert "1001" in ranking(await alice.slash("leaderboard"))[0][2]
    assert "nothing left" in (await mod.tap("Undo", asked)).text


async def test_one_match_is_voided_from_history_or_from_the_list_but_only_once(club, mod):
    alice, bob = club.members("Alice", "Bob")
    await store(club, seat(alice), seat(bob))
    await alice.slash("history")
    assert "Void…" not in (await alice.tap("Open")).labels
    await mod.slash("history")
    await mod.tap("Open")
    from_history = await mod.tap("Void…")
    await mod.slash("eights-moderate void")
    await mod.tap("Void…")
    await mod.tap("Void 1 match")
    assert await names_on_board(alice) == []
    assert "voided already" in (await mod.tap("Void 1 match", from_history)).text


async def test_a_moderator_cannot_void_their_own_losses(club, mod):
    cheat, alice = club.members("Cheat", "Alice")
    await store(club, seat(cheat), seat(alice))
    await store(club, seat(cheat), seat(mod), table_id=77)
    await store(club, seat(cheat), seat(mod), match=None)
    asked = await mod.slash("eights-moderate void", player=cheat.actor)
    assert "2 matches that you lost are left out" in asked.text
    for made_up in (
        InHistory.VOID.id(77),
        Tools.VOID_MATCH.id(77),
        Tools.VOID.id(mod.id, 0, 2**36),
    ):
        assert "a match that you lost" in (await mod.send_id(asked, made_up)).text
    await mod.tap("Void 1 match")
    assert await names_on_board(alice) == ["Cheat", "Mo"]


@pytest.mark.parametrize(
    ("since", "answer"),
    [
        (" 2020/1/5 ", "Void 1 match of"),
        ("0001-01-01", "Void 1 match of"),
        ("9999-12-31", "no matches that you can void"),
        ("3/4/2026", "year-month-day"),
    ],
)
async def test_a_void_goes_back_to_a_typed_date(club, mod, since, answer):
    alice, bob = club.members("Alice", "Bob")
    await store(club, seat(alice), seat(bob))
    assert answer in (await mod.slash("eights-moderate void", player=bob.actor, since=since)).text


async def test_a_reset_empties_the_boards_keeps_history_and_only_a_manager_undoes_it(
    club, mod, admin
):
    alice, bob = club.members("Alice", "Bob")
    await store(club, seat(alice), seat(bob))
    await admin.slash("eights-moderate reset")
    await admin.tap("Reset everyone")
    assert await names_on_board(alice) == []
    assert "**Alice** beat Bob" in (await alice.slash("history")).text

    log = await mod.slash("eights-moderate log")
    assert f"Reset everyone's scores\n-# #1 · <@{admin.id}>" in log.text
    assert "Undo" not in log.labels
    for made_up in (Tools.UNDO.id(1), Tools.RESET.id(0, 0), Tools.ASK_RESET.id(bob.id)):
        assert "needs **Manage Server**" in (await mod.send_id(log, made_up)).text
    await admin.tap("Undo")
    assert await names_on_board(alice) == ["Alice", "Bob"]


async def test_the_moderate_button_leads_to_the_same_tools(club, admin):
    alice, bob = club.members("Alice", "Bob")
    await store(club, seat(alice), seat(bob))
    await admin.slash("leaderboard")
    home = await admin.tap("Moderate")
    assert home.labels == ["Void a match…", "Reset…", "Export", "Log", "Back"]
    await admin.pick("Remove someone", "Bob")
    await admin.pick("Ban, void or reset someone", "Alice")
    await admin.tap("Reset…")
    await admin.tap("Reset")
    log = plain(await admin.tap("Log"))
    assert "Reset the scores of Alice" in log
    assert "Removed Bob from the leaderboards" in log
    assert "Export" in (await admin.tap("Back")).labels


async def test_cancel_and_back_lead_up_one_step(club, admin):
    alice, bob = club.members("Alice", "Bob")
    await store(club, seat(alice), seat(bob))
    for command in ("ban", "void", "reset"):
        await admin.slash(f"eights-moderate {command}", player=bob.actor)
        assert (await admin.tap("Cancel")).text == "**Bob** may play here."
    assert (await admin.tap("Back")).text == "### Moderate"
    await admin.tap("Reset…")
    assert (await admin.tap("Cancel")).text == "### Moderate"
    await admin.tap("Void a match…")
    await admin.tap("Void…")
    assert "Which match" in (await admin.tap("Cancel")).text
    await admin.tap("Back")
    assert "Match wins" in (await admin.tap("Moderate leaderboards")).text


async def test_a_void_lists_nobody_and_no_choice_that_it_would_not_change(club, admin):
    alice, bob, new = club.members("Alice", "Bob", "New")
    assert (await admin.slash("eights-moderate void", player=new.actor)).parts(3) == []
    await store(club, seat(alice), seat(bob))
    await club.wait(1)
    await admin.slash("eights-moderate reset", player=bob.actor)
    await admin.tap("Reset")
    assert "Bob" not in (await admin.slash("eights-moderate void", player=alice.actor)).text


async def test_every_command_and_made_up_button_is_refused_without_the_permission(club, admin):
    alice, bob = club.members("Alice", "Bob")
    await store(club, seat(bob), seat(alice), table_id=77)
    await store(club, seat(bob), seat(admin))
    await admin.slash("eights-moderate ban", player=bob.actor)
    await admin.tap("Ban for good")
    await admin.slash("eights-moderate reset", player=bob.actor)
    await admin.tap("Reset")
    board = await alice.slash("leaderboard")
    before = await club.bot.services.database.read(everything)
    arguments = {
        Tools.BAN: (bob.id, 0),
        Tools.ASK_VOID: (bob.id, 0),
        Tools.VOID: (bob.id, 0, 2**36),
        Tools.RESET: (0, 2**36),
        Tools.EXPORT: (),
        Tools.UNDO: (2,),
        Tools.LOG: (0,),
        Tools.MATCHES: (0,),
        Tools.VOID_MATCH: (77,),
        InHistory.VOID: (77,),
    }
    answers = [
        await alice.send_id(board, it.id(*arguments.get(it, [bob.id])))
        for it in (*Tools, InHistory.VOID)
    ]
    (listed,) = (it for it in await club.bot.tree.fetch_commands() if it.name == "eights-moderate")
    club.guild.set_command_permissions(listed.id, {alice.actor: True})
    for command in club.bot.tree.get_command("eights-moderate").commands:
        player = {"player": bob.actor} if command.parameters else {}
        answers.append(await alice.slash(command.qualified_name, **player))
    assert len(answers) == len(Tools) + 7
    assert all(it.private and "needs **Manage" in it.text for it in answers)
    assert await club.bot.services.database.read(everything) == before


async def test_an_export_opens_in_a_spreadsheet_and_leaves_out_the_hidden(club, mod):
    formula, kana, number, shy = club.members('=1+1;@A1,"', "さくら", "007", "Shy")
    await store(club, *map(seat, (formula, kana, number, shy)), at=1_773_864_000)
    await shy.slash("privacy")
    await shy.tap("Hide me")

    sent = await mod.slash("eights-moderate export")

    files = {it.filename: club.env.backend.cdn.get(it.url) for it in sent.handle.attachments}
    assert sent.private
    assert all(it.startswith(b"\xef\xbb\xbf") and b"Shy" not in it for it in files.values())
    standings, matches = (
        [*csv.reader(io.StringIO(it.decode("utf-8-sig")))] for it in files.values()
    )
    assert [it[:2] for it in standings] == [
        ["player", "rating"],
        ["'=1+1;'@A1,\"", "1016"],
        ["さくら", "1005"],
        ["'007", "995"],
    ]
    assert matches[2] == [
        *("1", "2026-03-18 20:00:00", "Classic", "1"),
        *("さくら", "", "2", "10", "0", "1000", "5"),
    ]
    (packed,) = await spreadsheets.export(club.bot.services.database, club.guild.id, Words(), 10)
    assert zipfile.ZipFile(io.BytesIO(packed.data)).read("matches.csv") == files["matches.csv"]


async def test_a_member_who_left_is_off_the_boards_until_they_play_again(club):
    alice, bob = club.members("Alice", "Bob")
    await store(club, seat(bob), seat(alice))
    assert await names_on_board(alice) == ["Bob", "Alice"]
    club.guild.remove_member(bob.actor)
    await club.wait(members.TRUSTED_SECONDS + 1)
    assert await names_on_board(alice) == ["Alice"]
    assert not club.bot.intents.members

    bob.actor = club.guild.add_member(bob.actor.user)
    await bob.slash("eights play")
    assert await names_on_board(alice) == ["Bob", "Alice"]


async def test_a_member_who_left_is_not_crowned_though_the_gateway_has_no_room(club, monkeypatch):
    monkeypatch.setattr(members.MemberLookup, "has_room", False)
    alice, bob = club.members("Alice", "Bob")
    for winner, loser in ((bob, alice), (bob, alice), (alice, bob)):
        await store(club, seat(winner), seat(loser))
    club.guild.remove_member(bob.actor)
    await club.wait(32 * DAY)
    assert "**Alice**" in (await alice.slash("seasons")).text
