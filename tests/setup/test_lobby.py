"""Opening a table, and getting it ready."""

import discord
import pytest

from bot.engine.presets import Preset
from bot.tables.live import tables
from bot.tables.opening import channels
from cogs.kit.access import INVITE_PERMISSIONS
from tests.scenes import end, newest, plain


async def test_the_lobby_is_public_and_the_hosts_panel_is_private_below_it(club):
    alice, bob = club.members("Alice", "Bob")
    await alice.slash("eights play")
    lobby, panel = alice.sees()
    assert set(lobby.labels) == {"Join", "Leave", "Add computer", "Rules", "Start", "Find players"}
    assert "Classic rules" in lobby.text
    assert "Alice · host" in lobby.text
    assert panel.private
    assert "You are in" in (await bob.tap("Join")).text
    await bob.tap("Join", lobby)
    assert lobby.text.count("Bob") == 1
    assert [seen.private for seen in bob.sees()] == [False, True]


async def test_the_host_changes_rules_length_turn_time_and_announcements(club):
    alice = club.member("Alice")
    await alice.slash("eights play")
    await alice.pick("Rules", "Family rules")
    assert "3 hands" in club.public()[0].text
    await alice.pick("Length", "To 500 points")
    await alice.pick("Rules", "Party rules")
    await alice.pick("Turn time", "1 day a turn")
    await alice.tap("Announce every turn")
    lobby = club.public()[0].text
    for words in ("Party rules", "500 points", "1 day a turn", "every turn is announced", "of 16"):
        assert words in lobby


async def test_the_host_sets_each_computers_level_and_takes_one_away(club):
    alice = club.member("Alice")
    await alice.slash("eights play", computers=2, level="easy")
    await alice.tap("Seats")
    await alice.pick("Pick a seat", "Birch")
    await alice.tap("Hard")
    await alice.tap("Add computer")
    assert "Maple · easy\nBirch · hard\nCedar · easy" in plain(club.public()[0])
    await alice.pick("Pick a seat", "Maple")
    await alice.tap("Remove")
    assert "Maple" not in club.public()[0].text


@pytest.mark.parametrize("label", ["Start", "Add computer"])
async def test_only_the_host_starts_or_adds_computers(club, label):
    alice, bob = club.members("Alice", "Bob")
    await club.lobby(alice, bob)
    before = club.state
    assert "Only the host" in (await bob.tap(label)).text
    assert club.state is before


async def test_a_double_tap_on_start_deals_once(club):
    alice, bob = club.members("Alice", "Bob")
    await club.lobby(alice, bob)
    lobby = club.public()[0]
    start = next(it["custom_id"] for it in lobby.buttons if it["label"] == "Start")
    await alice.send_id(lobby, start)
    match = club.state.match
    await alice.send_id(lobby, start)
    assert club.state.match is match
    assert [seen.private for seen in alice.sees()] == [False, True]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rules": "poker"}, "Choose from the list"),
        ({"length": "21 hands"}, "1 to 20 hands"),
        ({"length": "49 points"}, "50 to 1000"),
        ({"length": "long"}, "`3 hands`"),
        ({"computers": 7}, "not enough seats"),
    ],
)
async def test_options_that_make_no_game_are_refused_with_what_would_work(club, options, words):
    assert words in (await club.member("Alice").slash("eights play", **options)).text
    assert not club.public()


@pytest.mark.parametrize(
    ("rules", "length", "shown"),
    [
        (" PARTY ", "500", "reaches 500 points"),
        ("Party", " 2  Hands", "2 hands"),
        ("party", "5", "5 hands"),
    ],
)
async def test_rules_and_length_are_read_as_people_type_them(club, rules, length, shown):
    await club.member("Alice").slash("eights play", rules=rules, length=length)
    assert "Party rules" in club.public()[0].text
    assert shown in club.public()[0].text.lower()


async def test_lengths_and_rules_are_suggested_while_typing(club):
    alice = club.member("Alice").actor

    async def offered(option, typed):
        return [
            it["value"]
            for it in await alice.autocomplete(club.channel, "eights play", option, typed)
        ]

    assert sorted(await offered("rules", "")) == sorted(Preset)
    assert await offered("length", "7") == ["7 hands"]
    assert "500 points" in await offered("length", "po")


async def test_a_full_lobby_takes_nobody_else_and_no_smaller_rules(club):
    alice, bob = club.members("Alice", "Bob")
    await alice.slash("eights play", rules="action", computers=7)
    assert "Every seat is taken" in (await bob.tap("Join")).text
    assert "too few seats" in (await alice.pick("Rules", "Classic rules")).text
    assert "Action rules" in club.public()[0].text


