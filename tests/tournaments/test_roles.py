"""The champion's role."""

import discord
import pytest
from simcord.backend import serializers

from tests.tournaments.scenes import delete_data

NONE = discord.Permissions.none()


def holders(club, role):
    members = club.env.backend.get_guild(club.guild.id).members
    return [user_id for user_id, member in members.items() if role.id in member.role_ids]


@pytest.fixture
def crown(club, admin):
    """A new role goes below all others."""
    return club.guild.create_role("Champion", permissions=NONE)


@pytest.fixture
def admin(club):
    return club.member("Ada", manage_roles=True)


async def test_the_role_passes_to_each_new_champion_and_goes_with_their_data(
    club, night, crown, admin
):
    assert "will get" in (await night.slash(admin, "role", role=crown)).text
    ann, *_ = await night.start(rounds=1)
    await night.play_round()
    assert holders(club, crown) == [ann.id]

    club.channel = night.organiser.channel = club.guild.create_text_channel("again")
    night.players = ben, *_ = club.members("Bo", "Cy", "Di", "Ed")
    await night.start(rounds=1)
    await night.play_round()
    assert holders(club, crown) == [ben.id]

    await delete_data(ben)
    assert holders(club, crown) == []


async def test_a_role_that_gives_power_or_is_not_the_choosers_to_give_is_refused(club, night):
    higher = club.guild.create_role("Higher", permissions=NONE)
    admin = club.member("Ada", manage_roles=True)
    powerful = club.guild.create_role("Mods", permissions=discord.Permissions(kick_members=True))
    key = club.guild.create_role("Key", permissions=NONE)
    club.guild.create_text_channel(
        "secret", overwrites={key: discord.PermissionOverwrite(view_channel=True)}
    )

    for member, role, answer in [
        (admin, powerful, "has permissions"),
        (admin, key, "has permissions"),
        (admin, higher, "could not give"),
        (admin, club.guild.default_role, "could not give"),
        (night.organiser, key, "needs **Manage Roles**"),
    ]:
        assert answer in (await night.slash(member, "role", role=role)).text


async def test_without_manage_roles_there_is_still_a_champion(club, night, crown, admin):
    club.monkeypatch.setattr(discord.Role, "is_assignable", lambda role: False)
    assert "cannot give it" in (await night.slash(admin, "role", role=crown)).text

    await night.start(rounds=1)
    await night.play_round()
    assert "**Ann** is the champion!" in night.post.text
    assert holders(club, crown) == []
    assert night.pinged("below my own highest role") == ["Olga"]


async def add_staff_channel(club, key):
    """Discord sends the bot none of the real overwrites of a channel that it cannot view."""
    payload, hidden = serializers.channel_payload, discord.PermissionOverwrite(view_channel=False)
    denial = {
        "id": str(club.guild.id),
        "type": 0,
        "allow": "0",
        "deny": str(hidden.pair()[1].value),
    }
    obfuscated = {"name": "___hidden___", "flags": 1 << 17, "permission_overwrites": [denial]}
    club.monkeypatch.setattr(
        serializers,
        "channel_payload",
        lambda backend, it: payload(backend, it) | (obfuscated if it.name == "staff" else {}),
    )
    opens = discord.PermissionOverwrite(view_channel=True)
    staff = club.guild.create_text_channel(
        "staff", overwrites={club.guild.default_role: hidden, key: opens}
    )
    await club.env.settle()
    assert club.bot.get_channel(staff.id).name == "___hidden___"


def own_roles(club):
    roles = club.env.backend.get_guild(club.guild.id).roles.values()
    return [it for it in roles if it.name == "Crazy Eights champion"]


async def test_a_role_that_may_open_a_hidden_channel_is_refused_and_the_bot_offers_its_own(
    club, night, crown, admin
):
    await add_staff_channel(club, crown)
    refused = await night.slash(admin, "role", role=crown)
    assert "hidden from me" in refused.text

    (create,) = refused.buttons
    assert "Each new champion will get" in (await admin.press(refused, create)).text
    await admin.send_id(refused, create["custom_id"])
    (own,) = own_roles(club)
    assert own.permissions == 0

    ann, *_ = await night.start(rounds=1)
    await night.play_round()
    assert (holders(club, own), holders(club, crown)) == ([ann.id], [])


async def test_a_role_that_can_no_longer_be_shown_harmless_is_not_given(club, night, crown, admin):
    await night.slash(admin, "role", role=crown)
    await add_staff_channel(club, crown)
    ann, *_ = await night.start(rounds=1)
    assert any("will not get the champion's role" in it.text for it in night.organiser.sees())

    await night.play_round()
    assert holders(club, crown) == []
    assert night.pinged("could not give the champion's role") == ["Olga"]

    ann.channel = club.channel
    assert "needs **Manage Roles**" in (await ann.tap("Create a role")).text
    assert "latest champion has it now" in (await admin.tap("Create a role")).text
    assert holders(club, *own_roles(club)) == [ann.id]


async def test_a_role_that_discord_refuses_can_be_given_later(club, night, crown, admin):
    await night.slash(admin, "role", role=crown)
    ann, *_ = await night.start(rounds=1)
    club.env.inject_error("PUT", "/guilds/*/roles/*", status=403, code=50013)
    await night.play_round()
    assert "**Ann** is the champion!" in night.post.text
    assert night.pinged("Discord refused") == ["Olga"]

    await admin.tap("Try again")
    assert holders(club, crown) == [ann.id]
