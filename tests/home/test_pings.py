"""Finding players, and never pestering anybody."""

import discord

from bot.delivery.offers import Topic
from storage import ping_list
from tests.home.scenes import calls, find_players, listed
from tests.scenes import DAY, abroad
from tests.storage.exports import exported

HOUR = 3600


async def test_a_handful_are_pinged_and_next_time_the_others(club, admin):
    members = await listed(club, *"ABCDEFG")
    first = await find_players(admin)
    assert len(first) == 5
    await admin.slash("eights play")
    assert "not long ago" in (await admin.tap("Find players")).text
    assert "not playing at this table" in (await members[0].tap("Find players")).text
    await admin.slash("eights end")
    await club.wait(601)
    assert await find_players(admin) == {it.id for it in members} - first


async def test_a_ping_can_be_stopped_from_itself_and_leads_on_when_the_lobby_is_gone(club, admin):
    ann, bob = await listed(club, "Ann", "Bob")
    assert await find_players(admin) == {ann.id, bob.id}
    (call,) = calls(club)
    assert (await bob.tap("Join", call)).labels == ["Play"]
    assert "You are off" in (await ann.tap("Stop pinging me", call)).text
    await bob.tap("Turn off", await bob.tap("Ping me", await bob.slash("preferences")))
    await club.env.advance_time(2 * HOUR)
    assert await find_players(admin) == set()

    context = club.bot.services.delivery.context
    audience = await club.as_bot(
        context.audience(club.guild.id, club.channel.id, Topic.TOURNAMENTS)
    )
    assert audience.user_ids == (bob.id,)
    assert audience.stop(context.words("en"))["label"] == "Stop pinging me"


async def test_nobody_is_pinged_who_is_playing_banned_gone_or_cannot_see_the_channel(club, admin):
    free, playing, banned, gone, blind = await listed(club, "A", "B", "C", "D", "E")
    await abroad(club, playing).slash("eights quick")
    await admin.slash("eights-moderate ban", player=banned.actor)
    await admin.tap("Ban for good")
    club.guild.remove_member(gone.actor)
    unseen = {blind.actor: discord.PermissionOverwrite(view_channel=False)}
    admin.channel = club.guild.create_text_channel("other", overwrites=unseen)
    assert await find_players(admin) == {free.id}
    await admin.slash("eights play")
    banned.channel = admin.channel
    assert "banned" in (await banned.tap("Find players")).text
    assert "Open lobby" not in (await banned.slash("eights games")).text
    assert "Open lobby" in (await free.slash("eights games")).text
    assert not await club.bot.services.database.read(ping_list.topics, club.guild.id, gone.id)


async def test_sitting_down_ends_the_longer_wait(club, admin):
    (ann,) = await listed(club, "Ann")
    for _ in range(3):
        assert await find_players(admin) == {ann.id}
        await club.env.advance_time(DAY / 2)
    assert await find_players(admin) == set()
    await ann.slash("eights play")
    await ann.slash("eights end")
    assert await find_players(admin) == {ann.id}


async def test_a_lobby_that_has_called_for_players_closes_after_45_minutes(club, admin):
    await admin.slash("eights play")
    assert "nobody whom I may ping" in (await admin.tap("Find players")).text
    await club.wait(44 * 60)
    assert club.state
    await club.wait(90)
    assert club.state is None
    assert "This lobby has closed" in club.public()[-1].text


async def test_the_list_and_the_pings_are_exported_and_deleted(club, admin):
    (ann,) = await listed(club, "Ann")
    await find_players(admin)
    database, ann.user_id = club.bot.services.database, ann.id
    mine = await exported(database, ann)
    assert (len(mine["ping_list"]), len(mine["pings"])) == (2, 1)
    await ann.tap("Delete…", await ann.slash("privacy"))
    await ann.tap("Delete forever")
    mine = await exported(database, ann)
    assert (mine["ping_list"], mine["pings"]) == ([], [])