async def test_hosting_passes_on_and_the_last_to_leave_closes_the_lobby(club):
    alice, bob = club.members("Alice", "Bob")
    await club.lobby(alice, bob, computers=1)
    await alice.tap("Leave")
    assert "Bob · host" in club.public()[0].text
    assert newest(bob, "You are the host").private
    assert club.public()[-1].text == "**Bob** is the host now."
    assert not any("host" in seen.text for seen in alice.sees() if seen.private)
    await bob.slash("eights leave")
    assert "has closed" in club.public()[0].text
    assert not club.public()[0].buttons
    assert club.state is None


async def test_the_host_kicks_from_the_lobby_and_the_kicked_stay_out(club):
    alice, bob, carol = club.members("Alice", "Bob", "Carol")
    await club.lobby(alice, bob, carol)
    assert (
        "Only the host or a moderator" in (await bob.slash("eights kick", player=carol.actor)).text
    )
    await alice.slash("eights kick", player=bob.actor)
    await alice.tap("Seats")
    await alice.pick("Pick a seat", "Carol")
    await alice.tap("Kick")
    for kicked in (bob, carol):
        assert kicked.name not in club.public()[0].text
        assert "You were removed" in (await kicked.tap("Join")).text
    assert "not at this table" in (await alice.slash("eights kick", player=bob.actor)).text


async def test_a_lobby_closes_after_fifteen_idle_minutes(club):
    alice, bob = club.members("Alice", "Bob")
    await alice.slash("eights play")
    await club.wait(14 * 60)
    await bob.tap("Join")
    await club.wait(15 * 60 - 1)
    assert club.state
    await club.wait(1)
    assert "15 minutes without activity" in club.public()[0].text
    assert club.state is None
    assert not [seen for seen in alice.sees() if seen.buttons]


async def test_a_host_whose_panel_has_expired_gets_it_back_with_join(club):
    alice, bob = club.members("Alice", "Bob")
    await alice.slash("eights play")
    await club.wait(14 * 60)
    await bob.tap("Join")
    await club.wait(2 * 60)
    assert "You are the host" in (await alice.tap("Join")).text
    await alice.tap("Seats")
    assert "cannot come back" in (await alice.pick("Pick a seat", "Bob")).text


async def test_the_lobby_says_what_a_reverse_does_with_so_many_players(club):
    alice, bob, carol = club.members("Alice", "Bob", "Carol")
    await club.lobby(alice, bob, rules="action")
    assert "aces" not in club.public()[0].text
    await club.set_options(alice, {"reverse_skips": True})
    assert "aces skip" in club.public()[0].text
    await carol.tap("Join")
    assert "aces reverse" in club.public()[0].text


async def test_a_single_hand_in_teams_is_said_to_be_won_on_points(club):
    alice = club.member("Alice")
    await club.lobby(alice, rules="swap", computers=3)
    assert "Lowest total wins" not in club.public()[0].text
    await club.set_options(alice, {"teams": True})
    assert "Lowest total wins" in club.public()[0].text


async def test_the_crates_lobby_tells_of_threes_and_warns_of_a_large_table(club):
    alice = club.member("Alice")
    await club.lobby(alice, rules="crates", computers=7)
    assert "A three on its own counts **−50**" in club.public()[0].text
    assert "Most ranks have an effect" in club.public()[0].text
    assert "⚠️ With so many players" in club.public()[0].text
    await club.set_options(alice, {"pickups": {"2": 2, "K": 5}})
    assert "⚠️ With so many cards to pick up" in club.public()[0].text


async def test_a_tap_every_fourteen_minutes_does_not_hold_a_lobby_for_ever(club):
    alice = club.member("Alice")
    await alice.slash("eights play", rules="party")
    for _ in range(8):
        await club.wait(14 * 60)
        await alice.tap("Add computer", club.public()[-1])
    await club.wait(8 * 60 + 1)
    assert "closed after two hours" in club.public()[-2].text
    assert club.state is None


async def test_a_busy_channel_offers_to_join_or_to_open_a_thread_with_what_was_asked(club):
    alice, bob, carol = club.members("Alice", "Bob", "Carol")
    await alice.slash("eights play")
    assert (await bob.slash("eights play")).labels == ["Join", "Open a thread"]
    await bob.tap("Join")
    assert "Bob" in club.public()[0].text
    assert "Back to my seat" in (await bob.slash("eights play")).labels

    await carol.slash("eights play", rules="Party", length="3", computers=2, level="hard")
    answer = await carol.tap("Open a thread")

    (thread,) = club.channel.threads
    assert thread.mention in answer.text
    lobby = club.public(thread)[0].text
    for words in ("Party rules", "3 hands", "Birch · hard", "Carol · host"):
        assert words in lobby


