"""`/eights games`, and the DM on a player's turn."""

from dataclasses import replace

import pytest

from bot.tables.live import ledger
from tests.club import Seen
from tests.scenes import STOCK, abroad, plain, seat
from tests.storage.exports import exported


async def begin(club, host, guest, seconds=3600):
    """The host is to move."""
    club.rig(["7H 2C 4C", "2H KS QS"], STOCK)
    await club.lobby(host, guest)
    panel = await host.tap("Join")
    table_id = club.bot.services.tables.id_in(host.channel.id)
    await host.send_id(panel, f"time:{table_id}", values=[str(seconds)])
    await host.tap("Start")


def move_on(club, *members):
    channel = club.guild.create_text_channel("more")
    for member in members:
        member.channel = channel
    return channel


def links(seen):
    return [it["url"].split("/channels/")[1] for it in seen.buttons if "url" in it]


def dms(club, member):
    backend = club.env.backend
    stored = backend.messages.get(backend.dm_channels.get(member.id), {})
    return [Seen(club.env, it) for it in stored.values()]


async def ask_for_dms(member):
    await member.slash("preferences")
    assert "Turn DMs are on" in (await member.tap("Turn DMs on")).text


async def test_my_games_are_listed_from_everywhere_with_the_most_urgent_first(club):
    ann, bob = club.members("Ann", "Bob")
    assert "no unfinished games" in (await ann.slash("eights games")).text
    await begin(club, ann, bob, 3600)
    slow = move_on(club, ann, bob)
    await begin(club, ann, bob, 86400)
    waiting = move_on(club, ann, bob)
    await begin(club, bob, ann)
    there = abroad(club, ann)
    await club.wait(1)
    await there.slash("eights play")

    games = await ann.slash("eights games")
    assert games.private
    assert links(games) == [
        f"{club.guild.id}/{club.channel.id}",
        f"{club.guild.id}/{slow.id}",
        f"{there.actor.guild.id}/{there.channel.id}",
        f"{club.guild.id}/{waiting.id}",
    ]
    assert games.text.count("Your turn") == 2
    assert "Waiting for Bob" in plain(games)
    assert f"With Bob\n-# Classic rules · <#{slow.id}>" in games.text


async def test_a_table_that_another_process_runs_is_listed(club):
    ann, bob = club.members("Ann", "Bob")
    await begin(club, ann, bob)
    unknown_here = replace(club.state, id=1, community=-77, channel_id=77)
    await club.bot.services.database.save(ledger.change(None, unknown_here, 1, 0))
    assert "@me/77" in links(await bob.slash("eights games"))


async def test_a_quick_game_an_invitation_and_a_held_seat_are_listed_but_not_a_kick(club):
    ann, bob = club.members("Ann", "Bob")
    await begin(club, ann, bob)
    await bob.slash("eights leave")
    await bob.tap("Leave the match")
    await bob.slash("eights quick")
    move_on(club, ann, bob)
    await ann.slash("eights challenge", player=bob.actor)
    move_on(club, ann, bob)
    await club.lobby(ann, bob)
    await ann.slash("eights kick", player=bob.actor)
    games = (await bob.slash("eights games")).text
    assert "Your 3 unfinished games" in games
    assert games.index("/eights quick") < games.index("invited") < games.index("is playing for you")


async def test_a_long_list_has_pages_which_follow_the_games_that_remain(club):
    ann = club.member("Ann")
    for _ in range(7):
        move_on(club, ann)
        await ann.slash("eights play")
    first = await ann.slash("eights games")
    assert len(links(first)) == 6
    second = await ann.tap("Next", first)
    assert second.labels == ["Open", "Previous"]
    await ann.slash("eights end")
    assert (await ann.send_id(second, "games:1")).labels == ["Open"] * 6


async def test_one_dm_a_turn_goes_to_whoever_asked_and_has_not_moved(club):
    ann, bob = club.members("Ann", "Bob")
    await ask_for_dms(ann)
    await begin(club, ann, bob)
    await club.wait(30)
    await club.restart()
    await club.wait(600)
    (dm,) = dms(club, ann)
    deadline = dm.text.split("<t:")[1].split(":")[0]
    assert dm.text == (
        f"It is your turn at Crazy Eights. Your time runs out <t:{deadline}:R>.\n"
        "-# `/preferences` turns these messages off."
    )
    assert links(dm) == [f"{club.guild.id}/{club.channel.id}"]

    await ann.tap("7H", await ann.slash("eights hand"))
    await club.wait(30)
    assert dms(club, bob) == []
    await bob.tap("2H", await bob.slash("eights hand"))
    await ann.tap("2C", ann.hand)
    await club.wait(30)
    assert len(dms(club, ann)) == 1


async def test_no_dm_is_sent_for_a_short_turn_or_once_they_are_turned_off(club):
    ann, bob = club.members("Ann", "Bob")
    await ask_for_dms(ann)
    await begin(club, ann, bob, 900)
    await club.wait(30)
    await ann.tap("Turn DMs off")
    move_on(club, ann, bob)
    await begin(club, ann, bob)
    await club.wait(30)
    assert dms(club, ann) == []


async def test_closed_dms_cost_one_refusal_and_preferences_say_why(club):
    ann, bob = club.members("Ann", "Bob")
    await ask_for_dms(ann)
    path = f"/channels/{ann.actor.user.dm_channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50007, times=None)
    for _ in range(3):
        move_on(club, ann, bob)
        await begin(club, ann, bob)
    await club.wait(30)
    assert [it.path for it in club.env.http_requests].count(path) == 1
    assert "Discord refused my last DM" in (await ann.slash("preferences")).text
    assert "refused" not in (await ann.tap("Turn DMs on")).text


@pytest.mark.parametrize(("status", "code"), [(503, 0), (400, 40003)])
async def test_a_passing_failure_leaves_dms_on(club, status, code):
    ann, bob = club.members("Ann", "Bob")
    await ask_for_dms(ann)
    club.env.inject_error("POST", "/users/@me/channels", status=status, code=code, times=None)
    await begin(club, ann, bob)
    await club.wait(60)
    assert dms(club, ann) == []
    assert "Turn DMs are on" in (await ann.slash("preferences")).text


async def test_the_wish_for_dms_and_a_challenge_are_exported_and_deleted(club):
    ann, bob = club.members("Ann", "Bob")
    database = club.bot.services.database
    await ask_for_dms(bob)
    await ann.slash("eights challenge", player=bob.actor)
    data = await exported(database, seat(bob))
    assert data["turn_dms"] == [{"user_id": str(bob.id), "state": "on"}]
    assert len(data["challenges"]) == 1
    assert str(ann.id) not in str(data)

    await bob.send_id(await bob.slash("privacy"), "forget-confirmed")
    data = await exported(database, seat(bob))
    assert data["turn_dms"] == data["challenges"] == []
