"""The home post: who may post it, what it must not show, and how seldom it is edited."""

import discord
import pytest

from bot import app
from cogs import daily, tournaments
from storage import home_posts
from tests.daily.scenes import now
from tests.home.scenes import edits, home, homes, reads, set_up, tap
from tests.scenes import HOSTILE, seat, shows_hostile_name_as_text, store, win


async def stored(club):
    return await club.bot.services.database.read(home_posts.every)


async def test_only_a_manager_posts_it_and_a_second_post_replaces_the_first(club, admin):
    assert home(club).stored.pinned
    commands = await club.bot.tree.fetch_commands()
    command = next(it for it in commands if it.name == "eights-home")
    club.guild.set_command_permissions(command, {club.guild.default_role: True})
    assert "Manage Server" in (await club.member("Bob").slash("eights-home")).text
    no_pins = discord.PermissionOverwrite(pin_messages=False, manage_messages=False)
    admin.channel = club.guild.create_text_channel(
        "cards", overwrites={club.guild.default_role: no_pins}
    )
    assert "Pin it yourself" in (await admin.slash("eights-home")).text
    assert (len(homes(club)), len(homes(club, admin.channel))) == (0, 1)
    assert (await stored(club))[club.guild.id].channel_id == admin.channel.id


async def test_a_pin_that_discord_refuses_is_not_blamed_on_a_permission(club, admin):
    club.env.inject_error("PUT", f"/channels/{club.channel.id}/*", status=400, code=30003)
    await admin.slash("eights-home")
    told, refused = (it.text for it in admin.sees()[-2:])
    assert ("The home post is up" in told, "Pin Messages" in told) == (True, False)
    assert refused == "Discord would not pin the post, so pin it yourself."


@pytest.mark.parametrize("seen", [True, False], ids=["while running", "while stopped"])
async def test_a_deleted_post_stays_gone(club, admin, seen):
    if seen:
        club.env.backend.delete_message(club.channel.id, home(club).id)
    else:
        del club.env.backend.messages[club.channel.id][home(club).id]
    await win(club, *club.members("Ann", "Bob"))
    await club.restart()
    await club.wait(120)
    assert (homes(club), await stored(club)) == ([], {})


async def test_many_changes_in_a_minute_make_one_edit(club, admin):
    ann, *guests = club.members("Ann", "Bob", "Cy", "Di")
    await club.lobby(ann, *guests)
    await club.restart()
    assert edits(club) == 1
    assert "4 of 7 seats" in await reads(club)
    await club.wait(180)
    assert edits(club) == 2


async def test_play_opens_a_thread_when_the_channel_is_busy_but_not_on_a_second_tap(club, admin):
    ann, bob = club.members("Ann", "Bob")
    await tap(ann, "Play")
    assert "You have a seat here" in (await tap(ann, "Play")).text
    assert "Your table is in" in (await tap(bob, "Play")).text
    assert (await reads(club)).count("Open lobby") == 2


async def test_hidden_removed_and_deleted_players_leave_the_post(club, admin):
    ann, bob, cy, loser = club.members(HOSTILE, "Bob", "Cy", "Di")
    for winner in (ann, bob, cy):
        await store(club, seat(winner), seat(loser), at=now(club))
    await club.restart()
    await reads(club)
    assert shows_hostile_name_as_text(home(club))

    await ann.tap("Hide me", await ann.slash("privacy"))
    assert "everyone" not in await reads(club)
    await bob.tap("Delete…", await bob.slash("privacy"))
    await bob.tap("Delete forever")
    assert "Bob" not in await reads(club)
    assert "Cy" in home(club).text
    (menu, *_) = (await admin.tap("Moderate", await tap(admin, "Leaderboard"))).parts(3)
    await admin.pick(menu["placeholder"], "Cy")
    assert "Cy" not in await reads(club)


async def test_what_is_in_a_hidden_channel_is_listed_only_for_those_who_see_it(club, admin):
    bob, cy = club.member("Bob"), club.member("Cy", administrator=True)
    hidden = {
        club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        club.guild.roles[club.guild.me.top_role.name]: discord.PermissionOverwrite(
            view_channel=True
        ),
    }
    boss = club.member("Boss", administrator=True)
    boss.channel = club.guild.create_text_channel("staff", overwrites=hidden)
    await boss.slash("eights play")
    await boss.slash("tournament create", name="Staff cup")
    assert str(boss.channel.id) not in await reads(club)
    assert "Open lobby" not in (await bob.slash("eights games")).text
    assert f"**Open lobby** in <#{boss.channel.id}>" in (await cy.slash("eights games")).text
    assert "Open lobby" not in (await boss.slash("eights games")).text


async def test_the_next_tournament_can_be_joined_from_the_post(club, admin):
    admin.channel = club.guild.create_text_channel("cups")
    await admin.slash("tournament create", name="Friday cup")
    assert f"Friday cup · <#{admin.channel.id}>" in await reads(club)
    await tap(club.member("Ann"), "Sign up")
    assert "1 player" in await reads(club)
    await admin.slash("tournament cancel")
    assert "Friday cup" not in await reads(club)


async def test_without_the_other_add_ons_the_post_only_lacks_their_parts(club, monkeypatch):
    others = [it for it in app.ADD_ONS if it not in (daily.plug_in, tournaments.plug_in)]
    monkeypatch.setattr(app, "ADD_ONS", others)
    await club.restart()
    admin = await set_up(club)
    assert home(club).labels == ["Play", "Quick game", "Ping me", "Leaderboard"]
    assert "Tournaments" not in (await tap(admin, "Ping me")).text


async def test_a_server_is_greeted_once_in_its_channel_for_welcomes(club):
    backend = club.env.backend
    backend.guilds[club.guild.id].system_channel_id = club.channel.id
    await club.restart()
    assert club.public() == []
    for _ in range(2):
        club.dispatch("guild_join", club.bot.get_guild(club.guild.id))
        await club.env.settle()
    (greeting,) = club.public()
    assert "`/eights-home`" in greeting.text
    assert (await club.member("Ann").tap("Quick game")).private