@pytest.mark.parametrize("place", ["thread", "forum post", "voice chat"])
async def test_a_match_is_played_in(club, place):
    alice, bob = club.members("Alice", "Bob")
    if place == "thread":
        await alice.slash("eights play", rules="party", thread=True)
        (club.channel,) = club.channel.threads
    elif place == "forum post":
        forum = club.guild.create_forum_channel("forum")
        club.env.backend.create_thread(forum.id, "Cards tonight?", alice.id)
        (club.channel,) = forum.threads
    else:
        club.channel = club.guild.create_voice_channel("lounge")
    alice.channel = bob.channel = club.channel
    if place == "thread":
        assert "You are the host" in (await alice.tap("Join")).text
    else:
        assert "cannot be opened here" in (await alice.slash("eights play", thread=True)).text
        await alice.slash("eights play", rules="party")
    club.rig(["7C 9C", "3C 4S"], "6C 2D")
    await bob.tap("Join")
    await alice.tap("Start")
    await club.play_out(alice, bob)
    assert "Alice wins the match" in club.public()[-1].text


@pytest.mark.parametrize(
    ("permission", "name", "thread"),
    [
        ("send_messages", "Send Messages", False),
        ("attach_files", "Attach Files", False),
        ("embed_links", "Embed Links", False),
        ("create_public_threads", "Create Public Threads", True),
        ("send_messages_in_threads", "Send Messages in Threads", True),
    ],
)
async def test_a_missing_permission_is_named_before_a_lobby_opens(club, permission, name, thread):
    alice = club.member("Alice")
    denied = {club.bot.user: discord.PermissionOverwrite(**{permission: False})}
    alice.channel = club.guild.create_text_channel("strict", overwrites=denied)
    assert f"I need **{name}** here" in (await alice.slash("eights play", thread=thread)).text
    assert len(club.bot.services.tables) == 0
    assert not alice.channel.threads


async def test_a_voice_channels_chat_also_needs_connect(club):
    alice = club.member("Alice")
    alice.channel = club.guild.create_voice_channel("voice")
    stored = club.env.backend.channels[alice.channel.id]
    denied = {club.bot.user: discord.PermissionOverwrite(connect=False)}
    text = club.guild.create_text_channel("text", overwrites=denied)
    stored.overwrites = club.env.backend.channels[text.id].overwrites
    assert "I need **Connect** here" in (await alice.slash("eights play")).text
    alice.channel = text
    assert "House rules" in (await alice.slash("eights play")).labels


async def test_a_server_with_the_commands_but_no_bot_user_is_given_the_link_for_a_thread(club):
    alice = club.member("Alice")
    club.bot._connection._remove_guild(club.bot.get_guild(club.guild.id))
    told = (await alice.slash("eights play", thread=True)).text
    assert "I must be a member of this server" in told
    assert f"scope=bot+applications.commands&permissions={INVITE_PERMISSIONS.value}" in told
    assert f"guild_id={club.guild.id}" in told
    assert len(club.bot.services.tables) == 0


async def test_one_member_can_open_or_join_only_so_many_of_a_servers_tables(club, monkeypatch):
    monkeypatch.setattr(channels, "MOST_TABLES_PER_PERSON", 2)
    alice, bob = club.members("Alice", "Bob")
    alice.channel = first = club.guild.create_text_channel("first")
    await club.start(alice)
    await club.wait(1)
    alice.channel = club.channel
    await alice.slash("eights play", thread=True)
    await bob.slash("eights play")
    for refused in (await alice.slash("eights play", thread=True), await alice.tap("Join")):
        assert f"Finish or end one first, such as the one in <#{first.id}>" in refused.text
    assert len(club.channel.threads) == 1

    alice.channel = first
    await end(alice)
    alice.channel = club.channel
    await alice.tap("Join")
    assert club.state.playing == [bob.id, alice.id]


async def test_a_server_has_room_for_only_so_many_tables(club, monkeypatch):
    monkeypatch.setattr(tables, "MOST_TABLES_PER_SERVER", 2)
    alice = club.member("Alice")
    for _ in range(2):
        await alice.slash("eights play", thread=True)
    assert "its limit of tables" in (await alice.slash("eights play", thread=True)).text
    assert len(club.channel.threads) == 2


@pytest.mark.parametrize("command", ["hand", "table", "leave", "pause", "end"])
async def test_without_a_table_a_command_says_how_to_open_one(club, command):
    assert (
        "`/eights play` opens one" in (await club.member("Alice").slash(f"eights {command}")).text
    )
