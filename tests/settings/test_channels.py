"""A server keeps its tables to some channels, and their threads can be told apart."""

import discord

from tests.scenes import win

TABLES = "Channels for tables"


async def choose(admin, placeholder, *channels):
    await admin.slash("eights-settings")
    page = await admin.tap("Channels")
    (menu,) = (it for it in page.parts(8) if it["placeholder"] == placeholder)
    await admin.actor.select(page.handle, channels, custom_id=menu["custom_id"])
    return page


def thread_names(club):
    return sorted(it.name for it in club.bot.get_guild(club.guild.id).threads)


async def test_tables_open_only_in_the_chosen_channels_and_their_threads(club):
    ann, bob = club.member("Ann", administrator=True), club.member("Bob")
    unseen = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    cards = club.guild.create_text_channel("cards")
    staff = club.guild.create_text_channel("staff", overwrites=unseen)
    await win(club, ann, bob)
    page = await choose(ann, TABLES, cards, staff)
    assert f"only in <#{cards.id}> or <#{staff.id}>" in page.text
    await club.restart()

    pointer = f"In this server, tables open in <#{cards.id}>."
    assert (await bob.slash("eights play")).text == pointer
    assert (await bob.slash("eights play", thread=True)).text == pointer
    assert (await bob.tap("Rematch")).text == pointer
    assert (await bob.slash("eights challenge", player=ann.actor)).text == pointer
    assert "tables open in" in (await ann.slash("tournament create", name="Cup")).text
    assert (await bob.tap("Play this deal")).text == pointer
    assert (club.state, thread_names(club)) == (None, [])

    bob.channel = cards
    await bob.slash("eights play")
    assert "Start" in club.public(cards)[-1].labels
    await bob.slash("eights play", thread=True)
    (bob.channel,) = cards.threads
    assert "You have a seat here" in (await bob.slash("eights play")).text

    assert "any channel" in (await choose(ann, TABLES)).text
    await ann.slash("eights play")
    assert club.state.host == ann.id


async def test_tables_open_anywhere_once_the_only_chosen_channel_is_deleted(club):
    ann = club.member("Ann", manage_guild=True)
    cards = club.guild.create_text_channel("cards")
    await club.env.settle()
    await choose(ann, TABLES, cards)
    club.env.backend.delete_channel(cards.id)
    await club.env.settle()
    await ann.slash("eights play")
    assert club.state.host == ann.id


async def test_only_a_manager_chooses_and_only_this_servers_channels(club):
    ann, bob = club.member("Ann", manage_guild=True), club.member("Bob")
    board = await ann.slash("leaderboard")
    for action in ("set-table-channels", "set-season-channel"):
        refused = await bob.send_id(board, action, values=[str(club.channel.id)])
        assert "**Manage Server**" in refused.text
        assert "not one of the choices" in (await ann.send_id(board, action, values=["77"])).text


async def test_threads_are_named_after_whoever_opened_them_and_numbered(club):
    ann, bob = club.members("Ann", "Bob")
    for member in (ann, bob, ann):
        await member.slash("eights play", thread=True)
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=200001)
    await bob.slash("eights play", thread=True)
    assert thread_names(club) == [
        "Ann · Crazy Eights · Jan 1",
        "Ann · Crazy Eights · Jan 1 (2)",
        "Bob · Crazy Eights · Jan 1",
        "Crazy Eights · Jan 1",
    ]
